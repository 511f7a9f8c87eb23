//! A user's best results, as far as the user may see them.

use serde::Serialize;

use super::{Results, own_tally};
use crate::app::{ProblemContext, Result};
use crate::domain::{Actor, Counting, ParticipantId, SubmissionId, Time, User, Verdict};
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
    /// Where a contest counts the last outputs and not the best.
    #[serde(skip)]
    by_last: Option<Box<Self>>,
}

impl From<Tally> for Progress {
    fn from(tally: Tally) -> Self {
        let Cell { score, solved, .. } = tally.cell;
        Self {
            score,
            solved,
            tried: tally.has_results,
            withheld: tally.has_withheld,
            tally,
            by_last: None,
        }
    }
}

impl Progress {
    /// The marks that the user has, which is what pages show.
    pub fn counted(&self) -> &Self {
        self.by_last.as_deref().unwrap_or(self)
    }

    pub fn has_outputs(&self) -> bool {
        self.tally.counted.iter().any(Option::is_some)
    }

    pub fn is_withheld(&self, test: usize) -> bool {
        self.tally.withheld_tests.contains(&test)
    }

    /// The best result on a test, and the submission that holds it.
    pub fn best(&self, test: usize) -> Option<(Verdict, SubmissionId)> {
        let (marks, submission) = (*self.tally.counted.get(test)?)?;
        let verdict = match marks {
            1.0.. => Verdict::Accepted,
            0.0 if !self.tally.worthless_tests.contains(&test) => Verdict::WrongAnswer,
            _ => Verdict::Partial,
        };
        Some((verdict, submission))
    }
}

impl Results {
    /// The marks that a participant has, as far as `viewer` may see them.
    pub(in crate::app) async fn counted(
        &self,
        context: &ProblemContext,
        participant: ParticipantId,
        viewer: Actor<'_>,
    ) -> Result<Progress> {
        self.tally_by(context.counting(), context, participant, viewer).await.map(Progress::from)
    }

    /// Adds what the scoreboard counts, where that is not a user's `best`.
    pub(in crate::app) async fn with_counted(
        &self,
        mut best: Progress,
        context: &ProblemContext,
        user: &User,
    ) -> Result<Progress> {
        if context.counting() == Counting::Last {
            best.by_last =
                Some(Box::new(self.counted(context, user.participant, user.actor()).await?));
        }
        Ok(best)
    }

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
            own_tally(
                &policy,
                context,
                ledger.entries(user.participant, context.problem.id),
                &[],
                Counting::Best,
            )
        };
        let (bests, mut all) = (Vec::from_iter(contexts.iter().map(progress)), Vec::new());
        drop(ledger);
        for (best, context) in bests.into_iter().zip(contexts) {
            all.push(self.with_counted(best.into(), context, user).await?);
        }
        Ok(all)
    }

    /// The problems in practice that a user has sent anything for, oldest first, with their progress.
    pub(in crate::app) async fn in_practice(
        &self,
        user: &User,
    ) -> Result<Vec<(ProblemContext, Progress)>> {
        let mut touched = Vec::from_iter(self.ledger_of(user.participant).await?.problems());
        touched.sort_unstable();
        let policy = self.catalog.policy(user.actor());
        let touched = touched.into_iter().filter_map(|id| policy.catalog.problem(id));
        let touched = touched.filter(|problem| policy.lists(problem, None)).cloned().collect();
        let contexts = self.catalog.contexts(touched, None).await?;
        let progress = self.progress_on(&contexts, user.actor()).await?;
        Ok(contexts.into_iter().zip(progress).collect())
    }

    /// The sum of a user's scores on all problems, after each submission that raised it.
    pub async fn score_over_time(&self, user: &User) -> Result<Vec<(Time, f64)>> {
        let all = self.in_practice(user).await?;
        Ok(running_total(all.iter().flat_map(|(_, it)| it.tally.cell.gains()).collect()))
    }
}
