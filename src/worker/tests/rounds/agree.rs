//! What each viewer is shown, held against what the model says.

use std::time::Duration;

use super::Round;
use super::model::{ADMIN, STARTS, TESTS, USERS, Values, leader};
use crate::app::Progress;

fn values_in(progress: &Progress) -> Values {
    std::array::from_fn(|test| progress.value(test))
}

impl Round {
    pub async fn assert_agreement(&self) {
        for viewer in 0..USERS.len() {
            self.assert_practice(viewer).await;
            if self.model.now >= STARTS {
                self.assert_progress(viewer).await;
                self.assert_board(viewer).await;
            }
        }
        self.assert_submissions().await;
    }

    async fn progress(&self, viewer: usize, in_contest: bool) -> Progress {
        let (context, actor) = (self.context(viewer, in_contest).await, self.users[viewer].actor());
        self.judge.app.problems.get(&context, actor).await.unwrap().progress
    }

    async fn assert_practice(&self, viewer: usize) {
        let (model, shown) = (&self.model, self.progress(viewer, false).await);
        let values = model.in_practice(viewer);
        let expected = (values, model.score(values, model.bests_in_practice()));
        assert_eq!((values_in(&shown), shown.score), expected, "{} in practice", USERS[viewer]);
    }

    async fn assert_progress(&self, viewer: usize) {
        let (model, shown) = (&self.model, self.progress(viewer, true).await);
        for (by_last, shown) in [(false, &shown), (model.last_counts, shown.counted())] {
            let values = model.own(viewer, by_last);
            let score = model.score(values, model.bests_for(viewer));
            let expected = (values, if model.hides_points(viewer) { 0.0 } else { score });
            assert_eq!((values_in(shown), shown.score), expected, "{}, {by_last}", USERS[viewer]);
        }
    }

    async fn assert_board(&self, viewer: usize) {
        let (model, boards) = (&self.model, &self.judge.app.scoreboards);
        let shown =
            boards.get(self.users[viewer].actor(), "cup", false, Duration::ZERO).await.unwrap();
        let rows = shown.board.rows().map(|row| {
            let values = std::array::from_fn(|test| row.entrant.cells[0].values.get(test));
            let is_best =
                |test: usize| values[test].is_some_and(|it| shown.board.is_best(0, test, it));
            let stars = Vec::from_iter((0..TESTS.len()).map(is_best));
            (row.rank, row.entrant.participant.name.clone(), row.entrant.score, values, stars)
        });

        let (bests, is_own_row) = (model.bests_on_board(viewer), model.own_rows && viewer != ADMIN);
        let score = |user| model.score(model.on_board(user, viewer), bests);
        let visible = model.ranked().filter(|(_, user)| !is_own_row || *user == leader(viewer));
        let mut expected = Vec::from_iter(visible.map(|(name, user)| {
            let rank = 1 + model.ranked().filter(|(_, other)| score(*other) > score(user)).count();
            let values: Values = model.on_board(user, viewer);
            let stars = values
                .iter()
                .zip(bests)
                .map(|(it, best)| !is_own_row && it.is_some() && *it == best);
            let score = if model.hides_points(viewer) { 0.0 } else { score(user) };
            ((!is_own_row).then_some(rank), name.to_owned(), score, values, Vec::from_iter(stars))
        }));
        expected.sort_by_key(|row| row.0);
        assert_eq!(Vec::from_iter(rows), expected, "the board of {}", USERS[viewer]);
    }

    /// A submission's own score is one more way for a hidden best value to show.
    async fn assert_submissions(&self) {
        let model = &self.model;
        for (id, sent) in self.submissions.iter().zip(&model.sent).rev().take(6) {
            let (owner, submissions) = (sent.user, &self.judge.app.submissions);
            let shown = submissions.get(&self.users[owner], *id, Duration::ZERO).await.unwrap();
            let values = model.values(false, |it| std::ptr::eq(it, sent));
            let expected = match sent.in_contest {
                true if model.withholds() && owner != ADMIN || model.hides_points(owner) => None,
                true => Some(model.score(values, model.bests_for(owner))),
                false => Some(model.score(values, model.bests_in_practice())),
            };
            assert_eq!(shown.score, expected, "{sent:?}");
        }
    }
}
