//! Every route, tried as each kind of visitor. The tables are `access.txt` and `access_pages.txt`.

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::openapi::operations;
use crate::support::faults::running_contest;
use crate::support::{Client, Form, Reply, Server};

const VISITORS: [&str; 7] =
    ["anonymous", "owner", "other", "admin", "teacher", "colleague", "assistant"];
/// Each has a server of its own. Strangers go first, while what others can use up is still there.
const CASTS: [[&str; 4]; 2] =
    [["anonymous", "other", "owner", "admin"], ["colleague", "assistant", "owner", "teacher"]];

struct Row {
    /// In the order of `VISITORS`.
    statuses: Vec<u16>,
    method: &'static str,
    path: &'static str,
    body: &'static str,
}

const API: &str = include_str!("access.txt");
const PAGES: &str = include_str!("access_pages.txt");

fn table(text: &'static str) -> Vec<Row> {
    let lines = text.lines();
    let row = |line: &'static str| {
        let mut words = line.splitn(VISITORS.len() + 3, ' ');
        let statuses = words.by_ref().take(VISITORS.len());
        let statuses = statuses.map(|word| word.parse().expect(line)).collect();
        let mut next = || words.next().unwrap_or_default();
        Row { statuses, method: next(), path: next(), body: next() }
    };
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(row).collect()
}

impl Row {
    /// The path, with `replace(name, value)` for each `{name=value}`.
    fn path_with(&self, replace: impl Fn(&str, &str) -> String) -> String {
        let segment = |segment: &str| match segment.trim_matches(['{', '}']).split_once('=') {
            Some((name, value)) if segment.starts_with('{') => replace(name, value),
            _ => segment.into(),
        };
        self.path.split('/').map(segment).collect::<Vec<_>>().join("/")
    }

    /// As the router declares it.
    fn route(&self) -> String {
        let path = self.path_with(|name, _| format!("{{{name}}}"));
        format!("{} {}", self.method, path.split('?').next().unwrap())
    }

    fn send(&self, client: &Client, visitor: &str, ids: &HashMap<&str, String>) -> Reply {
        let path = self.path_with(|_, value| ids.get(value).map_or(value, String::as_str).into());
        let path = path.replace("VISITOR", visitor);
        let body = self.body.replace("VISITOR", visitor).replace("EARLIER", &ids["earlier"]);
        let (content_type, body) = match body.split_once(' ').unwrap_or_default() {
            ("json", text) => ("application/json".into(), text.into()),
            ("csv", text) => ("text/csv".into(), text.into()),
            ("form", text) => ("application/x-www-form-urlencoded".into(), text.into()),
            ("parts", parts) => {
                let add = |form: Form, part: &str| match part.split_once('=') {
                    Some((field, value)) => form.text(field, value),
                    None => form.file("file", part, "wrong\n"),
                };
                (Form::content_type(), parts.split(' ').fold(Form::default(), add).into_bytes())
            }
            _ if self.method == "GET" => (String::new(), Vec::new()),
            _ => ("application/x-www-form-urlencoded".into(), Vec::new()),
        };
        client.send(self.method, &path, &content_type, &body)
    }
}

/// Makes what the table's heading describes. Returns the ids that its paths name.
fn furnish(server: &Server, owner: &Client) -> HashMap<&'static str, String> {
    let admin = server.admin();
    let teacher = server.teacher("teacher");
    drop((server.user("spare"), server.user("assistant"), server.user("leaver")));
    teacher.send("POST", "/api/v1/users/import?group=team", "text/csv", b"name\npupil").expect(200);
    admin.api_post("/users/owner/settings", json!({"groups": ["team"]})).expect(200);
    let tests =
        [("1.in", "a\n"), ("1.ans", "b\n"), ("sample/1.in", "c\n"), ("sample/1.ans", "d\n")];
    for slug in ["own", "duel", "hidden", "mistake"] {
        teacher.add_problem(slug, &tests);
        let notes = Form::files(&[("notes.txt", "x")]);
        admin.api_upload(&format!("/problems/{slug}/attachments"), notes).expect(200);
    }
    admin.api_post("/problems/own/settings", json!({"editorial": "Think."})).expect(200);
    for slug in ["duel", "hidden"] {
        admin.api_post(&format!("/problems/{slug}/settings"), json!({"hidden": true})).expect(200);
    }
    let later = json!({"starts_at": "2100-01-01T00:00:00Z", "ends_at": "2100-01-02T00:00:00Z"});
    for (slug, problem, more) in [
        ("cup", "duel", json!({"groups": ["team"]})),
        ("pairs", "duel", json!({"groups": ["team"], "team_size": 2})),
        ("exam", "duel", json!({"groups": ["team"], "window_minutes": 30})),
        ("open", "integer-game", json!({"attempts": true})),
        ("later", "hidden", later),
    ] {
        let mut contest = running_contest(slug, problem);
        contest.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        contest["owners"] = json!(["teacher"]);
        contest["assistants"] = json!(Vec::from_iter(more.get("groups").map(|_| "assistant")));
        admin.api_post("/contests", contest).expect(201);
    }

    let right = Form::files(&[("1.out", "b\n")]).file("source", "a.py", "print('b')");
    let token = owner.api_post("/tokens", json!({"label": "spare"})).json(201)["token"].take();
    let token = json!({"id": crate::support::faults::sha256(token.as_str().unwrap())[..16]});
    let made = [
        ("submission", owner.api_upload("/problems/own/submissions", right).json(201)),
        ("entry", owner.submit("/contests/cup/problems/duel", &[("1.out", "b\n")])),
        ("attempt", owner.api_post("/problems/coloring-game/attempts", json!({})).json(201)),
        ("question", owner.api_post("/contests/cup/questions", json!({"question": "?"})).json(201)),
        ("token", token),
        ("earlier", admin.api_get("/problems/own/texts").json(200)["items"][0].take()),
    ];
    let id = |made: &Value| made["id"].to_string().trim_matches('"').to_owned();
    made.iter().map(|(name, made)| (*name, id(made))).collect()
}

