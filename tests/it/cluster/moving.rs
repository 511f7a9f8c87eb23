//! A backup takes a judge from SQLite to PostgreSQL and back, with every row and file the same.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;

use super::*;
use crate::support::faults::*;
use crate::support::in_seconds;

/// Every row of every table, with the JSON in its columns parsed, and every large file.
fn contents(data: &Path) -> BTreeMap<String, Vec<Value>> {
    let mut all = BTreeMap::new();
    for table in sql(
        data,
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'",
    ) {
        let columns = sql(data, &format!("SELECT name FROM pragma_table_info('{table}')"));
        let cell = |it: &String| format!("iif(typeof({it}) IN ('blob', 'text'), hex({it}), {it})");
        let cells = Vec::from_iter(columns.iter().map(cell)).join(", ");
        let read = |cell: Value| match cell.as_str().map(|it| hex::decode(it).unwrap()) {
            Some(bytes) => serde_json::from_slice(&bytes).unwrap_or(hex::encode(bytes).into()),
            None => cell,
        };
        let rows = sql(data, &format!("SELECT json_array({cells}) FROM {table}")).into_iter();
        let mut rows = Vec::from_iter(rows.map(|row| {
            Value::from_iter(
                serde_json::from_str::<Vec<Value>>(&row).unwrap().into_iter().map(read),
            )
        }));
        rows.sort_by_key(Value::to_string);
        all.insert(table, rows);
    }
    let files =
        local_files(data, "files").into_iter().map(|path| sha256(std::fs::read(path).unwrap()));
    all.insert(
        "large files".into(),
        std::collections::BTreeSet::from_iter(files).into_iter().map(Value::from).collect(),
    );
    all
}

fn pass_on(from: &Path, to: &Path) {
    let file = to.with_extension("tar.gz");
    assert_says(command(from, &["backup", file.to_str().unwrap()]), 0, "Backed up");
    assert_says(command(to, &["restore", file.to_str().unwrap()]), 0, "Restored");
}

fn assert_comes_back(original: &Path) -> TempDir {
    let (there, back) = (folder_on(&Services::fresh()), TempDir::new().unwrap());
    pass_on(original, &there.path().join("data"));
    pass_on(&there.path().join("data"), &back.path().join("data"));
    let (before, after) = (contents(original), contents(&back.path().join("data")));
    assert!(before.keys().eq(after.keys()) && !before["large files"].is_empty());
    before.iter().for_each(|(table, rows)| assert_eq!(*rows, after[table], "{table}"));
    there
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn the_first_releases_backup_comes_back_the_same() {
    let folder = TempDir::new().unwrap();
    let (data, file) = (
        folder.path().join("data"),
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/data-0.1.0.tar.gz"),
    );
    assert_says(command(&data, &["restore", file]), 0, "Restored");
    assert_says(command(&data, &["token", "create", "ada"]), 0, "oj_");
    Server::in_folder(assert_comes_back(&data), &[]);
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_judge_in_the_middle_of_a_contest_moves_and_goes_on() {
    const ODD: &str = "a\0b \u{ffff}0 \\u0000 Ž";
    let mut old = Server::on_sqlite(&NO_RATE);
    add_pair(&old);
    let (admin, ada, bob) = (old.admin().clone(), old.user("ada"), old.user("bob"));
    let mut cup = running_contest("cup", "pair");
    (cup["team_size"], cup["window_minutes"]) = (json!(2), json!(30));
    admin.api_post("/contests", cup).expect(201);
    ada.api_post("/contests/cup/teams", json!({"name": "Us"})).expect(201);
    bob.api_post("/contests/cup/teams", json!({"name": "Gone"})).expect(201);
    admin.api_send("PUT", "/contests/cup/teams/members/bob", json!({"name": "Us"})).expect(204);
    ada.api_post("/contests/cup/start", json!({})).expect(200);
    // More rows than are copied at once.
    for serial in 0..220 {
        enqueue(&ada, "/contests/cup/problems/pair", &[("small.out", format!("{ODD}{serial}"))]);
    }
    ada.submit("/contests/cup/problems/pair", &[("large.out", large("7"))]);
    admin.api_post("/problems/pair/settings", json!({"statement": ODD})).expect(200);
    admin
        .api_send(
            "PUT",
            "/contests/cup/marks/ada/pair",
            json!({"score": 100.0 / 3.0, "comment": "Ž"}),
        )
        .expect(200);
    admin.api_post("/contests/cup/announcements", json!({"body": "Welcome"})).expect(201);
    admin.api_send("PUT", "/contests/cup/rulings/ada", json!({"extra_minutes": 10})).expect(200);
    wait_for_empty_queue(&old);
    let paths = [
        "/contests/cup",
        "/contests/cup/scoreboard",
        "/submissions?limit=200",
        "/problems/pair/settings",
        "/audit",
        "/users",
    ];
    let read = |admin: &Client| {
        let mut replies = paths.map(|path| admin.api_get(path).json(200));
        replies[0]["now"].take();
        replies
    };
    let before = read(&admin);
    old.stop();
    let waiting = sql(
        &old.data(),
        "INSERT INTO jobs (kind, subject) SELECT 'judge', id FROM submissions WHERE seq = 1 RETURNING subject",
    );

    let there = assert_comes_back(&old.data());
    let file = there.path().join("data.tar.gz");
    assert_says(
        command(&there.path().join("data"), &["restore", file.to_str().unwrap()]),
        2,
        "holds data already",
    );
    let new = Server::in_folder(there, &NO_RATE);
    let (admin, ada) = (admin.at(&new.url), ada.at(&new.url));
    assert_eq!(read(&admin), before);
    assert_eq!(verdict_of(&admin, &waiting[0]), "wrong_answer");
    assert_eq!(
        ada.submit("/contests/cup/problems/pair", &[("small.out", "42")])["verdict"],
        "partial"
    );
    admin.api_post("/users/ada/purge", json!({"before": in_seconds(60)})).expect(200);
    // The team that was deleted had the highest id.
    new.user("cy");
    assert_eq!(sql(&new.data(), "SELECT max(id) FROM participants"), ["6"]);
    assert_sound(&new.data());
}
