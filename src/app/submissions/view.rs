//! A submission as one viewer may see it.

use serde::Serialize;

use super::Submissions;
use super::values::Lookups;
use crate::app::{Error, Result};
use crate::domain::{
    ATTEMPT_TEST, AttemptId, Circumstances, Feedback, Goal, Judging, Output, Submission,
    SubmissionId, Test, TestResult, Time, Title, Uncounted, User, Verdict, Visibility, word_enum,
};
use crate::judging::ReadySet;
use crate::locale::{Text, text};
use crate::scoring::Values;

word_enum! {
    Status {
        Queued = "queued",
        Judging = "judging",
        Judged = "judged",
    }
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Submission)]
pub struct SubmissionView {
    pub id: SubmissionId,
    pub problem: String,
    #[serde(skip)]
    pub problem_title: Title,
    /// Who sent it.
    pub user: String,
    /// The team that it counts for.
    pub team: Option<String>,
    /// When its last byte arrived.
    pub submitted_at: Time,
    pub status: Status,
    #[schema(required)]
    pub verdict: Option<Verdict>,
    /// Relative points follow the best values, and are null while a contest keeps them back.
    #[schema(required)]
    pub score: Option<f64>,
    /// Full marks, or 0 where there is no maximum.
    pub total: f64,
    /// Whether its points have no maximum.
    pub unbounded: bool,
    #[serde(skip)]
    pub goal: Option<Goal>,
    /// The version that it was last judged on, or else the one that it was sent for.
    pub test_set: u32,
    #[schema(required)]
    pub contest: Option<String>,
    pub attempt: Option<AttemptId>,
    /// It came after the deadline. It then scores only within a contest's time for late work.
    pub late: bool,
    /// The percent of full marks that it loses for that. Null unless it came within that time.
    #[schema(required)]
    pub late_loss: Option<f64>,
    /// Whether the viewer is staff where it was sent.
    #[serde(skip)]
    pub may_rule: bool,
    /// Staff have struck it out.
    pub void: bool,
    /// A contest keeps its results back for now.
    pub withheld: bool,
    /// Whether it holds outputs for samples only, and so is no try.
    pub samples_only: bool,
    /// Why it scores nothing, whatever its verdict. Null for one that counts.
    #[schema(required)]
    pub uncounted: Option<Uncounted>,
    /// That of its contest.
    #[serde(skip)]
    pub zone: Option<String>,
    pub tests: Vec<TestView>,
    /// Empty where the test set has none.
    pub groups: Vec<GroupScore>,
    /// The tests that it holds outputs for.
    #[serde(skip)]
    pub received: Vec<String>,
    /// Files that were sent and match no test.
    pub ignored: Vec<String>,
    /// The name of the last source file that came with it.
    pub source: Option<String>,
    /// The names of all its source files.
    pub sources: Vec<String>,
    /// Whether the viewer can download what was sent.
    pub downloadable: bool,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = TestResult)]
pub struct TestView {
    pub name: String,
    pub verdict: Verdict,
    /// The first wrong line of the output, from 1.
    #[schema(required)]
    pub line: Option<u64>,
    #[schema(required, value_type = Option<String>)]
    pub hint: Option<Text>,
    pub sample: bool,
    /// From 0 to 1.
    pub marks: f64,
    /// What a scorer made of a valid output.
    #[schema(required)]
    pub value: Option<f64>,
    /// The best that the submission's owner has for this test by now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_value: Option<f64>,
    /// The submission that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_submission: Option<SubmissionId>,
    /// Whether the value was better than all that its owner had sent before.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    pub improved: bool,
    /// The name of the file that was sent for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The start of the wrong line, or the part around the difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<String>,
    /// The same of the answer, at feedback level `full`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// For the problem's owners: a checker's message, why judging failed, or whose input the output answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct GroupScore {
    pub name: String,
    pub score: f64,
    pub points: f64,
}

/// One judging in a submission's history.
#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Judging)]
pub struct JudgingView {
    pub test_set: u32,
    pub judged_at: Time,
    pub verdict: Verdict,
    pub score: f64,
    /// The admin's reason for this test set.
    #[schema(value_type = String)]
    pub reason: Text,
    /// How the test set differs from that of the judging before.
    #[schema(value_type = Vec<String>)]
    pub changes: Vec<Text>,
}

impl TestView {
    fn missing(name: &str, sample: bool) -> Self {
        let (name, verdict) = (name.into(), Verdict::Missing);
        let (line, hint, file, found, expected, note) = Default::default();
        let (marks, value, best_value, best_submission, improved) = Default::default();
        Self {
            name,
            verdict,
            line,
            hint,
            sample,
            marks,
            value,
            best_value,
            best_submission,
            improved,
            file,
            found,
            expected,
            note,
        }
    }

    /// The one place where a result is cut down to a feedback level.
    fn fill(&mut self, result: &TestResult, visibility: Visibility) {
        let level = if self.sample { Feedback::Full } else { visibility.feedback };
        (self.verdict, self.marks, self.value) = (result.verdict, result.marks, result.value);
        self.hint.clone_from(&result.blind_hint);
        if level != Feedback::Verdict {
            self.line = result.line;
            self.hint = result.hint.clone().or(self.hint.take());
            self.found.clone_from(&result.found);
        }
        if level == Feedback::Full {
            self.expected.clone_from(&result.expected);
        }
        if visibility.notes {
            let borrowed =
                |other| format!("This is the right answer to the input given to {other}.");
            self.note = result.answers_input_of.as_ref().map(borrowed).or(result.note.clone());
        }
    }
}

