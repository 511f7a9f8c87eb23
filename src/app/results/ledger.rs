//! The submissions of one participant, one contest or one problem, held in memory for counting.
//!
//! An entry names the tests that it was judged on, so it stays true whatever is published. It
//! goes stale only when staff void its submission, restore it, or change whether it is late.

use std::collections::{HashMap, HashSet};

use crate::app::Result;
use crate::domain::{ParticipantId, ProblemId};
use crate::judging::ReadySets;
use crate::scoring::ResultEntry;
use crate::store::{Listed, ResultScope, Store, Watermark};

const ROWS_AT_ONCE: u32 = 1000;

pub(super) struct Ledger {
    scope: ResultScope,
    seen: Watermark,
    /// In the order of storing.
    entries: HashMap<(ParticipantId, ProblemId), Vec<(i64, ResultEntry)>>,
    bytes: usize,
}

impl Ledger {
    pub(super) fn new(scope: ResultScope) -> Self {
        Self { scope, seen: Watermark::default(), entries: HashMap::new(), bytes: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn entries(
        &self,
        participant: ParticipantId,
        problem: ProblemId,
    ) -> impl Iterator<Item = &ResultEntry> + Clone {
        self.entries.get(&(participant, problem)).into_iter().flatten().map(|(_, entry)| entry)
    }

    /// Those of all that several ledgers have for a problem, in the order of storing.
    pub(super) fn merged<'a>(
        ledgers: impl Iterator<Item = (ParticipantId, &'a Self)>,
        problem: ProblemId,
    ) -> Vec<&'a ResultEntry> {
        let each = ledgers.filter_map(|(participant, it)| it.entries.get(&(participant, problem)));
        let mut all = Vec::from_iter(each.flatten());
        all.sort_by_key(|(seq, _)| *seq);
        all.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Who has an entry on which problem.
    pub(super) fn work(&self) -> impl Iterator<Item = (ParticipantId, ProblemId)> {
        self.entries.keys().copied()
    }

    /// Reads what has been stored or judged since the last time, and says whose work that was.
    pub(super) async fn catch_up(
        &mut self,
        store: &Store,
        sets: &ReadySets,
    ) -> Result<HashSet<(ParticipantId, ProblemId)>> {
        let (newest, mut at, mut changed) = (store.watermark().await?, self.seen, HashSet::new());
        while at.seq > 0 && at.judging < newest.judging {
            let rows = store.judged_since(self.scope, at, ROWS_AT_ONCE).await?;
            let last = rows.get(ROWS_AT_ONCE as usize - 1).and_then(|it| it.submission.judging_id);
            at.judging = last.unwrap_or(newest.judging);
            self.enter(rows, sets, &mut changed).await?;
        }
        while at.seq < newest.seq {
            let rows = store.stored_since(self.scope, (at.seq, newest.seq), ROWS_AT_ONCE).await?;
            at.seq = rows.get(ROWS_AT_ONCE as usize - 1).map_or(newest.seq, |row| row.seq);
            self.enter(rows, sets, &mut changed).await?;
        }
        self.seen = newest;
        Ok(changed)
    }

    async fn enter(
        &mut self,
        rows: Vec<Listed>,
        sets: &ReadySets,
        changed: &mut HashSet<(ParticipantId, ProblemId)>,
    ) -> Result<()> {
        for Listed { seq, submission, judging, .. } in rows {
            let key = (submission.participant_id, submission.problem_id);
            let entry = sets.entry(&submission, judging.as_ref()).await?;
            self.bytes += entry.weight();
            let entries = self.entries.entry(key).or_insert_with(|| Vec::with_capacity(1));
            match entries.binary_search_by_key(&seq, |(seq, _)| *seq) {
                Ok(known) => entries[known].1 = entry,
                Err(place) => entries.insert(place, (seq, entry)),
            }
            changed.insert(key);
        }
        Ok(())
    }
}
