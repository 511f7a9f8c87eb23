//! Publishing, rejudging, going back, and the record of it all.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::*;

/// Test `10` gets the answer `1011`.
fn corrected() -> Form {
    archive(&[&SUMS[..5], &[("10.out", "1011\n")]].concat())
}

#[test]
fn publishing_is_previewed_rejudged_explained_and_undone() {
    let server = server();
    let (admin, early, late) = (server.admin(), server.user("early"), server.user("late"));
    admin.add_problem("sums", SUMS);
    let was_right = early.submit("/problems/sums", RIGHT);
    let was_wrong = late.submit("/problems/sums", &[RIGHT[0], RIGHT[1], ("10.out", "1011")]);
    admin.submit("/problems/sums", &RIGHT[..1]);
    let solved =
        |user: &Client| user.api_get("/problems/sums").json(200)["progress"]["solved"] == true;

    let form = corrected().text("reason", "An answer was wrong").text("title", "Mended");
    upload_set(admin, "sums", form).expect(201);
    let impact = admin.api_get("/problems/sums/test-sets/2/impact?wait=120").json(200);
    assert_eq!((&impact["checked"], &impact["users"]), (&json!(3), &json!(["early", "late"])));
    assert_eq!(column(&impact["changes"], "new_verdict"), ["wrong_answer", "accepted"]);
    assert_eq!(column(&impact["changes"], "new_score"), ["66.67", "100.0"]);
    assert_eq!(early.api_get(&path_of(&was_right)).json(200), was_right);
    assert_eq!(early.api_get("/problems/sums").json(200)["title"], "sums");

    publish(&early, "sums", 2).expect(403);
    publish(admin, "sums", 2).expect(200);
    assert_eq!(result(&rejudged(&early, &was_right, 2)), "wrong_answer 66.67");
    assert_eq!(result(&rejudged(&late, &was_wrong, 2)), "accepted 100.0");
    assert_eq!([solved(&early), solved(&late)], [false, true]);
    assert_eq!(early.api_get("/problems/sums").json(200)["title"], "Mended");

    publish(admin, "sums", 1).expect(200);
    rejudged(&early, &was_right, 1);
    rejudged(&late, &was_wrong, 1);
    assert_eq!([solved(&early), solved(&late)], [true, false]);
    let judgings = &early.api_get(&format!("{}/judgings", path_of(&was_right))).json(200)["items"];
    assert_eq!(column(judgings, "verdict"), ["accepted", "wrong_answer", "accepted"]);
    assert_eq!(
        column(judgings, "reason"),
        ["", "An answer was wrong", "An admin went back to test set 1."]
    );
    assert_eq!(judgings[1]["changes"], json!(["answers corrected: 1"]));

    admin.api_post("/problems/sums/settings", json!({"statement": "Add."})).expect(200);
    early.api_get("/audit").expect(403);
    let log = admin.api_get("/audit?limit=200").json(200);
    let own = log["items"].as_array().unwrap().iter().rev().filter(|line| line["user"] == "admin");
    let own: Value =
        own.map(|it| format!("{}: {}", text(&it["action"]), text(&it["detail"]))).collect();
    assert_lists(
        &own,
        &[
            &["upload test set: sums, version 1"],
            &["publish test set: sums, version 1"],
            &["upload test set: sums, version 2"],
            &["publish test set: sums, version 2"],
            &["publish test set: sums, version 1"],
            &["change problem: sums", "statement"],
        ],
    );
}

#[test]
fn outputs_follow_their_inputs_into_a_new_set() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    admin.add_problem("sums", SUMS);
    let submission = user.submit("/problems/sums", RIGHT);
    // Test 1 takes test 2's input, test 2 repeats it, and test 10 gets a new one.
    let moved =
        [("1.in", SUMS[2].1), ("1.out", "222"), SUMS[2], SUMS[3], ("10.in", "7"), ("10.out", "7")];
    publish_new(admin, "sums", archive(&moved));
    let judged = rejudged(&user, &submission, 2);
    assert_eq!(column(&judged["tests"], "verdict"), ["accepted", "accepted", "missing"]);
    let output = |test| user.api_get(&format!("{}/outputs/{test}", path_of(&judged))).text();
    assert_eq!([output(1), output(2), output(10)], ["222\n", "222\n", "1010\n"]);
}

#[test]
fn submissions_that_race_publications_all_end_on_the_live_set() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    admin.add_problem("sums", SUMS);
    upload_set(admin, "sums", corrected()).expect(201);
    let publishing = AtomicBool::new(true);
    let send = || {
        let mut sent = Vec::new();
        while sent.is_empty() || publishing.load(Ordering::Relaxed) && sent.len() < 60 {
            let form = Form::files(RIGHT).text("test_set", "1");
            sent.push(user.upload("/api/v1/problems/sums/submissions", form).json(201));
        }
        sent
    };
    let sent = std::thread::scope(|scope| {
        let senders = [(); 3].map(|()| scope.spawn(send));
        for round in 0..21 {
            publish(admin, "sums", 2 - round % 2).expect(200);
        }
        publishing.store(false, Ordering::Relaxed);
        senders.map(|sender| sender.join().unwrap()).concat()
    });
    for submission in &sent {
        assert_eq!(result(&rejudged(&user, submission, 2)), "wrong_answer 66.67");
    }
    let history = user.api_get("/submissions?limit=200").json(200);
    assert_eq!(column(&history["items"], "test_set"), vec!["2"; sent.len()]);
    assert_eq!(user.api_get("/problems/sums").json(200)["progress"]["score"], 66.67);
}
