//! What can happen in a history. Each step is done to the judge and to the model.

use std::time::Duration;

use super::invent::{Dice, rules_of, upload_of, wire_name};
use super::{CONTESTS, History, PROBLEMS};
use crate::app::{Error, ProblemChanges, PublishOptions, SetUpload, Target, TestsMode};
use crate::domain::{Ruling, SetStatus};
use crate::store::FinishedContests;
use crate::worker::tests::judge::{Judge, file, time};
use crate::worker::tests::model::{ATTEMPT_SECONDS, Attempt, Model, Place, Set, Submission, USERS};

pub const KINDS: [&str; 13] = [
    "submission",
    "late submission",
    "refusal",
    "attempt",
    "answer",
    "publication",
    "merge",
    "rollback",
    "void",
    "late acceptance",
    "ruling",
    "freeze",
    "clock set back",
];

impl History {
    pub async fn begin(seed: u64) -> Self {
        let (judge, mut users) = (Judge::new(0).await, Vec::new());
        for name in USERS {
            users.push(judge.user(name).await);
        }
        let (submissions, attempts, log) = (Vec::new(), Vec::new(), vec![format!("seed {seed}")]);
        let mut history = Self {
            dice: Dice::new(seed),
            judge,
            model: Model::default(),
            users,
            submissions,
            attempts,
            log,
        };
        let Self { dice, judge, model, log, .. } = &mut history;
        for (problem, slug) in PROBLEMS.into_iter().enumerate() {
            let set = dice.first_set(problem);
            let upload = SetUpload { publish: true, ..upload_of(&set) };
            judge
                .app
                .test_sets
                .import(judge.admin.actor(), Target::NewProblem(slug), upload)
                .await
                .unwrap();
            log.push(format!("{slug} starts as {set:?}"));
            model.sets.push(vec![set]);
            model.live.push(0);
        }
        judge.drain().await;
        let timer = ProblemChanges {
            attempt_seconds: Some(ATTEMPT_SECONDS as u32),
            ..ProblemChanges::default()
        };
        judge
            .app
            .problems
            .update(&judge.admin, PROBLEMS[1], |_| Ok(timer), Vec::new())
            .await
            .unwrap();
        for (slug, starts) in CONTESTS.into_iter().zip([200, dice.pick(&[1200, 2600])]) {
            let contest = dice.contest(starts);
            judge.add_contest(slug, rules_of(&contest)).await;
            log.push(format!("{slug} is {contest:?}"));
            model.contests.push(contest);
        }
        history
    }

