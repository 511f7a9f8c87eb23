//! A user's best results, as far as the user may see them.

use serde::Serialize;

use super::{Results, own_tally};
use crate::app::{ProblemContext, Result};
use crate::domain::{Actor, Counting, ParticipantId, SubmissionId, Time, User, Verdict};
use crate::scoring::{Tally, running_total};

#[derive(Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Progress {
    pub score: f64,
    pub solved: bool,
    /// Whether the user has any result here that they may see.
    pub tried: bool,
    /// Whether the user has sent anything here whose result is withheld.
    pub withheld: bool,
    /// Whether `score` is 0 only since relative points are shown at the contest's end.
    pub points_withheld: bool,
    #[serde(skip)]
    tally: Tally,
    /// Where a contest counts the last outputs and not the best.
    #[serde(skip)]
    by_last: Option<Box<Self>>,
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

    pub fn value(&self, test: usize) -> Option<f64> {
        self.tally.cell.values.get(test)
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
    async fn priced(
        &self,
        mut tally: Tally,
        context: &ProblemContext,
        viewer: Actor<'_>,
    ) -> Result<Progress> {
        let mut points_withheld = false;
        if !tally.cell.values.is_empty() {
            match self.bests(context, viewer).await? {
                Some(bests) => context.set.scheme.price(&mut tally.cell, &bests),
                None => points_withheld = true,
            }
        }
        Ok(Progress {
            score: tally.cell.score,
            solved: tally.cell.solved,
            tried: tally.has_results,
            withheld: tally.has_withheld,
            points_withheld,
            tally,
            by_last: None,
        })
    }

    /// The marks that the work of `participants` earns, as far as `viewer` may see them.
    pub(in crate::app) async fn counted(
        &self,
        context: &ProblemContext,
        participants: Vec<ParticipantId>,
        viewer: Actor<'_>,
    ) -> Result<Progress> {
        let tally = self.tally_by(context.counting(), context, participants, viewer).await?;
        self.priced(tally, context, viewer).await
    }

    /// From a user's `best`, with what the scoreboard counts where that is something else.
    pub(in crate::app) async fn progress_from(
        &self,
        best: Tally,
        context: &ProblemContext,
        user: &User,
    ) -> Result<Progress> {
        let mut progress = self.priced(best, context, user.actor()).await?;
        if context.counting() == Counting::Last {
            let own = user.counted_in(context.contest_id());
            progress.by_last = Some(Box::new(self.counted(context, own, user.actor()).await?));
        }
        Ok(progress)
    }

    pub async fn progress(&self, context: &ProblemContext, viewer: Actor<'_>) -> Result<Progress> {
        Ok(self.progress_on(std::slice::from_ref(context), viewer).await?.remove(0))
    }

    /// They are all in practice, or all in one contest.
    pub async fn progress_on(
        &self,
        contexts: &[ProblemContext],
        viewer: Actor<'_>,
    ) -> Result<Vec<Progress>> {
        let Some(user) = viewer.user() else {
            return Ok(contexts.iter().map(|_| Progress::default()).collect());
        };
        let own = user.counted_in(contexts.first().and_then(ProblemContext::contest_id));
        let (work, policy) = (self.work_of(own).await?, self.catalog.policy(viewer));
        let tally = |context: &ProblemContext| {
            own_tally(
                &policy,
                context,
                work.on(context.problem.id).into_iter(),
                &[],
                Counting::Best,
            )
        };
        let (bests, mut all) = (Vec::from_iter(contexts.iter().map(tally)), Vec::new());
        drop(work);
        for (best, context) in bests.into_iter().zip(contexts) {
            all.push(self.progress_from(best, context, user).await?);
        }
        Ok(all)
    }

    /// The problems in practice that a user has sent anything for, oldest first, with their progress.
    pub(in crate::app) async fn in_practice(
        &self,
        user: &User,
    ) -> Result<Vec<(ProblemContext, Progress)>> {
        let work = self.work_of(user.counted_in(None)).await?;
        let touched = work.0.iter().flat_map(|(_, ledger)| ledger.work());
        let touched = std::collections::BTreeSet::from_iter(touched.map(|(_, problem)| problem));
        drop(work);
        let policy = self.catalog.policy(user.actor());
        let touched = touched.into_iter().filter_map(|id| policy.catalog.problem(id));
        let touched = touched.filter(|problem| policy.lists(problem, None)).cloned().collect();
        let contexts = self.catalog.contexts(touched, None).await?;
        let progress = self.progress_on(&contexts, user.actor()).await?;
        Ok(contexts.into_iter().zip(progress).collect())
    }

    /// The sum of a user's scores on all problems, after each submission that raised it. Points that
    /// have no maximum are left out, since they would dwarf the rest.
    pub async fn score_over_time(&self, user: &User) -> Result<Vec<(Time, f64)>> {
        let mut all = self.in_practice(user).await?;
        all.retain(|(context, _)| !context.set.scheme.is_unbounded());
        Ok(running_total(all.iter().flat_map(|(_, it)| it.tally.cell.gains()).collect()))
    }
}
