//! What a submission's values mean beside its owner's others, and beside everybody's best.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::{SubmissionView, Submissions};
use crate::app::{Basis, ProblemContext, Result};
use crate::domain::{ContestId, Judging, ParticipantId, ProblemId, Submission, User};
use crate::judging::ReadySet;
use crate::scoring::{Tally, Values, values_of};

/// Where one participant stands on one problem.
pub(super) struct Appraisal {
    context: ProblemContext,
    own: Tally,
    /// None while relative points are kept from the viewer.
    bests: Option<Values>,
}

/// What has been looked up for one viewer, since a list names the same few again and again.
#[derive(Default)]
pub(super) struct Lookups {
    appraisals: HashMap<(ParticipantId, ProblemId, Option<ContestId>), Appraisal>,
    teams: HashMap<ParticipantId, Option<String>>,
}

impl Appraisal {
    /// The best values, by the tests of `set`.
    pub(super) fn bests_on(&self, set: &ReadySet) -> Option<Values> {
        self.bests.as_ref().map(|bests| bests.moved(&self.context.set.scheme, &set.scheme))
    }

    /// None while it is kept from the viewer.
    pub(super) fn score_of(&self, judging: &Judging, set: &ReadySet) -> Option<f64> {
        match set.scheme.is_relative() {
            true => Some(set.scheme.score_of(&values_of(&judging.results), &self.bests_on(set)?)),
            false => Some(judging.score),
        }
    }

    /// `view` shows `judging`, which is on `set`.
    pub(super) fn add_to(&self, view: &mut SubmissionView, judging: &Judging, set: &ReadySet) {
        let (scheme, bests) = (&set.scheme, self.bests_on(set));
        view.score = self.score_of(judging, set);
        for (position, test) in view.tests.iter_mut().enumerate() {
            if let Some(value) = test.value.filter(|_| scheme.is_relative()) {
                test.marks = bests.as_ref().map_or(0.0, |it| scheme.marks_for(position, value, it));
            }
            let Some(now) = self.context.set.scheme.tests.successor(&scheme.tests, position) else {
                continue;
            };
            test.best_value = self.own.cell.values.get(now);
            test.best_submission = test.best_value.and(self.own.counted[now]).map(|(_, id)| id);
            test.improved = self.own.improvements.contains(&(view.id, now));
        }
    }
}

impl Submissions {
    /// Whose work counts beside a submission: its participant's, and in practice its sender's teams'.
    pub(super) async fn counted_with(&self, submission: &Submission) -> Result<Vec<ParticipantId>> {
        Ok(match submission.contest_id {
            Some(_) => vec![submission.participant_id],
            None => self.store.user(submission.user_id).await?.counted_in(None),
        })
    }

    pub(super) async fn appraise<'a>(
        &self,
        submission: &Submission,
        viewer: &User,
        lookups: &'a mut Lookups,
    ) -> Result<&'a Appraisal> {
        let key = (submission.participant_id, submission.problem_id, submission.contest_id);
        let vacant = match lookups.appraisals.entry(key) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let (context, viewer) = (self.catalog.context_of(submission).await?, viewer.actor());
        let whose = self.counted_with(submission).await?;
        let own = self.results.tally_by(Basis::Progress, &context, whose, viewer).await?;
        let bests = self.results.bests(&context, viewer).await?;
        Ok(vacant.insert(Appraisal { context, own, bests }))
    }

    pub(super) async fn team_name(
        &self,
        id: ParticipantId,
        lookups: &mut Lookups,
    ) -> Result<Option<String>> {
        Ok(match lookups.teams.entry(id) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(vacant) => {
                vacant.insert(self.store.team(id).await?.map(|it| it.name)).clone()
            }
        })
    }
}
