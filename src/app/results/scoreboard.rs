//! Scoreboards. Each is kept in memory, and only the cells that have news are counted again.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::ledger::Ledger;
use crate::app::{Cache, Change, Error, LiveCatalog, Result};
use crate::domain::{
    Actor, Attempt, Catalog, Contest, ContestId, Participant, ParticipantId, Problem, ProblemId,
    Time, User,
};
use crate::judging::{ReadySet, ReadySets};
use crate::scoring::{Board, Cell, CountingRules, Entrant, ResultEntry, count};
use crate::store::{ResultScope, Store};

/// A scoreboard at one moment, shared by all who may see it.
pub struct Scoreboard {
    pub contest: Arc<Contest>,
    /// In the order of the cells.
    pub problems: Vec<Arc<Problem>>,
    pub board: Board,
    /// False for the board on which staff see everything.
    pub is_public: bool,
    /// Room for the web layer to keep its first page as HTML, with that page's entity tag.
    pub rendered: OnceLock<(Arc<str>, String)>,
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

struct LiveBoard {
    contest: Arc<Contest>,
    is_public: bool,
    cutoff: Option<Time>,
    problems: Vec<(Arc<Problem>, Arc<ReadySet>)>,
    ledger: Ledger,
    /// The attempts whose timer ended before `counted_at`.
    attempts: HashMap<(ParticipantId, ProblemId), Vec<Attempt>>,
    counted_at: Time,
    /// Everyone who has been looked up. None for those who are not ranked.
    participants: HashMap<ParticipantId, Option<Participant>>,
    /// In the order in which equals are listed.
    entrants: BTreeMap<(String, ParticipantId), Arc<Entrant>>,
    shown: Option<(Instant, Arc<Scoreboard>)>,
}

impl Cache for Scoreboards {
    fn forget(&self, changes: &[Change]) {
        let catalog = self.catalog.current();
        let makes_stale = |change: &Change, id: ContestId| match *change {
            Change::Account(_) => true,
            Change::Problem(problem) => (catalog.problem(problem).zip(catalog.contest(id)))
                .is_some_and(|(problem, contest)| contest.has_problem(&problem.slug)),
            Change::Contest(contest) => contest == id,
            Change::Submission(_, contest) => contest == Some(id),
            Change::Retry => false,
        };
        self.boards.0.lock().retain(|(id, ..), _| !changes.iter().any(|it| makes_stale(it, *id)));
    }
}

impl Scoreboards {
    pub fn clear(&self) {
        self.boards.0.lock().clear();
    }

    /// Admins see through a freeze, unless they ask for the `public` view. `max_age` lets live
    /// pages share one recent count.
    pub async fn get(
        &self,
        viewer: Actor<'_>,
        slug: &str,
        public: bool,
        max_age: Duration,
    ) -> Result<Arc<Scoreboard>> {
        let contest = self.catalog.contest(viewer, slug)?;
        let policy = self.catalog.policy(if public { Actor::Stranger } else { viewer });
        if !contest.has_started(policy.now) && !policy.sees_problems_of(&contest) {
            let (board, problems) = (Board::rank([], contest.rules.scoring), Vec::new());
            return Ok(Arc::new(Scoreboard {
                contest,
                problems,
                board,
                is_public: true,
                rendered: OnceLock::new(),
            }));
        }
        let (cutoff, is_public) = (policy.cutoff(&contest), !policy.actor.may_administer());
        let key = (contest.id, is_public, cutoff.map(|at| at.0));
        let slot = self.boards.0.lock().entry(key).or_default().clone();
        let mut slot = slot.lock().await;
        // The catalog is read after the slot is taken, so a change that it lacks drops the slot.
        let policy = self.catalog.policy(viewer);
        // The board is out of its slot while it changes, so a dropped request leaves no half of one.
        let mut live = match slot.take().filter(|live| live.counted_at <= policy.now) {
            Some(live) => live,
            None => self.start(&policy.catalog, contest.id, is_public, cutoff).await?,
        };
        let scoreboard = match &live.shown {
            Some((at, shown)) if at.elapsed() < max_age => shown.clone(),
            _ => self.bring_up_to_date(&mut live, policy.now).await?,
        };
        *slot = Some(live);
        Ok(scoreboard)
    }

