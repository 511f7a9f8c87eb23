//! A submission with its newest judging, cut down to what counting needs.

use std::sync::Arc;

use super::TestIndex;
use crate::domain::{
    AttemptId, ContestId, Judging, Submission, SubmissionId, Terms, TestResult, Time, Verdict,
};

#[derive(Clone, Debug)]
pub struct ResultEntry {
    pub(super) id: SubmissionId,
    pub(super) at: Time,
    pub contest: Option<ContestId>,
    pub(super) attempt: Option<AttemptId>,
    pub(super) late: bool,
    pub overdue: bool,
    pub(super) void: bool,
    /// The tests that it was sent for, and those of them that it has a secret output for.
    given: Arc<TestIndex>,
    secret_outputs: Box<[usize]>,
    /// The tests that it was last judged on, with the results. None while it is queued.
    judged: Option<(Arc<TestIndex>, Box<[Mark]>)>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub test: usize,
    pub verdict: Verdict,
    /// From 0 to 1.
    pub marks: f64,
    pub value: Option<f64>,
}

impl From<&TestResult> for Mark {
    fn from(&TestResult { test, verdict, marks, value, .. }: &TestResult) -> Self {
        Self { test, verdict, marks, value }
    }
}

impl ResultEntry {
    /// Less than any loss, since late work that loses nothing is still late.
    pub(super) const ON_TIME: f64 = -1.0;

    pub fn new(
        submission: &Submission,
        given: &Arc<TestIndex>,
        judged: Option<(&Judging, &Arc<TestIndex>)>,
    ) -> Self {
        let secret = submission.outputs.iter().filter(|output| !output.sample);
        let marks = |judging: &Judging| judging.results.iter().map(Mark::from).collect();
        Self {
            id: submission.id,
            at: submission.submitted_at,
            contest: submission.contest_id,
            attempt: submission.attempt_id,
            late: submission.late,
            overdue: submission.overdue,
            void: submission.void,
            given: given.clone(),
            secret_outputs: secret.filter_map(|output| given.position(&output.test)).collect(),
            judged: judged.map(|(judging, tests)| (tests.clone(), marks(judging))),
        }
    }

    /// In percent of full marks.
    pub(super) fn loss_under(&self, terms: &Terms) -> f64 {
        let late = terms.late.filter(|_| self.overdue);
        late.map_or(Self::ON_TIME, |late| late.loss(terms.deadline, self.at))
    }

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> usize {
        let marks = self.judged.as_ref().map_or(0, |(_, marks)| size_of_val(&**marks));
        size_of::<Self>() + size_of_val(&*self.secret_outputs) + marks
    }

    /// The result on its personal input. None while it is queued.
    pub(super) fn attempt_marks(&self) -> Option<Vec<Mark>> {
        self.judged.as_ref().map(|(_, marks)| marks.to_vec())
    }

    /// Its results as they count on `tests`. None while it is queued.
    ///
    /// Until a rejudge reaches it, its results stand on every input that is still there. One that
    /// `stays` on another set counts only where the test is alike.
    pub(super) fn marks_on(&self, tests: &Arc<TestIndex>, stays: bool) -> Option<Vec<Mark>> {
        let (judged_on, marks) = self.judged.as_ref()?;
        if Arc::ptr_eq(judged_on, tests) {
            return Some(marks.to_vec());
        }
        let filled = tests.fill(judged_on, marks.iter().map(|mark| (mark.test, mark)));
        let counts = |(test, mark): &(usize, &Mark)| {
            (!stays || tests.is_alike(*test, judged_on, mark.test))
                && (!self.secret_outputs.is_empty() || !tests.is_secret(*test))
        };
        Some(filled.into_iter().filter(counts).map(|(test, it)| Mark { test, ..*it }).collect())
    }

    pub(super) fn has_output_for_secret_test(&self, tests: &TestIndex) -> bool {
        let mut heirs = self.secret_outputs.iter().map(|it| tests.successor(&self.given, *it));
        heirs.any(|heir| heir.is_some_and(|test| tests.is_secret(test)))
    }

    /// Whether an input that it answers has given way to one that its owner did not have.
    pub(super) fn answers_replaced_input(&self, tests: &Arc<TestIndex>) -> bool {
        !Arc::ptr_eq(&self.given, tests)
            && self.secret_outputs.iter().any(|it| tests.successor(&self.given, *it).is_none())
            && tests.has_new_inputs_since(&self.given)
    }

    pub fn attempt_answered_late(&self) -> Option<AttemptId> {
        self.attempt.filter(|_| self.late)
    }
}
