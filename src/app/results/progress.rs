//! A user's best results, as far as the user may see them.

use serde::Serialize;

use super::{Basis, Results, own_tally};
use crate::app::{ProblemContext, Result};
use crate::domain::{Actor, Contest, Counting, ParticipantId, SubmissionId, Time, User, Verdict};
use crate::scoring::{Cell, Tally, Values, running_total};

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
    /// Only where work has come late under a contest's policy, or staff have set a mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    #[serde(skip)]
    tally: Tally,
    /// Where a contest's rules can give something else than the best outputs earn.
    #[serde(skip)]
    by_rules: Option<Box<Self>>,
}

/// What counts in place of the score, before the problem's weight.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Mark {
    pub score: f64,
    /// The points that late work lost.
    pub late_loss: f64,
    /// Null unless staff have set the mark.
    #[schema(required)]
    pub comment: Option<String>,
}

impl Progress {
    /// The marks that the user has, which is what pages show.
    pub fn counted(&self) -> &Self {
        self.by_rules.as_deref().unwrap_or(self)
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
    pub(in crate::app) async fn priced(
        &self,
        mut tally: Tally,
        context: &ProblemContext,
        viewer: Actor<'_>,
    ) -> Result<Progress> {
        let mut points_withheld = false;
        if !tally.cell.values.is_empty() || tally.cell.by_hand {
            match self.bests(context, viewer).await? {
                Some(bests) => context.set.scheme.price(&mut tally.cell, &bests),
                None if tally.cell.by_hand => {
                    context.set.scheme.price(&mut tally.cell, &Values::default())
                }
                None => points_withheld = true,
            }
        }
        Ok(Progress {
            score: tally.cell.score,
            solved: tally.cell.solved,
            tried: tally.has_results || tally.cell.by_hand,
            withheld: tally.has_withheld,
            points_withheld,
            mark: None,
            tally,
            by_rules: None,
        })
    }

    /// The marks that the work of `participants` earns, as far as `viewer` may see them.
    pub(in crate::app) async fn counted(
        &self,
        context: &ProblemContext,
        participants: Vec<ParticipantId>,
        viewer: Actor<'_>,
    ) -> Result<Progress> {
        let own = context.contest.as_ref().zip(participants.first().copied());
        let basis = own.map_or(Basis::Progress, |(_, id)| Basis::Mark(id));
        let tally = self.tally_by(basis, context, participants, viewer).await?;
        let mut marks = self.priced(tally, context, viewer).await?;
        let Cell { score, late_loss, by_hand, .. } = marks.tally.cell;
        let set_by_hand = own.and_then(|(it, id)| it.hand_marks.get(id, context.problem.id));
        let comment = set_by_hand.filter(|_| by_hand).map(|mark| mark.comment.clone());
        marks.mark = (by_hand || late_loss > 0.0).then_some(Mark { score, late_loss, comment });
        Ok(marks)
    }

    /// From a user's `best`, with what the scoreboard counts where that is something else.
    pub(in crate::app) async fn progress_from(
        &self,
        best: Tally,
        context: &ProblemContext,
        user: &User,
    ) -> Result<Progress> {
        let mut progress = self.priced(best, context, user.actor()).await?;
        let can_differ = |contest: &Contest| {
            context.counting() == Counting::Last
                || contest.rules.late.is_some()
                || contest
                    .hand_marks
                    .get(context.participant_of(user), context.problem.id)
                    .is_some()
        };
        if context.contest.as_deref().is_some_and(can_differ) {
            let own = user.counted_in(context.contest_id());
            let counted = self.counted(context, own, user.actor()).await?;
            (progress.mark, progress.by_rules) = (counted.mark.clone(), Some(Box::new(counted)));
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
                Basis::Progress,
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