    async fn start(
        &self,
        catalog: &Catalog,
        id: ContestId,
        is_public: bool,
        cutoff: Option<Time>,
    ) -> Result<LiveBoard> {
        let contest = catalog.contest(id).ok_or_else(|| Error::not_found("such contest"))?;
        let mut problems = Vec::new();
        for problem in contest.rules.problems.iter().filter_map(|it| catalog.problem_named(it)) {
            problems.push((problem.clone(), self.catalog.set_for(problem, Some(contest)).await?));
        }
        let mut live = LiveBoard {
            contest: contest.clone(),
            is_public,
            cutoff,
            problems,
            ledger: Ledger::new(ResultScope::Contest(id)),
            attempts: HashMap::new(),
            counted_at: Time(0),
            participants: HashMap::new(),
            entrants: BTreeMap::new(),
            shown: None,
        };
        for member in self.store.members(&contest.rules.groups).await? {
            let id = member.participant;
            live.meet(member);
            live.row_of(id);
        }
        Ok(live)
    }

    async fn bring_up_to_date(&self, live: &mut LiveBoard, now: Time) -> Result<Arc<Scoreboard>> {
        let ended = self.store.attempts_ending(live.contest.id, live.counted_at, now).await?;
        let mut changed = live.ledger.catch_up(&self.store, &self.sets).await?;
        for attempt in ended {
            changed.insert((attempt.participant_id, attempt.problem_id));
            live.note_ended(attempt);
        }
        // A late answer ends its attempt even where the clock, set back since, says that time is left.
        for &(participant, problem) in &changed {
            let entries = live.ledger.entries(participant, problem);
            let mut unknown =
                Vec::from_iter(entries.filter_map(ResultEntry::attempt_answered_late));
            let known = live.attempts.get(&(participant, problem)).into_iter().flatten();
            known.for_each(|attempt| unknown.retain(|id| *id != attempt.id));
            for id in unknown {
                self.store.attempt(id).await?.into_iter().for_each(|it| live.note_ended(it));
            }
        }
        live.counted_at = now;

        let active = changed.iter().map(|(participant, _)| *participant);
        let unknown: HashSet<_> = active.filter(|id| !live.participants.contains_key(id)).collect();
        if !unknown.is_empty() {
            let users = self.store.users_behind(&Vec::from_iter(unknown)).await?;
            users.into_iter().for_each(|user| live.meet(user));
        }
        changed.iter().for_each(|(participant, problem)| live.recount(*participant, *problem));
        let unchanged = live.shown.take().filter(|_| changed.is_empty());
        let scoreboard = unchanged.map_or_else(|| live.rank(), |(_, shown)| shown);
        live.shown = Some((Instant::now(), scoreboard.clone()));
        Ok(scoreboard)
    }
}

impl LiveBoard {
    fn note_ended(&mut self, attempt: Attempt) {
        let known = self.attempts.entry((attempt.participant_id, attempt.problem_id)).or_default();
        known.retain(|it| it.id != attempt.id);
        known.push(attempt);
    }

    fn meet(&mut self, user: User) {
        let is_ranked = user.actor().is_ranked_in(&self.contest);
        self.participants.insert(user.participant, is_ranked.then(|| user.into()));
    }

    /// Puts the participant on the board, unless they are not ranked.
    fn row_of(&mut self, id: ParticipantId) -> Option<&mut Arc<Entrant>> {
        let participant = self.participants.get(&id)?.as_ref()?;
        let cells = || vec![Cell::default(); self.problems.len()];
        let row = self.entrants.entry((participant.name.clone(), id));
        Some(row.or_insert_with(|| Arc::new(Entrant::new(participant.clone(), cells()))))
    }

    fn recount(&mut self, participant: ParticipantId, problem: ProblemId) {
        let Some(column) = self.problems.iter().position(|(it, _)| it.id == problem) else {
            return;
        };
        let scheme = &self.problems[column].1.scheme;
        let rules = CountingRules {
            cutoff: self.cutoff,
            ..CountingRules::for_board(scheme, &self.contest, self.counted_at)
        };
        let attempts = self.attempts.get(&(participant, problem)).map_or(&[][..], Vec::as_slice);
        let tally = count(self.ledger.entries(participant, problem), attempts, &rules);
        let has_row = |it: &Participant| self.entrants.contains_key(&(it.name.clone(), it.id));
        let known = self.participants.get(&participant).and_then(Option::as_ref);
        if (tally.took_part || known.is_some_and(has_row))
            && let Some(row) = self.row_of(participant)
        {
            Arc::make_mut(row).set_cell(column, tally.cell);
        }
    }

    fn rank(&self) -> Arc<Scoreboard> {
        Arc::new(Scoreboard {
            contest: self.contest.clone(),
            problems: self.problems.iter().map(|(problem, _)| problem.clone()).collect(),
            board: Board::rank(self.entrants.values().cloned(), self.contest.rules.scoring),
            is_public: self.is_public,
            rendered: OnceLock::new(),
        })
    }
}
