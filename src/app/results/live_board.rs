//! One scoreboard in memory. Only the cells that have news are counted again.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ledger::Ledger;
use super::scoreboard::{Scoreboard, Scoreboards};
use crate::app::{Error, Result};
use crate::domain::{
    Attempt, Catalog, Contest, ContestId, Participant, ParticipantId, Party, Problem, ProblemId,
    Time,
};
use crate::judging::ReadySet;
use crate::locale::text;
use crate::scoring::{Board, Cell, Column, CountingRules, Entrant, ResultEntry, Values, count};
use crate::store::{ResultScope, Store};

pub(super) struct LiveBoard {
    contest: Arc<Contest>,
    is_public: bool,
    cutoff: Option<Time>,
    problems: Vec<(Arc<Problem>, Arc<ReadySet>)>,
    /// For each problem. None once a value has been taken back, until they are looked for again.
    bests: Vec<Option<Values>>,
    /// Kept in the same way, since looking at every cell would take most of a ranking's time.
    first_solves: Vec<Option<Option<Time>>>,
    ledger: Ledger,
    /// The cells that have a mark by hand, until they have first been counted.
    uncounted: Vec<(ParticipantId, ProblemId)>,
    /// The attempts whose timer ended before `counted_at`.
    attempts: HashMap<(ParticipantId, ProblemId), Vec<Attempt>>,
    pub(super) counted_at: Time,
    /// Everyone who has been looked up. None for those who are not ranked.
    participants: HashMap<ParticipantId, Option<Participant>>,
    /// In the order in which equals are listed.
    entrants: BTreeMap<(String, ParticipantId), Arc<Entrant>>,
    /// The last ranking, with when it was last known to be current.
    shown: Option<(Instant, Arc<Scoreboard>)>,
    has_news: bool,
}

impl LiveBoard {
    pub(super) async fn start(
        boards: &Scoreboards,
        catalog: &Catalog,
        id: ContestId,
        is_public: bool,
        cutoff: Option<Time>,
    ) -> Result<Self> {
        let contest =
            catalog.contest(id).ok_or_else(|| Error::NotFound(text!("not-found-contest")))?;
        let mut problems = Vec::new();
        for problem in catalog.problems_of(contest) {
            problems.push((problem.clone(), boards.catalog.set_for(problem, Some(contest)).await?));
        }
        let mut live = Self {
            contest: contest.clone(),
            is_public,
            cutoff,
            bests: vec![None; problems.len()],
            first_solves: vec![None; problems.len()],
            problems,
            ledger: Ledger::new(ResultScope::Contest(id)),
            uncounted: Vec::new(),
            attempts: HashMap::new(),
            counted_at: Time(0),
            participants: HashMap::new(),
            entrants: BTreeMap::new(),
            shown: None,
            has_news: true,
        };
        let mut members = boards.store.members(&contest.rules.groups).await?;
        members.retain(|user| !user.actor().is_removed_from_team(contest));
        let teams = Vec::from_iter(members.iter().filter_map(|user| user.team_in(id)));
        let alone = members.into_iter().filter(|user| user.team_in(id).is_none()).map(Party::from);
        for party in boards.store.parties(&teams).await?.into_iter().chain(alone) {
            let id = party.participant.id;
            live.meet(party);
            live.row_of(id);
        }
        live.uncounted = contest.hand_marks.places().collect();
        Ok(live)
    }

    pub(super) fn scoreboard_within(&self, age: Duration) -> Option<Arc<Scoreboard>> {
        self.shown.as_ref().filter(|(at, _)| at.elapsed() < age).map(|(_, shown)| shown.clone())
    }

    pub(super) async fn bring_up_to_date(&mut self, boards: &Scoreboards, now: Time) -> Result<()> {
        let Scoreboards { store, sets, .. } = boards;
        let ended = store.attempts_ending(self.contest.id, self.counted_at, now).await?;
        let mut changed = self.ledger.catch_up(store, sets).await?;
        changed.extend(std::mem::take(&mut self.uncounted));
        // It differs only in its starts, since any other change drops this board.
        if let Some(contest) = boards.catalog.current().contest(self.contest.id) {
            self.contest = contest.clone();
        }
        for attempt in ended {
            changed.insert((attempt.participant_id, attempt.problem_id));
            self.note_ended(attempt);
        }
        for (participant, problem) in &changed {
            self.note_late_answers(store, *participant, *problem).await?;
            self.note_start(store, *participant).await?;
        }
        self.counted_at = now;

        let active = changed.iter().map(|(participant, _)| *participant);
        let unknown: HashSet<_> = active.filter(|id| !self.participants.contains_key(id)).collect();
        if !unknown.is_empty() {
            store.parties(&Vec::from_iter(unknown)).await?.into_iter().for_each(|it| self.meet(it));
        }
        // One row after another, so that each is fetched from memory once.
        let mut changed = Vec::from_iter(changed);
        changed.sort_unstable();
        changed.iter().for_each(|(participant, problem)| self.recount(*participant, *problem));
        self.has_news |= !changed.is_empty();
        Ok(())
    }

