//! Scoreboards. Each is kept in memory and brought up to date from the judgings that are newer
//! than it; any change by an admin starts it afresh.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{App, ReadySet, Result};
use crate::domain::{
    AttemptId, Contest, ContestId, Counting, JudgingId, Problem, ProblemId, Scoring, SubmissionId,
    Time, User, UserId, Verdict,
};
use crate::scoring::{Board, Cell, Entrant, Entry, Policy, Work};
use crate::store::Scored;

/// A scoreboard at one moment, shared by all who may see it.
pub struct Standings {
    pub contest: Arc<Contest>,
    /// In the order of the cells.
    pub problems: Vec<Arc<Problem>>,
    pub board: Board,
    /// Room for the web layer to keep its first page as HTML, with that page's entity tag.
    pub rendered: OnceLock<(Arc<str>, String)>,
}

/// By contest and cutoff.
#[derive(Default)]
pub(super) struct Boards(Mutex<HashMap<(ContestId, Option<i64>), Slot>>);

type Slot = Arc<tokio::sync::Mutex<Option<Tally>>>;

impl Boards {
    pub(super) fn clear(&self) {
        self.0.lock().clear();
    }
}

/// An attempt's output takes the place of its expiry, so both go by the attempt.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EntryId {
    Submission(SubmissionId),
    Attempt(AttemptId),
}

struct Tally {
    revision: u64,
    contest: Arc<Contest>,
    policy: Policy,
    problems: Vec<(Arc<Problem>, Arc<ReadySet>)>,
    /// Judgings and expiries up to these have been counted.
    judged: Option<JudgingId>,
    expired: Time,
    entries: HashMap<(UserId, usize), BTreeMap<EntryId, Entry>>,
    /// None for admins and the disqualified, who are not ranked.
    names: HashMap<UserId, Option<String>>,
    entrants: BTreeMap<String, Arc<Entrant>>,
    standings: Option<(Instant, Arc<Standings>)>,
}

impl App {
    /// Admins see through a freeze, unless they ask for the `public` view. `max_age` lets live
    /// pages share one recent count.
    pub async fn scoreboard(
        &self,
        viewer: Option<&User>,
        slug: &str,
        public: bool,
        max_age: Duration,
    ) -> Result<Arc<Standings>> {
        let (catalog, now) = (self.catalog(), Time::now());
        let contest = &self.visible_contest(viewer, slug)?;
        let sees_all = !public && viewer.is_some_and(|user| user.admin);
        if !sees_all && !contest.has_started(now) {
            let board = Board::rank([], contest.rules.scoring);
            let (contest, problems) = (contest.clone(), Vec::new());
            return Ok(Arc::new(Standings { contest, problems, board, rendered: OnceLock::new() }));
        }
        let cutoff = contest.public_cutoff(now).filter(|_| !sees_all);
        let slot =
            self.boards.0.lock().entry((contest.id, cutoff.map(|at| at.0))).or_default().clone();
        let mut slot = slot.lock().await;
        let kept = slot.take().filter(|tally| tally.revision >= catalog.revision);
        // The tally is out of its slot while it changes, so a dropped request leaves no half of one.
        let mut tally = match kept {
            Some(tally) => tally,
            None => self.start_tally(contest.clone(), catalog.revision, cutoff).await?,
        };
        let standings = match &tally.standings {
            Some((at, standings)) if at.elapsed() < max_age => standings.clone(),
            _ => self.bring_up_to_date(&mut tally).await?,
        };
        *slot = Some(tally);
        Ok(standings)
    }

    async fn start_tally(
        &self,
        contest: Arc<Contest>,
        revision: u64,
        cutoff: Option<Time>,
    ) -> Result<Tally> {
        let rules = &contest.rules;
        let mut problems = Vec::new();
        for slug in &rules.problems {
            let problem = self.any_problem(slug)?;
            problems.push((problem.clone(), self.set_for(problem.id, Some(contest.id)).await?));
        }
        let counting = if rules.scoring == Scoring::Icpc { Counting::Best } else { rules.counting };
        let members = self.store.members(&rules.groups).await?;
        let mut tally = Tally {
            revision,
            policy: Policy { starts_at: rules.starts_at, counting, cutoff },
            contest,
            problems,
            judged: None,
            expired: Time(0),
            entries: HashMap::new(),
            names: HashMap::new(),
            entrants: BTreeMap::new(),
            standings: None,
        };
        members.into_iter().for_each(|user| tally.admit(user));
        Ok(tally)
    }

