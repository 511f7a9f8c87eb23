//! A user's best results, as far as the user may see them.

use std::collections::HashSet;

use serde::Serialize;

use super::{App, ReadySet, Result, Venue};
use crate::domain::{Catalog, SubmissionId, Time, User, Verdict};
use crate::scoring::running_total;
use crate::store::Best;

#[derive(Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Progress {
    pub score: f64,
    pub solved: bool,
    /// Whether the user has any result here that they may see.
    pub tried: bool,
    /// Whether the user has sent anything here whose result is withheld.
    pub withheld: bool,
    #[serde(skip)]
    withheld_tests: HashSet<usize>,
    /// By the tests' positions.
    #[serde(skip)]
    bests: Vec<Option<(f64, SubmissionId)>>,
    #[serde(skip)]
    attempt_marks: f64,
}

impl Progress {
    pub(super) fn at(
        catalog: &Catalog,
        venue: &Venue,
        viewer: Option<&User>,
        bests: &[Best],
    ) -> Self {
        let Some(user) = viewer else { return Self::of(&venue.set, []) };
        let (shown, withheld): (Vec<&Best>, Vec<&Best>) = bests
            .iter()
            .filter(|best| belongs(venue, best))
            .partition(|best| is_shown(catalog, user, best));
        // Right and wrong outputs alike have a best result, so this gives nothing away.
        let withheld_tests = withheld.iter().filter_map(|best| Some(best.test? as usize)).collect();
        Self { withheld: !withheld.is_empty(), withheld_tests, ..Self::of(&venue.set, shown) }
    }

    pub fn is_withheld(&self, test: usize) -> bool {
        self.withheld_tests.contains(&test)
    }

    fn of<'a>(set: &ReadySet, bests: impl IntoIterator<Item = &'a Best>) -> Self {
        let mut progress = Self { bests: vec![None; set.spec.tests.len()], ..Self::default() };
        bests.into_iter().for_each(|best| progress.add(best));
        progress.sum_up(set);
        progress
    }

    fn add(&mut self, best: &Best) {
        self.tried = true;
        match best.test.and_then(|test| self.bests.get_mut(test as usize)) {
            None => self.attempt_marks = self.attempt_marks.max(best.marks),
            Some(Some((marks, _))) if *marks >= best.marks => {}
            Some(slot) => *slot = Some((best.marks, best.submission_id)),
        }
    }

    fn sum_up(&mut self, set: &ReadySet) {
        let marks: Vec<f64> = self.bests.iter().map(|best| best.map_or(0.0, |it| it.0)).collect();
        (self.score, self.solved) = set.sheet.standing(&marks, self.attempt_marks);
    }

    /// The best result on a test, and the submission that holds it.
    pub fn best(&self, test: usize) -> Option<(Verdict, SubmissionId)> {
        let (marks, submission) = (*self.bests.get(test)?)?;
        let verdict = match marks {
            1.0.. => Verdict::Accepted,
            0.0 => Verdict::WrongAnswer,
            _ => Verdict::Partial,
        };
        Some((verdict, submission))
    }
}

fn is_shown(catalog: &Catalog, user: &User, best: &Best) -> bool {
    !catalog.withholds(best.contest_id, false, user, Time::now())
}

/// Whether a result counts at `venue`. Practice takes in those of contests too.
fn belongs(venue: &Venue, best: &Best) -> bool {
    best.test_set_id == venue.set.id
        && (venue.contest.is_none() || venue.contest_id() == best.contest_id)
        && (best.test.is_none() || !venue.only_attempts_score())
}

impl App {
    pub async fn progress(&self, venue: &Venue, viewer: Option<&User>) -> Result<Progress> {
        let bests = match viewer {
            Some(user) => self.store.bests(user.id, Some(venue.set.id)).await?,
            None => Vec::new(),
        };
        Ok(Progress::at(&self.catalog(), venue, viewer, &bests))
    }

    /// The sum of a user's scores on all problems, after each submission that holds a best result.
    pub async fn score_over_time(&self, user: &User) -> Result<Vec<(Time, f64)>> {
        let (catalog, bests) = (self.catalog(), self.store.bests(user.id, None).await?);
        let mut gains = Vec::new();
        for venue in self.venues(Some(user), None).await? {
            let own: Vec<&Best> = bests
                .iter()
                .filter(|it| belongs(&venue, it) && is_shown(&catalog, user, it))
                .collect();
            let mut progress = Progress::of(&venue.set, []);
            for together in own.chunk_by(|a, b| a.submitted_at == b.submitted_at) {
                let before = progress.score;
                together.iter().for_each(|best| progress.add(best));
                progress.sum_up(&venue.set);
                if progress.score > before {
                    gains.push((together[0].submitted_at, progress.score - before));
                }
            }
        }
        Ok(running_total(gains))
    }
}