fn test_views(
    submission: &Submission,
    outputs: Vec<(usize, &Output)>,
    judging: &Judging,
    set: &ReadySet,
    visibility: Visibility,
) -> Vec<TestView> {
    let unanswered = |test: &Test| TestView::missing(&test.name, test.sample);
    let mut views: Vec<TestView> = match submission.attempt_id {
        Some(_) => vec![TestView::missing(ATTEMPT_TEST, false)],
        None => set.spec.tests.iter().map(unanswered).collect(),
    };
    for (test, output) in outputs {
        views[test].file = Some(output.name.clone());
    }
    for result in &judging.results {
        views[result.test].fill(result, visibility);
    }
    views
}

fn group_scores(judging: &Judging, set: &ReadySet, bests: &Values) -> Vec<GroupScore> {
    if set.spec.groups.is_empty() {
        return Vec::new();
    }
    let scored = set.spec.groups.iter().zip(set.scheme.group_scores(&judging.results, bests));
    scored
        .map(|(group, score)| GroupScore { name: group.name.clone(), score, points: group.points })
        .collect()
}

impl Submissions {
    /// Somebody else's submission gets the same reply as one that does not exist.
    pub(super) fn visibility(&self, submission: &Submission, viewer: &User) -> Result<Visibility> {
        let visibility = self.catalog.policy(viewer.actor()).visibility(submission);
        visibility.ok_or_else(|| Error::NotFound(text!("not-found-submission")))
    }

    pub(super) async fn describe(
        &self,
        submission: &Submission,
        owner: &str,
        judging: Option<&Judging>,
        viewer: &User,
    ) -> Result<SubmissionView> {
        self.describe_among(submission, owner, judging, viewer, &mut Lookups::default()).await
    }

    pub(super) async fn describe_among(
        &self,
        submission: &Submission,
        owner: &str,
        judging: Option<&Judging>,
        viewer: &User,
        lookups: &mut Lookups,
    ) -> Result<SubmissionView> {
        let (catalog, visibility) = (self.catalog.current(), self.visibility(submission, viewer)?);
        let set =
            self.sets.get(judging.map_or(submission.test_set_id, |it| it.test_set_id)).await?;
        let shown = judging.filter(|_| !visibility.withheld);
        let contest = submission.contest_id.and_then(|id| catalog.contest(id));
        let problem = catalog
            .problem(set.problem_id)
            .ok_or_else(|| Error::NotFound(text!("not-found-problem")))?;
        let outputs = self.sets.outputs_on(submission, &set).await?;
        let samples_only = !submission.has_secret_output();
        let circumstances = Circumstances {
            void: submission.void,
            late: submission.late,
            is_attempt: submission.attempt_id.is_some(),
            contest: contest.map(|contest| &contest.rules),
        };
        let team = match contest.is_some_and(|contest| contest.rules.has_teams()) {
            true => self.team_name(submission.participant_id, lookups).await?,
            false => None,
        };
        let on_stored_inputs = shown.filter(|_| submission.attempt_id.is_none());
        let appraisal = match on_stored_inputs.and(set.spec.goal) {
            Some(_) => Some(self.appraise(submission, viewer, lookups).await?),
            None => None,
        };
        let bests = appraisal.map_or(Some(Values::default()), |it| it.bests_on(&set));
        let mut view = SubmissionView {
            id: submission.id,
            problem: problem.slug.clone(),
            problem_title: problem.titled(),
            user: owner.into(),
            team,
            submitted_at: submission.submitted_at,
            status: match judging {
                Some(_) => Status::Judged,
                None if self.queue.is_being_judged(submission.id).await => Status::Judging,
                None => Status::Queued,
            },
            verdict: shown.map(|judging| judging.verdict),
            score: shown.map(|judging| judging.score),
            total: set.scheme.total(),
            unbounded: set.scheme.is_unbounded(),
            goal: set.spec.goal,
            test_set: set.version,
            contest: contest.map(|contest| contest.slug.clone()),
            attempt: submission.attempt_id,
            late: submission.late || submission.overdue,
            late_loss: (contest.filter(|_| submission.overdue))
                .map(|it| it.late_loss(submission.participant_id, submission.submitted_at)),
            may_rule: self.catalog.policy(viewer.actor()).is_staff_in(submission.contest_id),
            void: submission.void,
            withheld: visibility.withheld,
            samples_only,
            uncounted: Uncounted::of(circumstances)
                .or(samples_only.then_some(Uncounted::SamplesOnly)),
            zone: contest.map(|contest| contest.rules.time_zone.clone()),
            tests: shown
                .map(|it| test_views(submission, outputs, it, &set, visibility))
                .unwrap_or_default(),
            groups: (on_stored_inputs.zip(bests))
                .map(|(judging, bests)| group_scores(judging, &set, &bests))
                .unwrap_or_default(),
            received: submission.outputs.iter().map(|output| output.test.clone()).collect(),
            ignored: submission.ignored.clone(),
            source: submission.sources.last().map(|source| source.name.clone()),
            sources: submission.sources.iter().map(|source| source.name.clone()).collect(),
            downloadable: visibility.files && !submission.purged,
        };
        if let Some((appraisal, judging)) = appraisal.zip(shown) {
            appraisal.add_to(&mut view, judging, &set);
        }
        Ok(view)
    }
}