    async fn bring_up_to_date(&self, tally: &mut Tally) -> Result<Arc<Standings>> {
        let (id, now) = (tally.contest.id, Time::now());
        let mut changed = BTreeSet::new();
        for attempt in self.store.expired_attempts(id, tally.expired, now).await? {
            let entry = Entry {
                at: attempt.expires_at,
                verdict: Verdict::WrongAnswer,
                work: Work::Attempt(0.0),
            };
            if let Some(column) = tally.column(attempt.problem_id) {
                let entries = tally.entries.entry((attempt.user_id, column)).or_default();
                entries.entry(EntryId::Attempt(attempt.id)).or_insert(entry);
                changed.insert((attempt.user_id, column));
            }
        }
        let newest = self.store.newest_judging().await?;
        for scored in self.store.scored(id, tally.judged).await? {
            let Some(column) = tally.column(scored.problem_id) else { continue };
            let id = scored
                .attempt_id
                .map_or(EntryId::Submission(scored.submission_id), EntryId::Attempt);
            let judged_on = self.ready_set(scored.judging.test_set_id).await?;
            let entry = entry_of(&scored, &judged_on, &tally.problems[column].1);
            let entries = tally.entries.entry((scored.user_id, column)).or_default();
            match entry.filter(|_| {
                scored.attempt_id.is_some() || !tally.contest.rules.only_attempts_score()
            }) {
                Some(entry) => entries.insert(id, entry),
                None => entries.remove(&id),
            };
            changed.insert((scored.user_id, column));
        }
        (tally.judged, tally.expired) = (Some(newest), now);

        let mut strangers: Vec<UserId> = changed.iter().map(|(user, _)| *user).collect();
        strangers.dedup();
        strangers.retain(|user| !tally.names.contains_key(user));
        if !strangers.is_empty() {
            self.store
                .users_among(&strangers)
                .await?
                .into_iter()
                .for_each(|user| tally.admit(user));
        }
        changed.iter().for_each(|(user, column)| tally.recount(*user, *column));
        let unchanged = tally.standings.take().filter(|_| changed.is_empty());
        let standings = unchanged.map_or_else(|| tally.rank(), |(_, standings)| standings);
        tally.standings = Some((Instant::now(), standings.clone()));
        Ok(standings)
    }
}

impl Tally {
    fn column(&self, id: ProblemId) -> Option<usize> {
        self.problems.iter().position(|(problem, _)| problem.id == id)
    }

    fn admit(&mut self, user: User) {
        let ranked = !user.admin && !self.contest.ruling(user.id).disqualified;
        self.names.insert(user.id, ranked.then(|| user.name.clone()));
        if ranked {
            let cells = vec![Cell::default(); self.problems.len()];
            self.entrants.insert(
                user.name.clone(),
                Arc::new(Entrant::new(user.name, user.display_name, cells)),
            );
        }
    }

    fn recount(&mut self, user: UserId, column: usize) {
        let name = self.names.get(&user).and_then(Option::as_ref);
        let Some(entrant) = name.and_then(|name| self.entrants.get_mut(name)) else { return };
        let mut entries: Vec<&Entry> =
            self.entries.get(&(user, column)).into_iter().flat_map(BTreeMap::values).collect();
        entries.sort_by_key(|entry| entry.at);
        let cell = Cell::replay(entries, &self.problems[column].1.sheet, self.policy);
        Arc::make_mut(entrant).set_cell(column, cell);
    }

    fn rank(&self) -> Arc<Standings> {
        Arc::new(Standings {
            contest: self.contest.clone(),
            problems: self.problems.iter().map(|(problem, _)| problem.clone()).collect(),
            board: Board::rank(self.entrants.values().cloned(), self.contest.rules.scoring),
            rendered: OnceLock::new(),
        })
    }
}

/// None for what is no try. Until a rejudge reaches a submission, its results count on the live
/// tests that have the same inputs.
fn entry_of(scored: &Scored, judged_on: &ReadySet, live: &ReadySet) -> Option<Entry> {
    let (at, verdict, results) =
        (scored.submitted_at, scored.judging.verdict, &scored.judging.results);
    if scored.attempt_id.is_some() {
        return Some(Entry { at, verdict, work: Work::Attempt(results.first()?.marks) });
    }
    let (mut marks, mut is_try) = (Vec::new(), false);
    for result in results.iter().filter(|result| judged_on.sheet.is_secret(result.test)) {
        let tests = match judged_on.id == live.id {
            true => std::slice::from_ref(&result.test),
            false => live.tests_with(judged_on.spec.tests[result.test].input.hash),
        };
        is_try |= !tests.is_empty();
        if result.verdict != Verdict::JudgeError {
            marks.extend(tests.iter().map(|test| (*test, result.marks)));
        }
    }
    is_try.then_some(Entry { at, verdict, work: Work::Tests(marks) })
}
