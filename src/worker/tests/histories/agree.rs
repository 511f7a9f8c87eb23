//! What the judge shows, held against what the model says.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{CONTESTS, History, PROBLEMS};
use crate::app::Impact;
use crate::domain::{SubmissionId, Verdict};
use crate::worker::tests::judge::{Judge, time};
use crate::worker::tests::model::{Cell, Model, Place, USERS, two_decimals};

type Verdicts = Vec<(SubmissionId, Verdict, f64)>;

impl History {
    pub async fn assert_agreement(&self) {
        for place in self.places() {
            self.assert_own_page(place).await;
        }
        for contest in (0..CONTESTS.len()).filter(|contest| self.model.has_started(*contest)) {
            self.assert_board(contest, false).await;
            self.assert_board(contest, true).await;
        }
        self.assert_gradebook().await;
    }

    async fn assert_own_page(&self, place: Place) {
        let (context, user) = (self.context(place).await.unwrap(), self.users[place.user].actor());
        let page = self.judge.app.problems.get(&context, user).await.unwrap();
        let (bests, score, solved) = self.model.progress(place);
        let verdict = |best: Option<f64>| match best {
            None => Verdict::Missing,
            Some(0.0) => Verdict::WrongAnswer,
            Some(1.0) => Verdict::Accepted,
            Some(_) => Verdict::Partial,
        };
        assert_eq!(page.test_set as usize, self.model.version_at(place) + 1, "{place:?}");
        assert_eq!(
            (
                Vec::from_iter(page.tests.iter().map(|test| test.best)),
                page.progress.score,
                page.progress.solved
            ),
            (bests.into_iter().map(verdict).collect(), score, solved),
            "the progress at {place:?}"
        );
        let tries = place
            .contest
            .map(|_| self.model.tries(place))
            .map(|(used, next)| (used, next.map(time)));
        assert_eq!(page.tries.map(|it| (it.used, it.next_at)), tries, "the tries at {place:?}");
    }

    async fn assert_board(&self, contest: usize, public: bool) {
        let viewer = if public { self.users[0].actor() } else { self.judge.admin.actor() };
        let shown = self
            .judge
            .app
            .scoreboards
            .get(viewer, CONTESTS[contest], false, Duration::ZERO)
            .await
            .unwrap();
        let rows = shown.board.rows().map(|row| {
            let cells = row.entrant.cells.iter().map(|it| Cell {
                score: it.score,
                solved: it.solved,
                minute: it.minute,
                tries: it.tries,
                rejections: it.rejections,
                pending: it.pending,
            });
            let user = USERS.iter().position(|name| *name == row.entrant.participant.name);
            (row.rank.unwrap(), user.unwrap(), cells.collect())
        });
        assert_eq!(
            Vec::from_iter(rows),
            self.model.board(contest, public),
            "contest {contest}, public: {public}"
        );
    }

    async fn assert_gradebook(&self) {
        let Judge { app, .. } = &self.judge;
        let csv = app
            .scoreboards
            .gradebook(&self.judge.as_admin(), "class")
            .await
            .unwrap()
            .content
            .head(9999)
            .unwrap();
        let started = (0..CONTESTS.len()).filter(|contest| self.model.has_started(*contest));
        let boards: Vec<_> =
            started.map(|it| self.model.board(it, false)).filter(|it| !it.is_empty()).collect();
        let rows = USERS.iter().enumerate().map(|(user, name)| {
            let sum = |cells: &[Cell]| two_decimals(cells.iter().map(|cell| cell.score).sum());
            let marks = boards
                .iter()
                .map(|board| board.iter().find(|row| row.1 == user).map(|row| sum(&row.2)));
            let total = two_decimals(marks.clone().flatten().sum());
            let cells = marks.map(|mark| mark.map_or(",".into(), |mark| format!("{mark},")));
            format!("{name},{name},{}{total}", String::from_iter(cells))
        });
        assert_eq!(
            Vec::from_iter(String::from_utf8(csv).unwrap().lines().skip(1)),
            Vec::from_iter(rows)
        );
    }

    pub async fn verdicts(&self) -> Verdicts {
        let (Judge { app, admin, .. }, mut verdicts) = (&self.judge, Vec::new());
        for id in &self.submissions {
            let view = app.submissions.get(admin, *id, Duration::ZERO).await.unwrap();
            verdicts.push((*id, view.verdict.unwrap(), view.score.unwrap()));
        }
        verdicts
    }

    /// A preview listed all that publishing then changed, and nothing else.
    pub async fn assert_came_true(
        &self,
        preview: &Impact,
        problem: usize,
        before: &Model,
        verdicts: &Verdicts,
    ) {
        assert!(preview.done && preview.error.is_none(), "{preview:?}");
        let mut changed = self.verdicts().await;
        changed.retain(|verdict| !verdicts.contains(verdict));
        let mut previewed: Verdicts = preview
            .changes
            .iter()
            .map(|it| (it.submission, it.new_verdict, it.new_score))
            .collect();
        previewed.sort_by_key(|(id, ..)| self.submissions.iter().position(|it| it == id));
        assert_eq!(previewed, changed, "the verdicts of {}", PROBLEMS[problem]);

        let total = |model: &Model, place: Place| match place.contest {
            None => (model.progress(place).1, model.progress(place).2, 0),
            Some(contest) => {
                let cell = model.cell(place, false);
                (
                    cell.score,
                    cell.solved,
                    if model.contests[contest].icpc { cell.penalty() } else { 0 },
                )
            }
        };
        let mut expected = BTreeSet::new();
        for (user, name) in USERS.iter().enumerate() {
            let is_ranked = |it: &usize| {
                before.contests[*it].problems.contains(&problem)
                    && !before.contests[*it].disqualified[user]
            };
            for contest in (0..CONTESTS.len()).filter(is_ranked).map(Some).chain([None]) {
                let [old, new] = [before, &self.model]
                    .map(|model| total(model, Place { user, problem, contest }));
                expected.extend((old != new).then(|| {
                    format!("{name} {:?} {old:?} {new:?}", contest.map(|it| CONTESTS[it]))
                }));
            }
        }
        let previewed = preview.totals.iter().map(|it| {
            let (old, new) = (
                (it.before, it.solved_before, it.penalty_before),
                (it.after, it.solved_after, it.penalty_after),
            );
            format!("{} {:?} {old:?} {new:?}", it.user, it.contest)
        });
        assert_eq!(BTreeSet::from_iter(previewed), expected, "the totals of {}", PROBLEMS[problem]);
    }
}
