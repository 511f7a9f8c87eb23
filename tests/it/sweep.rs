//! Files that nothing refers to go, and all others stay.

use std::fs;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use serde_json::json;

use crate::support::faults::*;
use crate::support::{Form, Server, eventually, in_seconds, zip};

/// A purge starts a sweep at once.
fn purge_and_sweep(server: &Server, user: &str) -> u64 {
    let sweeps = || server.log().matches("swept away").count();
    let (before, path) = (sweeps(), format!("/users/{user}/purge"));
    let purged = server.admin().api_post(&path, json!({"before": in_seconds(60)})).json(200);
    eventually("a sweep", || (sweeps() > before).then_some(()));
    purged["submissions"].as_u64().unwrap()
}

#[test]
fn a_sweep_takes_purged_and_stray_files_and_keeps_all_that_is_referred_to() {
    let server = Server::start();
    let (admin, ada, bob, data) =
        (server.admin(), server.user("ada"), server.user("bob"), server.data());
    add_pair(&server);
    let send = |user: &crate::support::Client, small: &str, big: &str, source: &str| {
        let form =
            Form::files(&[("small.out", small), ("large.out", big)]).file("source", "a.py", source);
        user.api_upload("/problems/pair/submissions", form).json(201)
    };
    let gone = ["only ada", &large("a"), "ada's source", &large("s")];
    let purged = send(&ada, gone[0], gone[1], gone[2]);
    // In a bucket, no object is written without its row.
    if data.join("files").exists() {
        fs::write(stored_path(&data, gone[3]), gone[3]).unwrap();
    }
    send(&ada, "shared", &large("b"), "shared source");
    send(&bob, "shared", &large("b"), "shared source");

    admin
        .api_upload("/problems/pair/attachments", Form::files(&[("a.txt", "attached")]))
        .expect(200);
    let unpublished = zip(&[
        ("problem.yaml", "name: Next\n"),
        ("attachments/b.txt", "attached later"),
        ("data/secret/1.in", "next input\n"),
        ("data/secret/1.ans", "next answer\n"),
    ]);
    admin
        .api_upload("/problems/pair/test-sets", Form::files(&[("next.zip", unpublished)]))
        .expect(201);
    let attempt = ada.api_post("/problems/integer-game/attempts", json!({})).json(201);
    let personal = ada.get(attempt["input_url"].as_str().unwrap()).expect(200).text();
    admin.api_post("/contests", running_contest("cup", "pair")).expect(201);
    ada.submit("/contests/cup/problems/pair", &[("small.out", "in a running contest")]);

    assert_eq!(purge_and_sweep(&server, "ada"), 2);
    for file in gone {
        assert!(!is_stored(&data, file), "{file:.20} is still there");
    }
    let solved =
        String::from_utf8(crate::support::solve("integer-game", personal.as_bytes())).unwrap();
    let kept = [
        "shared",
        &large("b"),
        "shared source",
        "in a running contest",
        "s\n",
        "42\n",
        &large("7"),
    ];
    let more = ["attached", "attached later", "next input\n", "next answer\n", &personal, &solved];
    for file in kept.iter().chain(&more) {
        assert!(is_stored(&data, file), "{file:.20} has gone");
    }
    let after = ada.api_get(&format!("/submissions/{}", purged["id"].as_str().unwrap())).json(200);
    assert_eq!((&after["verdict"], &after["downloadable"]), (&purged["verdict"], &false.into()));
    assert_sound(&data);
}

#[test]
fn sweeps_take_nothing_from_uploads_under_way() {
    let server = Server::with_flags(&["--submissions-per-minute", "0"]);
    add_pair(&server);
    let users = ["ada", "bob"].map(|name| server.user(name));
    let (sent, go_on) = (AtomicUsize::new(0), AtomicBool::new(true));
    let within_bounds = || go_on.load(Ordering::Relaxed) && sent.load(Ordering::Relaxed) < 400;
    let acknowledged = thread::scope(|scope| {
        let load = users
            .each_ref()
            .map(|user| scope.spawn(|| keep_submitting(user, &sent, within_bounds)));
        (0..25).for_each(|_| assert_eq!(purge_and_sweep(&server, "admin"), 0));
        go_on.store(false, Ordering::Relaxed);
        load.map(|user| user.join().unwrap())
    });
    assert!(acknowledged.iter().all(|own| !own.is_empty()));
    acknowledged.iter().flatten().for_each(|submission| submission.assert_kept(server.admin()));
}