/// A router cannot list its routes, so those of the pages are read from their source.
fn page_routes(folder: &Path) -> Vec<String> {
    let mut routes = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            routes.extend(page_routes(&path));
            continue;
        }
        for call in std::fs::read_to_string(path).unwrap().split(".route(").skip(1) {
            let (route, handlers) = call.split("\n}").next().unwrap().split_once("\",").unwrap();
            let route = route.trim_start().trim_start_matches('"');
            let methods = ["get", "post", "put", "delete"].into_iter();
            let methods = methods.filter(|method| handlers.contains(&format!("{method}(")));
            routes.extend(methods.map(|method| format!("{} {route}", method.to_uppercase())));
        }
    }
    routes
}

#[test]
fn every_api_route_gives_each_visitor_what_the_table_says() {
    let server = Server::start();
    let document = server.anonymous().api_get("/openapi.json").json(200);
    try_table(API, operations(&document).into_iter().map(|(route, _)| route).collect());
}

#[test]
fn every_page_gives_each_visitor_what_the_table_says() {
    let routes = page_routes(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/pages"));
    assert!(routes.contains(&"POST /login".into()));
    try_table(PAGES, routes);
}

fn try_table(text: &'static str, mut untried: Vec<String>) {
    let table = table(text);
    untried.retain(|route| table.iter().all(|row| row.route() != *route));
    assert_eq!(untried, [""; 0], "these routes are missing from the table");
    let faults = String::from_iter(CASTS.map(|cast| faults_with(&table, cast)));
    assert!(faults.is_empty(), "{faults}");
}

fn faults_with(table: &[Row], cast: [&str; 4]) -> String {
    let server = Server::with_flags(&["--allow-unconfined"]);
    drop((server.user("other"), server.teacher("colleague")));
    let (ids, mut faults) = (furnish(&server, &server.user("owner")), String::new());
    let clients = cast.map(|name| match name {
        "anonymous" => server.anonymous(),
        name => server.token_for(name),
    });
    for row in table {
        for (name, client) in cast.into_iter().zip(&clients) {
            let expected = row.statuses[VISITORS.iter().position(|it| *it == name).unwrap()];
            let reply = row.send(client, name, &ids);
            if reply.status != expected {
                let (Row { method, path, .. }, status, text) = (row, reply.status, reply.text());
                let text = text.split_once("<main").map_or(&*text, |(_, main)| main);
                faults +=
                    &format!("{method} {path} as {name}: {status}, not {expected}: {text:.200?}\n");
            }
        }
    }
    faults
}

#[test]
fn a_closed_judge_shows_strangers_nothing() {
    let server = Server::with_flags(&["--registration", "closed"]);
    let ids = furnish(&server, &server.user("owner"));
    for row in table(API).iter().filter(|row| row.path.starts_with("/api/")) {
        let expected = match row.path {
            "/api/v1/openapi.json" => 200,
            "/api/v1/login" => 201,
            "/api/v1/register" => 403,
            _ => 401,
        };
        assert_eq!(
            row.send(&server.anonymous(), "anonymous", &ids).status,
            expected,
            "{}",
            row.path
        );
    }
    let open = ["/assets/", "/docs/", "/login", "/register", "/setup/"];
    let pages = table(PAGES).into_iter().filter(|row| row.method == "GET");
    for row in pages.filter(|row| !open.iter().any(|start| row.path.starts_with(start))) {
        assert_eq!(row.send(&server.anonymous(), "anonymous", &ids).status, 303, "{}", row.path);
    }
}
