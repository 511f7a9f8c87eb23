//! Data that any release has stored keeps opening. Each `tests/fixtures/data-VERSION.tar.gz` is a
//! backup of what `fill` stores, made by that version.
//!
//! `UPDATE_FIXTURES=1 cargo test --test it old_data` writes the one for this version. Never
//! replace one of a version that has been released.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::faults::*;
use crate::support::{Client, Form, Server, solve, unzip};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn kept() -> Vec<PathBuf> {
    let names = names_in(&fixtures()).into_iter().filter(|name| name.starts_with("data-"));
    names.map(|name| fixtures().join(name)).collect()
}

/// A token that the fixture's `ada` has had all along.
const TOKEN: &str = "oj_fixture";

fn fill(server: &Server) {
    let (admin, ada, bob) = (server.admin(), server.user("ada"), server.user("bob"));
    let made = sha256(ada.token.as_ref().unwrap());
    admin
        .api_post(
            "/users/ada/settings",
            json!({"display_name": "Ada Ž", "groups": ["7b"], "quota": 5_000_000}),
        )
        .expect(200);

    add_pair(server);
    admin
        .api_post(
            "/problems/pair/settings",
            json!({"statement": "Print $6 \\cdot 7$.", "editorial": "Multiply."}),
        )
        .expect(200);
    admin
        .api_upload("/problems/pair/attachments", Form::files(&[("notes.txt", "attached")]))
        .expect(200);
    let split = [("small.out", "\n42\n".into()), ("large.out", large("7") + "\n")];
    ada.api_upload(
        "/problems/pair/submissions",
        Form::files(&split).file("source", "a.py", "print(42)"),
    )
    .expect(201);
    bob.submit("/problems/pair", &[("small.out", "purged")]);
    admin.api_post("/users/bob/purge", json!({"before": "2100-01-01T00:00:00Z"})).expect(200);
    let tokens = Form::default()
        .text("settings", r#"{"rule": {"mode": "tokens"}}"#)
        .text("reason", "Lines are free");
    admin.api_upload("/problems/pair/test-sets", tokens.text("publish", "true")).expect(201);
    wait_for_empty_queue(server);

    let attempt = ada.api_post("/problems/integer-game/attempts", json!({})).json(201);
    let answer = solve("integer-game", &ada.get(attempt["input_url"].as_str().unwrap()).body);
    ada.submit(&format!("/attempts/{}", attempt["id"].as_str().unwrap()), &[("a.out", answer)]);

    admin.add_problem("duel", &[("1.in", "?\n"), ("1.ans", "!\n")]);
    admin.api_post("/contests", running_contest("cup", "duel")).expect(201);
    ada.submit("/contests/cup/problems/duel", &[("1.out", "!\n")]);
    bob.submit("/contests/cup/problems/duel", &[("1.out", "!\n")]);
    admin.api_post("/contests/cup/announcements", json!({"body": "Welcome"})).expect(201);
    let question = ada.api_post("/contests/cup/questions", json!({"question": "Why?"})).json(201);
    admin
        .api_post(
            &format!("/contests/cup/questions/{}/reply", question["id"]),
            json!({"body": "Because."}),
        )
        .expect(200);
    admin.api_send("PUT", "/contests/cup/rulings/ada", json!({"extra_minutes": 10})).expect(200);
    admin.api_send("PUT", "/contests/cup/rulings/bob", json!({"disqualified": true})).expect(200);
    sql(
        &server.data(),
        &format!("UPDATE credentials SET hash = '{}' WHERE hash = '{made}'", sha256(TOKEN)),
    );
    fill_since_the_second_release(admin, &bob);
}

fn fill_since_the_second_release(admin: &Client, bob: &Client) {
    admin
        .api_post("/users/ada/settings", json!({"language": "it", "email": "ada@example.org"}))
        .expect(200);
    let tests = [
        ("1.in", "?\n"),
        ("1.ans", "1 2\n3\n"),
        ("statement.en.md", "Count."),
        ("statement.it.md", "# Conta\nConta!"),
    ];
    admin.add_problem("count", &tests);
    admin.submit("/problems/count", &[("1.out", "1\n3\n")]);
    let mut relay = running_contest("relay", "count");
    (relay["team_size"], relay["weights"]) = (json!(2), json!({"count": 2}));
    admin.api_post("/contests", relay).expect(201);
    bob.api_post("/contests/relay/teams", json!({"name": "Blue"})).expect(201);
    admin
        .api_send(
            "PUT",
            "/contests/relay/marks/Blue/count",
            json!({"score": 12.5, "comment": "Neat"}),
        )
        .expect(200);
}

fn check_since_the_second_release(admin: &Client, ada: &Client) {
    assert_eq!(ada.api_get("/me").json(200)["email"], "ada@example.org");
    assert!(ada.page("/contests/relay/problems/count").contains("Conta!"));
    let wrong = format!(
        "/submissions/{}",
        items(admin, "/submissions?user=admin")[0]["id"].as_str().unwrap()
    );
    assert_eq!(admin.api_get(&wrong).json(200)["tests"][0]["hint"], "Line 1 has too few values.");
    assert!(!admin.with_header("accept-language", "it").page(&wrong).contains("too few values"));
    assert_eq!(column(admin, "/contests/relay/teams", "members"), json!([["bob"]]));
    assert_eq!(column(admin, "/contests/relay/scoreboard", "score"), json!([25.0]));
}

fn items(client: &Client, path: &str) -> Vec<Value> {
    serde_json::from_value(client.api_get(path).json(200)["items"].take()).unwrap()
}

fn column(client: &Client, path: &str, field: &str) -> Value {
    items(client, path).iter().map(|item| item[field].clone()).collect()
}

/// Every problem, test set, submission and file can be read.
fn read_everything(admin: &Client) {
    for problem in items(admin, "/problems") {
        let path = format!("/problems/{}", problem["slug"].as_str().unwrap());
        for part in ["", "/statement", "/settings", "/statistics", "/inputs.zip", "/export"] {
            admin.api_get(&format!("{path}{part}")).expect(200);
        }
        for set in items(admin, &format!("{path}/test-sets")) {
            let set = admin.api_get(&format!("{path}/test-sets/{}?wait=120", set["version"]));
            assert_eq!(set.json(200)["status"], "ready");
        }
    }
    for submission in items(admin, "/submissions") {
        let path = format!("/submissions/{}", submission["id"].as_str().unwrap());
        assert!(!items(admin, &format!("{path}/judgings")).is_empty());
        let status = if submission["downloadable"] == true { 200 } else { 404 };
        admin.api_get(&format!("{path}/outputs.zip")).expect(status);
    }
}

fn check_contents(admin: &Client, ada: &Client) {
    assert_eq!(column(admin, "/users", "name"), json!(["ada", "admin", "bob"]));
    assert_eq!(column(admin, "/users", "admin"), json!([false, true, false]));
    let me = ada.api_get("/me").json(200);
    assert_eq!(
        json!([me["display_name"], me["groups"], me["quota"]]),
        json!(["Ada Ž", ["7b"], 5_000_000])
    );
    assert_eq!(column(ada, "/submissions", "problem"), json!(["duel", "integer-game", "pair"]));
    assert_eq!(column(ada, "/submissions", "verdict"), json!(["accepted", "accepted", "accepted"]));
    assert_eq!(column(admin, "/submissions?user=bob", "downloadable"), json!([true, false]));

    let own = items(ada, "/submissions");
    let rejudged = format!("/submissions/{}", own[2]["id"].as_str().unwrap());
    let judgings = format!("{rejudged}/judgings");
    assert_eq!(column(ada, &judgings, "verdict"), json!(["wrong_answer", "accepted"]));
    assert_eq!(column(ada, &judgings, "reason"), json!(["", "Lines are free"]));
    assert!(ada.api_get(&format!("{rejudged}/outputs/large")).text() == large("7") + "\n");
    assert_eq!(ada.api_get(&format!("{rejudged}/source")).text(), "print(42)");
    assert_eq!(ada.api_get(&rejudged).json(200)["sources"], json!(["a.py"]));
    assert_eq!(ada.api_get("/problems/pair").json(200)["progress"]["solved"], true);
    let texts = items(admin, "/problems/pair/texts");
    assert!(texts.iter().any(|it| it["text"] == "Multiply." && it["origin"] == "edit"));
    assert!(ada.api_get("/problems/pair/editorial").text().contains("Multiply."));
    let exported = unzip(&admin.api_get("/problems/pair/export").body);
    assert!(
        exported.iter().any(|(name, bytes)| name.ends_with("notes.txt") && bytes == b"attached")
    );
    let attempt = ada.api_get(&format!("/attempts/{}", own[1]["attempt"].as_str().unwrap()));
    assert_eq!(attempt.json(200)["submission"], own[1]["id"]);

    assert_eq!(column(ada, "/contests/cup/scoreboard", "user"), json!(["ada"]));
    assert_eq!(column(ada, "/contests/cup/scoreboard", "score"), json!([100.0]));
    // Since the second release, extra time brings a notice as well.
    let said = column(ada, "/contests/cup/messages", "body");
    assert!(said.as_array().unwrap().ends_with(&[json!("Because."), json!("Welcome")]), "{said}");
    assert!(items(admin, "/audit").iter().any(|line| line["action"] == "disqualify"));
}

#[test]
fn the_data_of_every_version_opens_and_all_of_it_can_be_read() {
    if std::env::var_os("UPDATE_FIXTURES").is_some() {
        let (server, name) =
            (Server::start(), format!("data-{}.tar.gz", env!("CARGO_PKG_VERSION")));
        let file = fixtures().join(name);
        assert!(!file.exists(), "this version has its fixture; remove it if it is unreleased");
        fill(&server);
        assert_says(command(&server.data(), &["backup", file.to_str().unwrap()]), 0, "Backed up");
    }
    assert!(!kept().is_empty());
    for file in kept() {
        let folder = Server::new_folder();
        let restored = command(&folder.path().join("data"), &["restore", file.to_str().unwrap()]);
        assert!(restored.0 == 0, "{}(the top of this file says how to renew it)", restored.1);
        let server = Server::in_folder(folder, &[]);
        let sign_in = json!({"name": "admin", "password": Server::PASSWORD});
        let signed_in = server.anonymous().api_post("/login", sign_in).json(201);
        let admin = Client::new(&server.url, signed_in["token"].as_str());
        let ada = Client::new(&server.url, Some(TOKEN));

        read_everything(&admin);
        check_contents(&admin, &ada);
        if !file.ends_with("data-0.1.0.tar.gz") {
            check_since_the_second_release(&admin, &ada);
        }
        assert_eq!(ada.submit("/problems/pair", &[("small.out", "42")])["verdict"], "partial");
        assert_sound(&server.data());
    }
}

#[test]
fn no_command_migrates_a_database_under_an_older_server() {
    let folder = TempDir::new().unwrap();
    let (data, file) = (folder.path(), fixtures().join("data-0.1.0.tar.gz"));
    tar::Archive::new(flate2::read::GzDecoder::new(std::fs::File::open(file).unwrap()))
        .unpack(data)
        .unwrap();
    let migrations = || sql(data, "SELECT description FROM _sqlx_migrations").len();
    // This is how a server of 0.1.0 claims its folder.
    let claim = std::fs::File::create(data.join("server.lock")).unwrap();
    claim.lock().unwrap();
    for words in [&["token", "create", "ada"][..], &["user", "add", "cy"]] {
        assert_says(command(data, words), 2, "an older version of outjudge is serving");
    }
    let backup = TempDir::new().unwrap();
    let backup = backup.path().join("before.tar.gz");
    assert_says(command(data, &["backup", backup.to_str().unwrap()]), 0, "Backed up");
    command(data, &["doctor"]);
    assert_eq!(migrations(), 1);

    drop(claim);
    assert_says(command(data, &["token", "create", "ada"]), 0, "oj_");
    assert!(migrations() > 1);
}
