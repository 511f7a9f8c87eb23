//! Nodes that start, leave, and meet what they must refuse.

use super::*;
use crate::support::faults::*;
use crate::support::services::psql;
use crate::support::{eventually, run};

fn said_by(command: &mut Command) -> (i32, String) {
    let output = run(command, "");
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn nodes_start_at_once_on_an_empty_database_and_come_and_go() {
    let mut site = Site::start(&ONLY_SERVING, 4);
    let sets = "SELECT slug || ' ' || version || ' ' || status FROM test_sets t JOIN problems p ON p.id = problem_id ORDER BY 1";
    assert_eq!(
        site.sql(sets),
        ["coloring-game 1 ready", "integer-game 1 ready", "round-trip 1 ready"]
    );
    assert!(!site.log().contains("ERROR"), "{}", site.log());
    assert_eq!(site.nodes_shown().len(), 6);

    add_pair(&site);
    assert!(site.workers.drain(..).all(|mut worker| worker.stop().success()));
    assert_eq!(site.nodes_shown().len(), 2);
    let sent = site
        .admin()
        .upload("/api/v1/problems/pair/submissions?wait=1", Form::files(&[("small.out", "42")]));
    let sent = sent.json(201);
    assert_eq!(sent["status"], "queued");
    site.add_worker(|_| ());
    assert_eq!(verdict_of(site.admin(), sent["id"].as_str().unwrap()), "partial");
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn either_servers_link_makes_the_first_admin_and_only_one() {
    let mut site = Site::start(&[], 0);
    let links = [0, 1]
        .map(|node| site.nodes[node].line().split_once("/setup/").unwrap().1.trim().to_owned());
    let servers = site.each(&site.anonymous());
    let statuses = std::thread::scope(|scope| {
        let send = |(at, name)| {
            let (link, server): (&String, &Client) = (&links[at], &servers[1 - at]);
            scope.spawn(move || {
                server
                    .post(
                        &format!("/setup/{link}"),
                        &[("name", name), ("password", Server::PASSWORD)],
                    )
                    .status
            })
        };
        [(0, "ann"), (1, "bob")].map(send).map(|it| it.join().unwrap())
    });
    assert!(statuses == [303, 404] || statuses == [404, 303], "{statuses:?}");
    assert_eq!(site.sql("SELECT role FROM users"), ["admin"]);
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_schema_that_is_not_known_is_refused_and_stops_a_running_node() {
    let site = Site::start(&[], 0);
    let admin = site.admin();
    site.sql("INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), true, '', 0)");
    for words in [&["serve", "--listen", "127.0.0.1:0"][..], &["worker"], &["user", "add", "ann"]] {
        assert_says(command(&site.data(), words), 2, "was written by a newer version");
    }
    assert_says(command(&site.data(), &["doctor"]), 1, "was written by a newer version");
    admin.api_get("/me").expect(503);
    assert!(site.log().contains("upgrade this node"));

    site.sql("DELETE FROM _sqlx_migrations WHERE version = 9999; UPDATE _sqlx_migrations SET checksum = ''");
    assert_says(command(&site.data(), &["worker"]), 2, "does not know");
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_node_with_another_bucket_is_refused() {
    let site = Site::start(&[], 0);
    let mut worker = outjudge_on(&site.data(), &["worker", "--files", "s3://outjudge/elsewhere"]);
    assert_says(said_by(&mut worker), 2, "s3://outjudge/elsewhere is not where");
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn doctor_and_backup_make_no_tables() {
    let services = Services::fresh();
    let folder = folder_on(&services);
    let (data, file) = (folder.path().join("data"), folder.path().join("backup"));
    assert_says(command(&data, &["doctor"]), 1, "holds no outjudge database");
    assert_says(
        command(&data, &["backup", file.to_str().unwrap()]),
        2,
        "holds no outjudge database",
    );
    assert_eq!(sql(&data, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"), [""; 0]);
    services.remove();
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn no_secret_appears_in_a_log_or_a_message() {
    const PASSWORD: &str = "sesame-for-postgres";
    const WRONG: &str = "sesame-mistyped";
    let own = Services::fresh();
    let role = "DO $$ BEGIN CREATE ROLE guarded LOGIN; EXCEPTION WHEN duplicate_object THEN END $$";
    let grant = format!(
        "{role}; ALTER ROLE guarded PASSWORD '{PASSWORD}'; ALTER DATABASE {} OWNER TO guarded",
        own.name
    );
    psql(&own.database(), &grant).unwrap();
    let postgres = own.postgres.replace("outjudge@", &format!("guarded:{PASSWORD}@"));
    let site = Site::on(Services { postgres, ..own.clone() }, &["--log-level", "trace"], 1);
    add_pair(&site);
    let (data, database) = (site.data(), site.services.database());
    let mut said =
        site.admin().api_get("/dashboard").text() + &site.admin().api_get("/metrics").text();
    said += &(site.admin().page("/admin")
        + &command(&data, &["doctor"]).1
        + &command(&data, &["worker", "--help"]).1);
    assert!(said.contains(&own.name));

    let mistyped = database.replace(PASSWORD, WRONG);
    for (variable, value, words) in [
        ("OUTJUDGE_DATABASE", &*mistyped, "password authentication failed"),
        ("OUTJUDGE_DATABASE", &database.replace(PASSWORD, &format!("a/{WRONG}")), "must be like"),
        ("OUTJUDGE_DATABASE", &database.replace(PASSWORD, &format!("12#{WRONG}")), "must be like"),
        ("OUTJUDGE_DATABASE", &format!("{database}?pasword={WRONG}"), "only these parameters"),
        ("OUTJUDGE_DATABASE", &mistyped.replace("postgres://", "mysql://"), "must be like"),
        ("OUTJUDGE_FILES", &format!("s3://key:{WRONG}@outjudge/x"), "must be like"),
        ("AWS_ENDPOINT", &own.s3.replace("//", &format!("//key:{WRONG}@")), "must be like"),
        ("AWS_SECRET_ACCESS_KEY", WRONG, "the file store failed"),
        ("AWS_ACCESS_KEY_ID", WRONG, "the file store failed"),
        ("AWS_ACCESS_KEY_ID", &format!("{WRONG}\r"), "a line break"),
        ("AWS_SECRET_ACCESS_KEY", "", "needs the variable AWS_SECRET_ACCESS_KEY"),
        ("AWS_ALLOW_HTTP", "", "not encrypted"),
    ] {
        let outcome = said_by(outjudge_on(&data, &["worker"]).env(variable, value));
        said += &outcome.1;
        assert_says(outcome, 2, words);
    }
    eventually("a line of the log", || site.log().contains("request").then_some(()));
    said += &site.log();
    for secret in [PASSWORD, WRONG, crate::support::services::SECRET_KEY] {
        assert!(!said.contains(secret), "{secret}");
    }
}
