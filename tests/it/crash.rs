//! Nothing that was acknowledged is lost, however the server ends.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::faults::*;
use crate::support::{Form, Server, eventually, unzip, zip};

fn seeded() -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32])
}

#[test]
fn killed_again_and_again_under_load_the_server_keeps_every_acknowledged_submission() {
    let mut server = Server::with_flags(&["--submissions-per-minute", "0"]);
    add_pair(&server);
    let users = ["ada", "bob", "cy", "di"].map(|name| server.user(name));
    let (mut random, sent, mut acknowledged) = (seeded(), AtomicUsize::new(0), Vec::new());
    for _ in 0..12 {
        let enough = sent.load(Ordering::Relaxed) + random.random_range(8..40);
        thread::scope(|scope| {
            let load =
                users.each_ref().map(|user| scope.spawn(|| keep_submitting(user, &sent, || true)));
            while sent.load(Ordering::Relaxed) < enough && !load.iter().all(|it| it.is_finished()) {
                thread::sleep(Duration::from_millis(1));
            }
            thread::sleep(Duration::from_micros(random.random_range(0..10_000)));
            server.kill();
            acknowledged.extend(load.into_iter().flat_map(|user| user.join().unwrap()));
        });
        server.start_again();
    }

    assert!(acknowledged.len() > 100, "only {} were acknowledged", acknowledged.len());
    acknowledged.iter().for_each(|submission| submission.assert_kept(server.admin()));
    wait_for_empty_queue(&server);
    // Those whose reply was cut off are whole too.
    let unsettled = "SELECT id FROM submissions s WHERE verdict = 'judge_error'
                     OR (SELECT count(*) FROM judgings WHERE submission_id = s.id) <> 1";
    assert_eq!(sql(&server.data(), unsettled), [""; 0]);
    assert_sound(&server.data());
}

#[test]
fn a_preparation_that_is_killed_is_done_after_the_restart() {
    let mut server = Server::start();
    // Each needs converting, so that preparing it stores new files.
    let test =
        |n| [(format!("{n}.in"), format!("{n}\r\n")), (format!("{n}.ans"), format!("-{n}\r\n"))];
    let files: Vec<_> = (1..=600).flat_map(test).collect();
    let form =
        Form::files(&[("tests.zip", zip(&files))]).text("slug", "many").text("publish", "true");
    let (admin, mut random, mut interrupted) = (server.admin().clone(), seeded(), 0);
    admin.upload("/api/v1/problems", form).expect(201);
    for _ in 0..3 {
        let enough = random.random_range(1..100);
        eventually("some progress", || {
            let set = admin.api_get("/problems/many/test-sets/1").json(200);
            (set["prepared"].as_u64() >= Some(enough)).then_some(())
        });
        server.kill();
        interrupted +=
            sql(&server.data(), "SELECT status FROM test_sets WHERE status = 'preparing'").len();
        server.start_again();
    }

    assert!(interrupted > 0);
    assert_eq!(admin.api_get("/problems/many/test-sets/1?wait=120").json(200)["status"], "ready");
    let inputs = unzip(&admin.api_get("/problems/many/inputs.zip").expect(200).body);
    let expected: Vec<_> =
        (1..=600).map(|n| (format!("{n}.in"), format!("{n}\n").into_bytes())).collect();
    assert!(inputs == expected);
    let outputs: Vec<_> = (1..=600).map(|n| (format!("{n}.out"), format!("-{n}"))).collect();
    assert_eq!(admin.submit("/problems/many", &outputs)["verdict"], "accepted");
    assert_sound(&server.data());
}

#[test]
fn a_rejudge_that_is_killed_gives_each_submission_exactly_one_new_judging() {
    let mut server = Server::with_flags(&["--submissions-per-minute", "0"]);
    let test = |n| [(format!("{n}.in"), "same\n"), (format!("{n}.ans"), "YES\n")];
    let (admin, user) = (server.admin().clone(), server.user("ada"));
    admin.add_problem("case", &(1..=60).flat_map(test).collect::<Vec<_>>());
    for _ in 0..300 {
        enqueue(&user, "/problems/case", &[("1.out", "yes\n".into())]);
    }
    wait_for_empty_queue(&server);
    let lenient = Form::default().text("settings", r#"{"rule": {"ignore_case": true}}"#);
    admin.api_upload("/problems/case/test-sets", lenient.text("publish", "true")).expect(201);
    let rejudged = |server: &Server| {
        sql(&server.data(), "SELECT id FROM submissions WHERE verdict = 'accepted'").len()
    };
    let mut counts = vec![0];
    for _ in 0..3 {
        let before = counts[counts.len() - 1].min(299);
        eventually("some progress", || (rejudged(&server) > before).then_some(()));
        server.kill();
        counts.push(rejudged(&server));
        server.start_again();
    }

    assert!(counts[1] < 300, "no kill came in the middle: {counts:?}");
    wait_for_empty_queue(&server);
    let histories =
        "SELECT string_agg(verdict, ' ' ORDER BY id) FROM judgings GROUP BY submission_id";
    assert_eq!(sql(&server.data(), histories), ["wrong_answer accepted"; 300]);
    assert_eq!(user.api_get("/problems/case").json(200)["progress"]["solved"], true);
    assert_sound(&server.data());
}

#[cfg(unix)]
#[test]
fn a_stopping_server_finishes_uploads_under_way_and_leaves_one_database_file() {
    use rustix::process::{Pid, Signal, kill_process};

    let mut server = Server::alone(&[]);
    add_pair(&server);
    let (user, body) = (server.user("ada"), Form::files(&[("small.out", "42\n")]).into_bytes());
    let (idle, mut upload) = (Wire::connect(&server.url), Wire::admitted(&user, body.len()));
    kill_process(Pid::from_raw(server.pid() as i32).unwrap(), Signal::TERM).unwrap();
    assert_eq!(idle.rest(), "");
    upload.send(body);
    upload.assert_reply(201, "submitted_at");

    assert!(server.stop().success());
    assert!(!server.data().join("outjudge.db-wal").exists());
    server.start_again();
    wait_for_empty_queue(&server);
    assert_eq!(user.api_get("/submissions").json(200)["items"][0]["verdict"], "partial");
}