    /// Work that came through another server can be known here before the start that allowed it.
    async fn note_start(&mut self, store: &Store, id: ParticipantId) -> Result<()> {
        if self.contest.rules.window_minutes.is_some()
            && !self.contest.starts.contains_key(&id)
            && let Some(at) = store.start_of(self.contest.id, id).await?
        {
            Arc::make_mut(&mut self.contest).starts.insert(id, at);
        }
        Ok(())
    }

    /// A late answer ends its attempt even where the clock, set back since, says that time is left.
    async fn note_late_answers(
        &mut self,
        store: &Store,
        id: ParticipantId,
        problem: ProblemId,
    ) -> Result<()> {
        let entries = self.ledger.entries(id, problem);
        let mut unknown = Vec::from_iter(entries.filter_map(ResultEntry::attempt_answered_late));
        let known = self.attempts.get(&(id, problem)).into_iter().flatten();
        known.for_each(|attempt| unknown.retain(|id| *id != attempt.id));
        for id in unknown {
            store.attempt(id).await?.into_iter().for_each(|it| self.note_ended(it));
        }
        Ok(())
    }

    fn note_ended(&mut self, attempt: Attempt) {
        let known = self.attempts.entry((attempt.participant_id, attempt.problem_id)).or_default();
        known.retain(|it| it.id != attempt.id);
        known.push(attempt);
    }

    fn meet(&mut self, party: Party) {
        let is_ranked = party.is_ranked_in(&self.contest);
        self.participants.insert(party.participant.id, is_ranked.then_some(party.participant));
    }

    /// Puts the participant on the board, unless they are not ranked.
    fn row_of(&mut self, id: ParticipantId) -> Option<&mut Arc<Entrant>> {
        let participant = self.participants.get(&id)?.as_ref()?;
        let cells = || vec![Cell::default(); self.problems.len()];
        let row = self.entrants.entry((participant.name.clone(), id));
        Some(row.or_insert_with(|| Arc::new(Entrant::new(participant.clone(), cells()))))
    }

    fn position_of(&self, problem: ProblemId) -> Option<usize> {
        self.problems.iter().position(|(it, _)| it.id == problem)
    }

    fn recount(&mut self, participant: ParticipantId, problem: ProblemId) {
        let Some(column) = self.position_of(problem) else { return };
        let (terms, scheme) = (
            self.contest.terms(participant, &self.problems[column].0),
            &self.problems[column].1.scheme,
        );
        let rules = CountingRules {
            cutoff: self.cutoff,
            ..CountingRules::for_board(scheme, &self.contest, terms, self.counted_at)
        };
        let attempts = self.attempts.get(&(participant, problem)).map_or(&[][..], Vec::as_slice);
        let (tally, objective) = (
            count(self.ledger.entries(participant, problem), attempts, &rules),
            scheme.objective(),
        );
        let has_row = |it: &Participant| self.entrants.contains_key(&(it.name.clone(), it.id));
        let known = self.participants.get(&participant).and_then(Option::as_ref);
        if (tally.took_part || known.is_some_and(has_row))
            && let Some(row) = self.row_of(participant)
        {
            let values = tally.cell.values_on_time().clone();
            let has_fallen = !values.matches(row.cells[column].values_on_time(), objective);
            let (was_solved_at, solved_at) = (row.cells[column].solved_at, tally.cell.solved_at);
            Arc::make_mut(row).set_cell(column, tally.cell);
            let first = &mut self.first_solves[column];
            first
                .take_if(|first| first.is_some() && *first == was_solved_at && *first != solved_at);
            first.iter_mut().for_each(|first| *first = solved_at.into_iter().chain(*first).min());
            self.bests[column].take_if(|_| has_fallen);
            self.bests[column].iter_mut().for_each(|bests| bests.improve(&values, objective));
        }
    }

    pub(super) fn column(&mut self, problem: ProblemId) -> Option<Column> {
        self.position_of(problem).map(|column| self.column_at(column))
    }

    fn column_at(&mut self, column: usize) -> Column {
        let scheme = self.problems[column].1.scheme.clone();
        let all = self.entrants.values().map(|entrant| entrant.cells[column].values_on_time());
        let bests =
            self.bests[column].get_or_insert_with(|| Values::best_of(all, scheme.objective()));
        let solves = self.entrants.values().filter_map(|entrant| entrant.cells[column].solved_at);
        let first_solve = *self.first_solves[column].get_or_insert_with(|| solves.min());
        Column { bests: bests.clone(), first_solve, scheme }
    }

    pub(super) fn scoreboard(&mut self) -> Arc<Scoreboard> {
        let unchanged = self.shown.take().filter(|_| !self.has_news);
        let shown = unchanged.map_or_else(|| self.rank(), |(_, shown)| shown);
        self.shown.insert((Instant::now(), shown)).1.clone()
    }

    fn rank(&mut self) -> Arc<Scoreboard> {
        self.has_news = false;
        let columns = (0..self.problems.len()).map(|column| self.column_at(column)).collect();
        Arc::new(Scoreboard {
            contest: self.contest.clone(),
            problems: self.problems.clone(),
            board: Board::rank(
                self.entrants.values().cloned(),
                self.contest.rules.scoring,
                columns,
            ),
            is_public: self.is_public,
            rendered: Default::default(),
        })
    }
}
