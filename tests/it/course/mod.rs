//! A course through the API: its staff, its marks and its end. This file holds what the tests share.

mod end_of_term;
mod erasing;
mod marks;
mod privacy;
mod provider;
mod roles;
mod rosters;
mod single_sign_on;
mod windows;

use std::ops::Deref;

use serde_json::{Value, json};

use crate::contests::{RIGHT, TESTS, WRONG, id, items, merged, pick, pick_each, try_submit};
use crate::support::faults::assert_refused;
use crate::support::{Client, Form, Reply, Server, in_seconds, unzip};

/// The problem `double` in the homework `week`.
const VENUE: &str = "/contests/week/problems/double";
const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;

/// The teacher `prof` has the hidden problem `double`, and the class `cs1` of `ada` and `bob`.
struct Course {
    server: Server,
    prof: Client,
    ada: Client,
    bob: Client,
}

impl Deref for Course {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

impl Course {
    fn without_homework() -> Self {
        let server = Server::with_flags(&["--submissions-per-minute", "0"]);
        let prof = server.teacher("prof");
        prof.add_problem("double", TESTS);
        prof.api_post("/problems/double/settings", json!({"hidden": true})).expect(200);
        let roster = "name,display_name,email\nada,Ada Quill,quill@school.example\nbob,Bob Reed,";
        import(&prof, "?group=cs1", roster).expect(200);
        Self { ada: server.token_for("ada"), bob: server.token_for("bob"), server, prof }
    }

    fn new(rules: Value) -> Self {
        let course = Self::without_homework();
        set_work(&course.prof, "week", rules).expect(201);
        course
    }

    fn try_change(&self, rules: Value) -> Reply {
        let present = self.prof.api_get("/contests/week").json(200);
        self.prof.api_send("PUT", "/contests/week", merged(present, rules))
    }

    /// Of `week`: as the gradebook, the board, staff's sheet and the student's own all have it.
    #[track_caller]
    fn mark(&self, name: &str) -> f64 {
        let rows = grades(&self.prof, "cs1", "plain");
        let column = rows[0].iter().position(|heading| heading == "week").unwrap();
        let mark: f64 = rows.iter().find(|row| row[0] == name).unwrap()[column].parse().unwrap();
        let board = items(&self.prof, "/contests/week/scoreboard");
        let own = items(&self.token_for(name), "/me/marks");
        let others = [
            &board.iter().find(|row| row["user"] == name).unwrap()["score"],
            &self.prof.api_get(&format!("/contests/week/marks/{name}")).json(200)["mark"],
            &own.iter().find(|sheet| sheet["contest"] == "week").unwrap()["mark"],
        ];
        assert_eq!(others.map(Value::as_f64), [Some(mark); 3]);
        mark
    }
}

/// Unless `rules` say otherwise, homework on `double` for `cs1` that is due in an hour.
fn set_work(teacher: &Client, slug: &str, rules: Value) -> Reply {
    let usual = json!({
        "slug": slug, "title": slug, "scoring": "points", "problems": ["double"], "groups": ["cs1"],
        "scoreboard": "own", "starts_at": in_seconds(-9 * DAY), "ends_at": in_seconds(HOUR),
    });
    teacher.api_post("/contests", merged(usual, rules))
}

fn import(by: &Client, query: &str, csv: impl AsRef<[u8]>) -> Reply {
    by.send("POST", &format!("/api/v1/users/import{query}"), "text/csv", csv.as_ref())
}

fn delete(by: &Client, path: &str) -> Reply {
    by.send("DELETE", &format!("/api/v1{path}"), "", &[])
}

#[track_caller]
fn grades(by: &Client, class: &str, format: &str) -> Vec<Vec<String>> {
    let file = by.api_get(&format!("/groups/{class}/grades.csv?format={format}")).expect(200);
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(&file.body[..]);
    rows.into_deserialize().map(Result::unwrap).collect()
}

/// A reply's text, or the names and texts in a zip.
fn all_text(reply: &Reply) -> String {
    if !reply.body.starts_with(b"PK") {
        return reply.text();
    }
    let text = |(name, bytes): (String, Vec<u8>)| name + "\n" + &String::from_utf8_lossy(&bytes);
    unzip(&reply.body).into_iter().map(text).collect()
}

/// What every GET in the access tables gives a viewer, with `values` for the routes' parameters.
fn everything_seen_by(viewer: &Client, values: &[(&str, &str)]) -> Vec<(String, String)> {
    let tables = [include_str!("../access.txt"), include_str!("../access_pages.txt")];
    let paths = tables.iter().flat_map(|it| it.lines()).filter_map(|it| it.split_once(" GET "));
    let fill = |segment: &str| match segment.trim_matches(['{', '}']).split_once('=') {
        Some((name, usual)) if segment.starts_with('{') => {
            values.iter().find(|it| it.0 == name).map_or(usual, |it| it.1).to_owned()
        }
        _ => segment.to_owned(),
    };
    let paths = paths.map(|(_, path)| Vec::from_iter(path.split('/').map(fill)).join("/"));
    let see = |path: String| {
        let reply = viewer.get(&path);
        assert!(reply.status < 500, "{path}: {}", reply.text());
        (path, all_text(&reply))
    };
    std::collections::BTreeSet::from_iter(paths).into_iter().map(see).collect()
}

/// The paths at which any of the words shows.
fn places_with(seen: &[(String, String)], words: &[&str]) -> Vec<String> {
    let shows = |(_, text): &&(String, String)| words.iter().any(|word| text.contains(word));
    seen.iter().filter(shows).map(|(path, _)| path.clone()).collect()
}
