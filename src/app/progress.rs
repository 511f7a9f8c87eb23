//! A user's best results, as far as the user may see them.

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
    /// By the tests' positions.
    #[serde(skip)]
    bests: Vec<Option<(f64, SubmissionId)>>,
    #[serde(skip)]
    attempt_marks: f64,
}

impl Progress {
    pub(super) fn of<'a>(set: &ReadySet, bests: impl IntoIterator<Item = &'a Best>) -> Self {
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
        self.score = set.sheet.score(&marks).max(set.sheet.share_of_total(self.attempt_marks));
        self.solved = self.attempt_marks >= 1.0 || set.sheet.is_solved(&marks);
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

/// Whether a result counts at `venue`. Practice takes in every contest whose results are out.
pub(super) fn counts(catalog: &Catalog, venue: &Venue, user: &User, best: &Best) -> bool {
    best.test_set_id == venue.set.id
        && !catalog.withholds(best.contest_id, false, user, Time::now())
        && (venue.contest.is_none() || venue.contest_id() == best.contest_id)
        && (best.test.is_none() || !venue.only_attempts_score())
}

impl App {
    pub async fn progress(&self, venue: &Venue, viewer: Option<&User>) -> Result<Progress> {
        let Some(user) = viewer else { return Ok(Progress::of(&venue.set, [])) };
        let (catalog, bests) =
            (self.catalog(), self.store.bests(user.id, Some(venue.set.id)).await?);
        Ok(Progress::of(
            &venue.set,
            bests.iter().filter(|best| counts(&catalog, venue, user, best)),
        ))
    }

    /// The sum of a user's scores on all problems, after each submission that holds a best result.
    pub async fn score_over_time(&self, user: &User) -> Result<Vec<(Time, f64)>> {
        let (catalog, bests) = (self.catalog(), self.store.bests(user.id, None).await?);
        let mut gains = Vec::new();
        for venue in self.venues(Some(user), None).await? {
            let own: Vec<&Best> =
                bests.iter().filter(|it| counts(&catalog, &venue, user, it)).collect();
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
