//! Scoreboards, and who gets which. Each is kept in memory as a `live_board`.

use std::collections::BTreeMap;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::live_board::LiveBoard;
use crate::app::{Cache, Change, Error, LiveCatalog, Result};
use crate::domain::{Actor, Contest, ContestId, Problem, ProblemId};
use crate::judging::{ReadySet, ReadySets};
use crate::locale::{LanguageTag, text};
use crate::scoring::{Board, Column};
use crate::store::Store;

/// A scoreboard at one moment, shared by all who may see it.
pub struct Scoreboard {
    pub contest: Arc<Contest>,
    /// In the order of the cells, each with the set that judges it.
    pub problems: Vec<(Arc<Problem>, Arc<ReadySet>)>,
    pub board: Board,
    /// False for the board on which staff see everything.
    pub is_public: bool,
    /// Room for the web layer to keep its first page as HTML in each language, with that page's entity tag.
    pub rendered: parking_lot::Mutex<BTreeMap<LanguageTag, (Arc<str>, String)>>,
}

impl Scoreboard {
    /// The positions and names of a problem's tests whose values count.
    pub fn valued_tests(&self, column: usize) -> impl Iterator<Item = (usize, &str)> {
        let spec = &self.problems[column].1.spec;
        let tests = spec.goal.iter().flat_map(|_| &spec.tests).enumerate();
        tests.filter(|(_, test)| !test.sample).map(|(position, test)| (position, &*test.name))
    }
}

pub struct Scoreboards {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) sets: Arc<ReadySets>,
    pub(in crate::app) catalog: Arc<LiveCatalog>,
    pub(in crate::app) boards: Boards,
}

#[derive(Default)]
pub struct Boards(Mutex<HashMap<BoardKey, Slot>>);

/// The contest, whether it is the public board, and the cutoff.
type BoardKey = (ContestId, bool, Option<i64>);
type Slot = Arc<tokio::sync::Mutex<Option<LiveBoard>>>;

impl Cache for Scoreboards {
    fn forget(&self, changes: &[Change]) {
        let catalog = self.catalog.current();
        let makes_stale = |change: &Change, id: ContestId| match *change {
            Change::Account(_) | Change::Deletion(_) => true,
            Change::Problem(problem) => (catalog.problem(problem).zip(catalog.contest(id)))
                .is_some_and(|(problem, contest)| contest.has_problem(&problem.slug)),
            Change::Contest(contest) => contest == id,
            // Only a contest for groups lists those who have yet to start work.
            Change::Team(contest, _) => {
                contest == id && catalog.contest(id).is_none_or(|it| !it.rules.groups.is_empty())
            }
            Change::Submission(_, contest) => contest == Some(id),
            Change::Retry | Change::Credentials(_) | Change::SignOut(_) | Change::Start(..) => {
                false
            }
        };
        self.boards.0.lock().retain(|(id, ..), _| !changes.iter().any(|it| makes_stale(it, *id)));
    }

    fn clear(&self) {
        self.boards.0.lock().clear();
    }
}

impl Scoreboards {
    /// Staff see through a freeze, unless they ask for the `public` view. `max_age` lets live
    /// pages share one recent count.
    pub async fn get(
        &self,
        viewer: Actor<'_>,
        slug: &str,
        public: bool,
        max_age: Duration,
    ) -> Result<Arc<Scoreboard>> {
        let contest = self.contest(viewer, slug)?;
        let policy = self.catalog.policy(if public { Actor::Stranger } else { viewer });
        if !policy.actor.is_staff_of(&contest)
            && !self.catalog.policy(viewer).sees_results_of(&contest)
        {
            let (board, problems) =
                (Board::rank([], contest.rules.scoring, Vec::new()), Vec::new());
            let rendered = Default::default();
            return Ok(Arc::new(Scoreboard {
                contest,
                problems,
                board,
                is_public: true,
                rendered,
            }));
        }
        let recent = |live: &LiveBoard| live.scoreboard_within(max_age);
        let whole = self.read(policy.actor, &contest, recent, LiveBoard::scoreboard).await?;
        if !viewer.sees_only_own_row(&contest) {
            return Ok(whole);
        }
        let shows_points = self.catalog.policy(viewer).sees_relative_points(&contest);
        let board = whole.board.only(viewer.participant_in(&contest), shows_points);
        let (problems, rendered) = (whole.problems.clone(), Default::default());
        Ok(Arc::new(Scoreboard { contest, problems, board, is_public: true, rendered }))
    }

    fn contest(&self, viewer: Actor<'_>, slug: &str) -> Result<Arc<Contest>> {
        match self.catalog.current().contest_named(slug) {
            Some(contest) if viewer.sees_board(contest) => Ok(contest.clone()),
            Some(contest) if viewer.sees_contest(contest) => {
                Err(Error::Unauthenticated(text!("sign-in-for-scoreboard")))
            }
            _ => Err(Error::NotFound(text!("not-found-contest"))),
        }
    }

    /// A problem's best values on the board that `viewer` has, with no ranks worked out.
    pub(super) async fn column(
        &self,
        viewer: Actor<'_>,
        contest: &Contest,
        problem: ProblemId,
    ) -> Result<Option<Column>> {
        self.read(viewer, contest, |_| None, |live| live.column(problem)).await
    }

    /// Takes what is `recent` enough, or else brings the board up to date and reads it.
    async fn read<T>(
        &self,
        viewer: Actor<'_>,
        contest: &Contest,
        recent: impl FnOnce(&LiveBoard) -> Option<T>,
        read: impl FnOnce(&mut LiveBoard) -> T,
    ) -> Result<T> {
        let (cutoff, is_public) =
            (self.catalog.policy(viewer).cutoff(contest), !viewer.is_staff_of(contest));
        let key = (contest.id, is_public, cutoff.map(|at| at.0));
        let slot = self.boards.0.lock().entry(key).or_default().clone();
        let mut slot = slot.lock().await;
        // The catalog is read after the slot is taken, so a change that it lacks drops the slot.
        let policy = self.catalog.policy(viewer);
        // The board is out of its slot while it changes, so a dropped request leaves no half of one.
        let mut live = match slot.take().filter(|live| live.counted_at <= policy.now) {
            Some(live) => live,
            None => LiveBoard::start(self, &policy.catalog, contest.id, is_public, cutoff).await?,
        };
        let known = recent(&live);
        if known.is_none() {
            live.bring_up_to_date(self, policy.now).await?;
        }
        let live = slot.insert(live);
        Ok(known.unwrap_or_else(|| read(live)))
    }
}
