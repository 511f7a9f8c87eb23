//! Marks as a course reads them: one participant's in one contest here, a whole class's in
//! `gradebook`, and those as files for learning platforms in `grade_file`.

mod grade_file;
mod gradebook;

use std::sync::Arc;

use serde::Serialize;

pub use grade_file::GradeFormat;
pub use gradebook::Gradebook;

use crate::app::{Basis, LiveCatalog, ProblemContext, Result, Results, Scoreboards};
use crate::domain::{Actor, Contest, Participant, Party, Scoring, Time, Title, User};
use crate::judging::ReadySet;
use crate::scoring::{weighted, without_noise};
use crate::store::Store;

pub struct Marks {
    pub(super) store: Arc<Store>,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) results: Arc<Results>,
    pub(super) scoreboards: Arc<Scoreboards>,
}

/// One user's or team's marks in one contest.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct MarkSheet {
    pub contest: String,
    pub title: String,
    /// A user's name, or a team's.
    pub user: String,
    pub display_name: String,
    pub scoring: Scoring,
    /// The sum of the weighted scores, or under `icpc` scoring the problems solved. It is null while
    /// anything is withheld, and 0 for the disqualified.
    #[schema(required)]
    pub mark: Option<f64>,
    /// Null where there is no maximum.
    #[schema(required)]
    pub out_of: Option<f64>,
    pub disqualified: bool,
    pub deadline: Time,
    #[serde(skip)]
    pub zone: String,
    pub problems: Vec<ProblemMark>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct ProblemMark {
    pub problem: String,
    #[schema(value_type = String)]
    pub title: Title,
    /// What the best outputs earn, whenever they came.
    pub progress: f64,
    /// The points that late work lost.
    pub late_loss: f64,
    /// After that loss, or as set by hand, and before the weight. Null while it is withheld.
    #[schema(required)]
    pub score: Option<f64>,
    /// Null unless staff have set the score.
    #[schema(required)]
    pub comment: Option<String>,
    pub solved: bool,
    /// Full marks, or 0 where there is no maximum.
    pub total: f64,
    pub weight: f64,
}

/// The most that a contest can give. None where there is no maximum.
fn full_marks<'a>(
    contest: &Contest,
    problems: impl Iterator<Item = (&'a str, &'a ReadySet)>,
) -> Option<f64> {
    let each = problems.map(|(slug, set)| match contest.rules.scoring.counts_solves() {
        true => Some(1.0),
        false if set.scheme.is_unbounded() => None,
        false => Some(weighted(set.scheme.total(), contest.rules.weight_of(slug))),
    });
    each.sum::<Option<f64>>().map(without_noise)
}

impl Marks {
    /// The viewer is the party, or one of the contest's staff.
    pub async fn sheet(
        &self,
        viewer: Actor<'_>,
        contest: &Arc<Contest>,
        party: &Party,
    ) -> Result<MarkSheet> {
        let (policy, Participant { id, name, display_name, .. }) =
            (self.catalog.policy(viewer), &party.participant);
        let problems =
            policy.catalog.problems_of(contest).filter(|_| policy.sees_problems_of(contest));
        let contexts = self.catalog.contexts(problems.cloned().collect(), Some(contest)).await?;
        let mut problems = Vec::new();
        for context @ ProblemContext { problem, set, .. } in &contexts {
            let best = self.results.tally_by(Basis::Progress, context, vec![*id], viewer).await?;
            let progress = self.results.priced(best, context, viewer).await?;
            let counted = self.results.counted(context, vec![*id], viewer).await?;
            let is_withheld =
                counted.points_withheld || policy.withholds(contest.id, problem.id, false);
            problems.push(ProblemMark {
                problem: problem.slug.clone(),
                title: problem.titled(),
                progress: progress.score,
                late_loss: counted.mark.as_ref().map_or(0.0, |mark| mark.late_loss),
                score: (!is_withheld).then_some(counted.score),
                solved: counted.solved,
                comment: counted.mark.and_then(|mark| mark.comment),
                total: set.scheme.total(),
                weight: contest.rules.weight_of(&problem.slug),
            });
        }
        let each = problems.iter().map(|it| match contest.rules.scoring.counts_solves() {
            true => it.score.map(|_| f64::from(it.solved)),
            false => it.score.map(|score| weighted(score, it.weight)),
        });
        let (mark, disqualified) = (each.sum::<Option<f64>>(), contest.ruling(*id).disqualified);
        let sets = contexts.iter().map(|it| (&*it.problem.slug, &*it.set));
        Ok(MarkSheet {
            contest: contest.slug.clone(),
            title: contest.rules.title.clone(),
            user: name.clone(),
            display_name: display_name.clone(),
            scoring: contest.rules.scoring,
            mark: if disqualified { Some(0.0) } else { mark.map(without_noise) },
            out_of: full_marks(contest, sets).filter(|_| !contexts.is_empty()),
            disqualified,
            deadline: contest.deadline(*id),
            zone: contest.rules.time_zone.clone(),
            problems,
        })
    }

    /// In the contests that have begun and are set for the user's groups, oldest first.
    pub async fn own(&self, user: &User) -> Result<Vec<MarkSheet>> {
        let (policy, mut sheets) = (self.catalog.policy(user.actor()), Vec::new());
        let is_set = |contest: &&Arc<Contest>| {
            !contest.rules.groups.is_empty()
                && contest.is_for(user.id, user.role, &user.groups)
                && contest.has_started(policy.now)
        };
        let mut contests = Vec::from_iter(policy.catalog.contests().filter(is_set));
        contests.sort_by_key(|contest| contest.rules.starts_at);
        for contest in contests {
            let party = self.store.party(user.participant_in(Some(contest.id))).await?;
            sheets.push(self.sheet(user.actor(), contest, &party).await?);
        }
        Ok(sheets)
    }
}
