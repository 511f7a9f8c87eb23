//! Classes and contests, through the API. This file holds what their tests share.

mod attempts;
mod controls;
mod counting;
mod deadlines;
mod limits;
mod messages;
mod news;
mod people;
mod publishing;
mod recount;
mod reuse;
mod rulings;
mod scoring;
mod secrecy;
mod teams;
mod uncounted;
mod withholding;

use std::ops::Deref;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::support::{Client, Form, Reply, Server, eventually, in_seconds, zip};

/// The problem `double` in the contest `cup`.
pub const VENUE: &str = "/contests/cup/problems/double";
pub const RIGHT: &[(&str, &str)] = &[("1.out", "2\n"), ("2.out", "4\n"), ("10.out", "20\n")];
pub const WRONG: &[(&str, &str)] = &[("1.out", "3\n"), ("2.out", "4\n"), ("10.out", "20\n")];
pub const TESTS: &[(&str, &str)] = &[
    ("sample-1.in", "7\n"),
    ("sample-1.ans", "14\n"),
    ("1.in", "1\n"),
    ("1.ans", "2\n"),
    ("2.in", "2\n"),
    ("2.ans", "4\n"),
    ("10.in", "10\n"),
    ("10.ans", "20\n"),
];

/// A server that has the problem `double`.
pub struct Round(Server);

impl Deref for Round {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.0
    }
}

impl Round {
    pub fn without_contest(flags: &[&str]) -> Self {
        Self::on(Server::with_flags, flags)
    }

    pub fn on(start: fn(&[&str]) -> Server, flags: &[&str]) -> Self {
        let unlimited = ["--submissions-per-minute", "0"];
        let rate = if flags.contains(&unlimited[0]) { &[][..] } else { &unlimited };
        let server = start(&[rate, &["--allow-unconfined"], flags].concat());
        server.admin().add_problem("double", TESTS);
        Self(server)
    }

    /// With the contest `cup`.
    pub fn new(rules: Value) -> Self {
        let round = Self::without_contest(&[]);
        round.create("cup", rules).expect(201);
        round
    }

    /// Unless `rules` say otherwise, an ICPC contest on `double` that began an hour ago.
    pub fn create(&self, slug: &str, rules: Value) -> Reply {
        let usual = json!({
            "slug": slug, "title": "The Cup", "scoring": "icpc", "problems": ["double"],
            "starts_at": in_seconds(-3600), "ends_at": in_seconds(3600),
        });
        self.admin().api_post("/contests", merged(usual, rules))
    }

    #[track_caller]
    pub fn change(&self, rules: Value) -> Value {
        self.admin().api_send("PUT", "/contests/cup", merged(self.contest(), rules)).json(200)
    }

    pub fn contest(&self) -> Value {
        self.admin().api_get("/contests/cup").json(200)
    }

    pub fn end(&self) {
        self.change(json!({"ends_at": in_seconds(-1)}));
    }

    #[track_caller]
    pub fn act(&self, path: &str, body: Value) -> Value {
        self.admin().api_post(path, body).json(200)
    }

    pub fn rule_on(&self, name: &str, ruling: Value) {
        self.admin().api_send("PUT", &format!("/contests/cup/rulings/{name}"), ruling).expect(200);
    }

    /// Publishes a new test set. The rejudge is then under way.
    #[track_caller]
    pub fn publish(&self, slug: &str, form: Form) -> Value {
        let path = format!("/problems/{slug}/test-sets");
        let set = self.admin().api_upload(&path, form.text("publish", "true")).json(201);
        assert_eq!(set["live"], true, "{set}");
        set["version"].clone()
    }

    pub fn is_rejudged(&self, slug: &str, version: &Value) -> bool {
        let all = items(self.admin(), &format!("/submissions?problem={slug}&limit=200"));
        all.iter().all(|submission| submission["test_set"] == *version)
    }

    pub fn rejudge(&self, slug: &str, form: Form) {
        let version = self.publish(slug, form);
        eventually("the rejudge", || self.is_rejudged(slug, &version).then_some(()));
    }

    /// Moves a submission to this many seconds after the start of `cup`, in place of a long wait.
    pub fn backdate(&self, submission: &Value, seconds: i64) {
        let at = time(&self.contest()["starts_at"]) + SignedDuration::from_secs(seconds);
        let (at, id) = (at.as_millisecond(), id(submission));
        let update =
            format!("UPDATE submissions SET submitted_at = {at} WHERE id = '{id}' RETURNING id");
        assert_eq!(crate::support::faults::sql(&self.data(), &update), [id]);
        // Any change by an admin has the scoreboard counted afresh.
        self.change(json!({}));
    }
}

pub fn merged(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// The tests of `double`, with some files replaced.
pub fn tests_with(changes: &[(&str, &str)]) -> Form {
    let changed =
        |old: &'static (&str, &str)| changes.iter().find(|new| new.0 == old.0).unwrap_or(old);
    Form::files(&[("tests.zip", zip(&Vec::from_iter(TESTS.iter().map(changed).copied())))])
}

pub fn id(thing: &Value) -> &str {
    thing["id"].as_str().unwrap()
}

pub fn time(value: &Value) -> Timestamp {
    value.as_str().unwrap().parse().unwrap()
}

pub fn sleep_past(moment: &Value) {
    eventually("the moment", || {
        (Timestamp::now().as_millisecond() > time(moment).as_millisecond()).then_some(())
    });
}

#[track_caller]
pub fn items(client: &Client, path: &str) -> Vec<Value> {
    client.api_get(path).json(200)["items"].as_array().unwrap().clone()
}

/// Some fields of an object, named with spaces between them.
pub fn pick(object: &Value, fields: &str) -> Value {
    let field = |name| object.get(name).unwrap_or_else(|| panic!("no {name} in {object}")).clone();
    fields.split(' ').map(field).collect()
}

pub fn pick_each(objects: &[Value], fields: &str) -> Value {
    objects.iter().map(|object| pick(object, fields)).collect()
}

/// These fields of each row of the scoreboard of `cup`.
pub fn board(viewer: &Client, fields: &str) -> Value {
    pick_each(&items(viewer, "/contests/cup/scoreboard"), fields)
}

/// These fields of a user's first cell.
#[track_caller]
pub fn cell(viewer: &Client, name: &str, fields: &str) -> Value {
    let rows = items(viewer, "/contests/cup/scoreboard");
    pick(&rows.iter().find(|row| row["user"] == name).expect(name)["cells"][0], fields)
}

pub fn try_submit(user: &Client, venue: &str, files: &[(&str, &str)]) -> Reply {
    user.api_upload(&format!("{venue}/submissions"), Form::files(files))
}
