//! Who may open a data folder, and what `doctor` says of it.

use std::fs;

use tempfile::TempDir;

use crate::support::faults::*;
use crate::support::{Server, outjudge, run};

const SERVE: [&str; 3] = ["serve", "--listen", "127.0.0.1:0"];

/// A data folder with one user, that no server has used.
fn small_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    assert_says(command(folder.path(), &["user", "add", "ada"]), 0, "Added");
    folder
}

#[test]
fn a_second_server_is_refused_and_disturbs_nothing() {
    let server = Server::on_sqlite(&[]);
    let in_flight = server.data().join("scratch/upload");
    fs::write(&in_flight, "half").unwrap();
    assert_says(command(&server.data(), &SERVE), 2, "another outjudge server is already using");
    assert!(in_flight.exists());
    server.anonymous().get("/healthz").expect(200);
}

#[test]
fn a_database_from_a_newer_version_is_refused() {
    let folder = small_folder();
    let (data, file) = (folder.path(), folder.path().join("backup"));
    sql(data, "INSERT INTO _sqlx_migrations VALUES (9999, 'future', '2100-01-01', true, x'00', 0)");
    for (words, status) in [
        (&SERVE[..], 2),
        (&["token", "create", "ada"], 2),
        (&["backup", file.to_str().unwrap()], 2),
        (&["doctor"], 1),
    ] {
        assert_says(command(data, words), status, "written by a newer version of outjudge");
    }
}

#[cfg(unix)]
#[test]
fn the_database_is_private_in_a_folder_that_is_not() {
    use std::os::unix::fs::PermissionsExt;
    let folder = small_folder();
    let database = fs::metadata(folder.path().join("outjudge.db")).unwrap();
    assert_eq!(database.permissions().mode() & 0o777, 0o600);
}

#[test]
fn doctor_reports_a_missing_folder_and_does_not_create_it() {
    let parent = TempDir::new().unwrap();
    assert_says(command(&parent.path().join("data"), &["doctor"]), 1, "data does not exist");
    assert_says(command(parent.path(), &["doctor"]), 1, "holds no outjudge database");
    assert_says(command(parent.path(), &["doctor"]), 1, "confinement: ");
    assert_eq!(names_in(parent.path()), [""; 0]);
}

#[test]
fn doctor_does_not_count_a_missing_compiler_as_a_fault() {
    let folder = small_folder();
    let examined =
        run(outjudge().env("PATH", "").args(["doctor", "--data"]).arg(folder.path()), "");
    let said = String::from_utf8(examined.stdout).unwrap();
    assert!(examined.status.success(), "{said}");
    assert!(said.contains("note   rustc: no Rust compiler") && said.contains("note   g++: no C++"));
}

#[test]
fn doctor_and_backup_find_a_damaged_database() {
    let folder = small_folder();
    let (data, file) = (folder.path(), folder.path().join("backup"));
    sql(
        data,
        "PRAGMA foreign_keys = OFF; INSERT INTO classes (name) VALUES ('lost'); INSERT INTO memberships VALUES (99, 'lost', NULL)",
    );
    let fault = "a row of memberships refers to a missing row of users";
    assert_says(command(data, &["doctor"]), 1, fault);
    assert_says(command(data, &["backup", file.to_str().unwrap()]), 2, fault);

    let mut bytes = fs::read(data.join("outjudge.db")).unwrap();
    for spoilt in [bytes.len() / 2, 0] {
        bytes[spoilt..].fill(0x55);
        fs::write(data.join("outjudge.db"), &bytes).unwrap();
        assert_says(command(data, &["doctor"]), 1, "FAULT  database");
        assert_says(command(data, &["backup", file.to_str().unwrap()]), 2, "database");
    }
    assert!(!file.exists());
}

#[test]
fn a_lost_database_beside_stored_files_is_refused_and_nothing_is_swept() {
    let mut server = Server::on_sqlite(&[]);
    add_pair(&server);
    server.kill();
    let data = server.data();
    let stored = names_in(&data.join("files"));
    fs::write(data.join("outjudge.db"), "").unwrap();
    for removed in ["", "outjudge.db-wal", "outjudge.db"] {
        drop(fs::remove_file(data.join(removed)));
        // The second time must be as the first.
        for words in [&SERVE[..], &["user", "add", "ada"], &SERVE] {
            assert_says(command(&data, words), 2, "is empty or missing, but the folder still");
        }
    }
    assert!(!stored.is_empty() && names_in(&data.join("files")) == stored);
}

#[test]
fn flags_for_several_machines_are_refused_unless_they_can_work() {
    let folder = TempDir::new().unwrap();
    let (data, database) = (folder.path().join("data"), "postgres://ann:sesame@127.0.0.1:1/judge");
    let needed =
        if cfg!(feature = "cluster") { "need both --database" } else { "feature `cluster`" };
    for words in [
        &["serve"][..],
        &["worker"],
        &["user", "add", "ann"],
        &["token", "create", "ann"],
        &["backup", "b"],
        &["restore", "b"],
        &["doctor"],
    ] {
        for flag in [["--database", database], ["--files", "s3://bucket"]] {
            assert_says(command(&data, &[words, &flag].concat()), 2, needed);
        }
    }
    assert_says(command(&data, &["worker"]), 2, needed);
    assert_says(command(&data, &["serve", "--workers", "0"]), 2, "would judge nothing");
    assert!(!data.exists());
}