    /// Says which kind of step it was.
    pub async fn step(&mut self) -> &'static str {
        let seconds = self.dice.pick(&[0, 20, 50, 100, 170]);
        self.pass(seconds);
        let kind = match self.dice.below(40) {
            0..=17 => self.submit().await,
            18..=25 => self.attempt().await,
            26..=29 => self.publish_new().await,
            30 => self.merge().await,
            31 | 32 => self.go_back().await,
            33..=35 => self.rule_on_submission().await,
            36 | 37 => self.rule_on_user().await,
            38 => self.freeze().await,
            _ => {
                self.pass(-400);
                "clock set back"
            }
        };
        self.log.push(format!("at {}: {kind}", self.model.now));
        kind
    }

    fn pass(&mut self, seconds: i64) {
        self.judge.app.clock.advance(seconds);
        self.model.now += seconds;
    }

    /// Mostly somewhere that work is still on time.
    fn some_place(&mut self, fits: impl Fn(&Place) -> bool) -> Place {
        let places: Vec<Place> = self.places().into_iter().filter(fits).collect();
        let open: Vec<Place> =
            places.iter().copied().filter(|it| !self.is_shut(*it) && !self.is_late(*it)).collect();
        let from = if open.is_empty() || self.dice.one_in(5) { places } else { open };
        self.dice.pick(&from)
    }

    fn is_shut(&self, Place { user, problem, contest }: Place) -> bool {
        let disqualified = |contest: usize| self.model.contests[contest].disqualified[user];
        contest.map_or_else(|| self.model.is_practice_locked(problem), disqualified)
    }

    fn is_late(&self, place: Place) -> bool {
        place
            .contest
            .is_some_and(|contest| self.model.now > self.model.deadline(contest, place.user))
    }

    fn has_no_try(&self, place: Place) -> bool {
        place.contest.is_some_and(|contest| {
            let ((used, wait), most) =
                (self.model.tries(place), self.model.contests[contest].max_tries);
            wait.is_some() || most.is_some_and(|most| used >= most)
        })
    }

    fn some_output(&mut self, input: &str, answer: &str) -> String {
        let others = [format!("{input}x"), format!("{input}y"), "junk".into(), "half".into()];
        if self.dice.below(5) < 3 { answer.into() } else { self.dice.pick(&others) }
    }

    async fn submit(&mut self) -> &'static str {
        let place = self.some_place(|_| true);
        let (mut tests, mut outputs) = (self.model.set_at(place).tests.clone(), Vec::new());
        let surely = self.dice.pick(&tests).name;
        tests.retain(|test| test.name == surely || !self.dice.one_in(3));
        for test in tests {
            outputs.push((test.name, self.some_output(&test.input, &test.answer)));
        }
        let (at, late, given) = (self.model.now, self.is_late(place), self.model.version_at(place));
        let sent = Submission { place, at, late, void: false, given, outputs, attempt: None };
        let is_try =
            self.model.has_secret_output(&sent) && !late && !self.model.only_attempts_score(place);
        let is_refused = self.is_shut(place) || is_try && self.has_no_try(place);
        self.send(sent, is_refused).await.unwrap_or(if late {
            "late submission"
        } else {
            "submission"
        })
    }

    /// Some if it was refused, as it had to be.
    async fn send(&mut self, sent: Submission, is_refused: bool) -> Option<&'static str> {
        self.log.push(format!("{sent:?}"));
        let (user, context) =
            (&self.users[sent.place.user], self.context(sent.place).await.unwrap());
        let outputs: Vec<_> =
            sent.outputs.iter().map(|(name, text)| (wire_name(name), text)).collect();
        match self
            .judge
            .submit((user, &context), sent.attempt.map(|it| self.attempts[it]), &outputs)
            .await
        {
            Err(Error::Forbidden(_) | Error::TooMany { .. }) if is_refused => {
                return Some("refusal");
            }
            Ok(view) if !is_refused => {
                assert_eq!(view.late, sent.late);
                self.submissions.push(view.id);
                self.model.submissions.push(sent);
            }
            other => panic!("refused: {is_refused} in the model, but {other:?}"),
        }
        None
    }

    /// Answers an attempt, perhaps too late, or starts one.
    async fn attempt(&mut self) -> &'static str {
        let can_be_reached =
            |place: Place| place.contest.is_none_or(|it| self.model.has_started(it));
        let open = (0..self.attempts.len()).rfind(|it| {
            self.model.answer_to(*it).is_none() && can_be_reached(self.model.attempts[*it].place)
        });
        if let Some(index) = open.filter(|_| self.dice.one_in(2)) {
            let Attempt { place, input, expires, .. } = self.model.attempts[index].clone();
            let answer = format!("{input}{}", self.model.set_at(place).solver.unwrap());
            let outputs = vec![("attempt".into(), self.some_output(&input, &answer))];
            let (at, given) = (self.model.now, self.model.version_at(place));
            let late = at > expires || self.is_late(place);
            let sent =
                Submission { place, at, late, void: false, given, outputs, attempt: Some(index) };
            return self.send(sent, self.is_shut(place)).await.unwrap_or("answer");
        }
        let contests = self.model.contests.clone();
        let place = self.some_place(|it| {
            it.problem == 1 && it.contest.is_none_or(|c| contests[c].attempts != Some(false))
        });
        let (model, app, user) = (&self.model, &self.judge.app, &self.users[place.user]);
        if model
            .attempts_at(place)
            .any(|(index, it)| model.answer_to(index).is_none() && model.now <= it.expires)
        {
            return "nothing";
        }
        let context = self.context(place).await.unwrap();
        if self.is_shut(place) || self.is_late(place) || self.has_no_try(place) {
            let refused = app.submissions.start_attempt(&context, user).await;
            assert!(
                matches!(refused, Err(Error::Forbidden(_) | Error::TooMany { .. })),
                "{refused:?}"
            );
            return "refusal";
        }
        app.preparer.make_spare_attempt(context.set.clone()).await.unwrap();
        let view = app.submissions.start_attempt(&context, user).await.unwrap();
        let input =
            app.submissions.attempt_input(user, view.id).await.unwrap().content.head(99).unwrap();
        let deadline =
            place.contest.map_or(i64::MAX, |contest| model.deadline(contest, place.user));
        let (input, expires) = (
            String::from_utf8(input).unwrap().trim().into(),
            deadline.min(model.now + ATTEMPT_SECONDS),
        );
        assert_eq!(view.expires_at, time(expires));
        let attempt = Attempt { place, input, given: model.now, expires };
        self.log.push(format!("{attempt:?}"));
        self.attempts.push(view.id);
        self.model.attempts.push(attempt);
        "attempt"
    }

    async fn publish_new(&mut self) -> &'static str {
        let problem = self.dice.pick(&[0, 0, 1]);
        let set = self.dice.revised(self.model.sets[problem][self.model.live[problem]].clone());
        self.upload(problem, upload_of(&set), set).await;
        "publication"
    }

    /// A corrected answer, on its own.
    async fn merge(&mut self) -> &'static str {
        let mut set = self.model.sets[0][self.model.live[0]].clone();
        let position = self.dice.below(set.tests.len());
        let test = &mut set.tests[position];
        test.answer =
            format!("{}{}", test.input, if test.answer.ends_with('x') { 'y' } else { 'x' });
        let files =
            vec![file(&format!("{}.ans", wire_name(&test.name)), format!("{}\n", test.answer))];
        self.upload(
            0,
            SetUpload { files, tests: Some(TestsMode::Merge), ..SetUpload::default() },
            set,
        )
        .await;
        "merge"
    }

    async fn upload(&mut self, problem: usize, upload: SetUpload, set: Set) {
        self.log.push(format!("{} gets {set:?}", PROBLEMS[problem]));
        let Judge { app, admin, .. } = &self.judge;
        let (id, _) = app
            .test_sets
            .import(admin.actor(), Target::Existing(PROBLEMS[problem]), upload)
            .await
            .unwrap();
        self.judge.drain().await;
        let view = app.test_sets.describe(id).await.unwrap();
        assert_eq!(view.status, SetStatus::Ready, "{:?}", view.errors);
        self.model.sets[problem].push(set);
        self.publish(problem, self.model.sets[problem].len() - 1).await;
    }

    async fn go_back(&mut self) -> &'static str {
        let problem = self.dice.below(PROBLEMS.len());
        let version = self.dice.below(self.model.sets[problem].len());
        let kind = if version == self.model.live[problem] { "nothing" } else { "rollback" };
        self.publish(problem, version).await;
        kind
    }

    async fn publish(&mut self, problem: usize, version: usize) {
        let keep = self.dice.one_in(2);
        self.log.push(format!("publish set {version} of {}, keep: {keep}", PROBLEMS[problem]));
        let finished_contests =
            Some(if keep { FinishedContests::Keep } else { FinishedContests::Regrade });
        let (Judge { app, admin, .. }, slug, number) =
            (&self.judge, PROBLEMS[problem], version as u32 + 1);
        let preview = app
            .test_sets
            .impact(admin, (slug, number), finished_contests, Duration::from_secs(600))
            .await
            .unwrap();
        let (model_before, verdicts_before) = (self.model.clone(), self.verdicts().await);
        let options = PublishOptions { finished_contests, ..PublishOptions::default() };
        app.test_sets.publish(admin, slug, number, options).await.unwrap();
        self.model.publish(problem, version, keep);
        if self.dice.one_in(4) {
            self.judge.restart().await;
        }
        self.judge.drain().await;
        self.assert_came_true(&preview, problem, &model_before, &verdicts_before).await;
    }

    async fn rule_on_submission(&mut self) -> &'static str {
        let Judge { app, admin, .. } = &self.judge;
        let late = self.model.submissions.iter().rposition(|submission| submission.late);
        if let Some(index) = late.filter(|_| self.dice.one_in(2)) {
            app.submissions.accept_late(admin, self.submissions[index], true).await.unwrap();
            self.model.submissions[index].late = false;
            self.log.push(format!("accept submission {index}"));
            return "late acceptance";
        }
        if self.submissions.is_empty() {
            return "nothing";
        }
        let index = self.dice.below(self.submissions.len());
        let void = !self.model.submissions[index].void;
        app.submissions.set_void(admin, self.submissions[index], void).await.unwrap();
        self.model.submissions[index].void = void;
        self.log.push(format!("submission {index} is void: {void}"));
        "void"
    }

    async fn rule_on_user(&mut self) -> &'static str {
        let (contest, user) = (self.dice.below(CONTESTS.len()), self.dice.below(USERS.len()));
        let ruling = Ruling {
            extra_minutes: self.dice.pick(&[0, 5, 20]),
            disqualified: self.dice.one_in(4),
        };
        let Judge { app, admin, .. } = &self.judge;
        app.contests
            .set_ruling(admin, CONTESTS[contest], USERS[user], |_, _| Ok(ruling))
            .await
            .unwrap();
        let rules = &mut self.model.contests[contest];
        (rules.extra_minutes[user], rules.disqualified[user]) =
            (ruling.extra_minutes.into(), ruling.disqualified);
        self.log.push(format!("{} in {}: {ruling:?}", USERS[user], CONTESTS[contest]));
        "ruling"
    }

    async fn freeze(&mut self) -> &'static str {
        let (contest, now) = (self.dice.below(CONTESTS.len()), self.model.now);
        let rules = &mut self.model.contests[contest];
        let freezes = rules.unfrozen || rules.freeze.is_none_or(|at| at > now);
        self.judge
            .app
            .contests
            .set_frozen(&self.judge.admin, CONTESTS[contest], freezes, |_, _| Ok(()))
            .await
            .unwrap();
        if freezes {
            rules.planned_freeze =
                rules.planned_freeze.or(rules.freeze.filter(|_| !rules.unfrozen));
            (rules.freeze, rules.unfrozen) = (Some(now.max(rules.starts)), false);
        } else if let Some(planned) = rules.planned_freeze.take().filter(|at| *at > now) {
            rules.freeze = Some(planned);
        } else {
            rules.unfrozen = true;
        }
        self.log.push(format!("{} is frozen: {freezes}", CONTESTS[contest]));
        "freeze"
    }
}
