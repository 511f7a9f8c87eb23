//! A user's best results, as far as the user may see them.

use serde::Serialize;

use super::{Results, own_tally};
use crate::app::{ProblemContext, Result};
use crate::domain::{Actor, SubmissionId, Time, User, Verdict};
use crate::scoring::{Cell, Tally, running_total};

#[derive(Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Progress {
    pub score: f64,
    pub solved: bool,
    /// Whether the user has any result here that they may see.
    pub tried: bool,
    /// Whether the user has sent anything here whose result is withheld.
    pub withheld: bool,
    #[serde(skip)]
    tally: Tally,
}

impl From<Tally> for Progress {
    fn from(tally: Tally) -> Self {
        let Cell { score, solved, .. } = tally.cell;
        Self { score, solved, tried: tally.has_results, withheld: tally.has_withheld, tally }
    }
}

impl Progress {
    pub fn is_withheld(&self, test: usize) -> bool {
        self.tally.withheld_tests.contains(&test)
    }

    /// The best result on a test, and the submission that holds it.
    pub fn best(&self, test: usize) -> Option<(Verdict, SubmissionId)> {
        let (marks, submission) = (*self.tally.counted.get(test)?)?;
        let verdict = match marks {
            1.0.. => Verdict::Accepted,
            0.0 => Verdict::WrongAnswer,
            _ => Verdict::Partial,
        };
        Some((verdict, submission))
    }
}

impl Results {
    pub async fn progress(&self, context: &ProblemContext, viewer: Actor<'_>) -> Result<Progress> {
        Ok(self.progress_on(std::slice::from_ref(context), viewer).await?.remove(0))
    }

    pub async fn progress_on(
        &self,
        contexts: &[ProblemContext],
        viewer: Actor<'_>,
    ) -> Result<Vec<Progress>> {
        let Some(user) = viewer.user() else {
            return Ok(contexts.iter().map(|_| Progress::default()).collect());
        };
        let (ledger, policy) =
            (self.ledger_of(user.participant).await?, self.catalog.policy(viewer));
        let progress = |context: &ProblemContext| {
            own_tally(&policy, context, ledger.entries(user.participant, context.problem.id), &[])
        };
        Ok(contexts.iter().map(progress).map(Progress::from).collect())
    }

    /// The sum of a user's scores on all problems, after each submission that raised it.
    pub async fn score_over_time(&self, user: &User) -> Result<Vec<(Time, f64)>> {
        let contexts = self.catalog.contexts(user.actor(), None).await?;
        let progress = self.progress_on(&contexts, user.actor()).await?;
        Ok(running_total(progress.iter().flat_map(|it| it.tally.cell.gains()).collect()))
    }
}
