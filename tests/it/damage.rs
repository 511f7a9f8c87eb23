//! A damaged or missing stored file is reported, and is never the user's mistake.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::faults::*;
use crate::support::{Client, Form, Server};

#[derive(Clone, Copy, Debug)]
enum Harm {
    Changed,
    Cut,
    Deleted,
}

fn harm(data: &Path, text: &str, harm: Harm) {
    let row = format!("WHERE hash = '{}'", sha256(text));
    let left = match harm {
        Harm::Changed => Some(format!("#{}", &text[1..])),
        Harm::Cut => Some(text[..text.len() / 2].into()),
        Harm::Deleted => None,
    };
    match (text.len() > 64 << 10, left) {
        (true, left) => replace_large(data, text, left.as_deref().map(str::as_bytes)),
        (false, Some(left)) => {
            let kind = either(data, "BLOB", "BYTEA");
            sql(data, &format!("UPDATE files SET bytes = CAST('{left}' AS {kind}) {row}"));
        }
        (false, None) => drop(sql(data, &format!("DELETE FROM files {row}"))),
    }
}

/// Each harm to a row and to a file on disk: a test's name, its answer, and the harm.
fn cases() -> Vec<(String, String, Harm)> {
    let harms = [Harm::Changed, Harm::Cut, Harm::Deleted].into_iter().enumerate();
    let both = |(n, harm): (usize, Harm)| {
        [
            (format!("row{n}"), format!("answer {n}\n"), harm),
            (format!("disk{n}"), large(&n.to_string()), harm),
        ]
    };
    harms.flat_map(both).collect()
}

fn server_with_cases() -> Server {
    let test = |(name, answer, _): (String, String, Harm)| {
        [(format!("{name}.in"), format!("{name}\n")), (format!("{name}.ans"), answer)]
    };
    let server = Server::start();
    server.admin().add_problem("frail", &cases().into_iter().flat_map(test).collect::<Vec<_>>());
    server
}

fn path_of(submission: &Value) -> String {
    format!("/submissions/{}", submission["id"].as_str().unwrap())
}

/// Whether the download fails, with an error or by breaking off.
fn fails(user: &Client, path: &str) -> bool {
    let reply = user.try_send("GET", &format!("/api/v1{path}"), "", &[]);
    reply.map_or(true, |reply| reply.status == 500)
}

#[test]
fn a_bad_answer_gives_a_judge_error_that_can_be_retried_once_it_is_mended() {
    let server = server_with_cases();
    let (user, admin, data) = (server.user("ada"), server.admin(), server.data());
    for (test, answer, how) in cases() {
        harm(&data, &answer, how);
        let sent = user.submit("/problems/frail", &[(format!("{test}.out"), format!(" {answer}"))]);
        assert_eq!(sent["verdict"], "judge_error", "{test} {how:?}");
        let cause = format!("the stored file {} is", sha256(&answer));
        assert!(admin.api_get(&path_of(&sent)).text().contains(&cause));
        assert!(!sent.to_string().contains(&cause) && server.log().contains(&cause));
        let owner = format!("it is the answer of test {test} of frail, test set 1");
        assert_says(command(&data, &["doctor"]), 1, &owner);
    }

    // Storing the same bytes again mends a file.
    let answers: Vec<_> =
        cases().into_iter().map(|(test, answer, _)| (format!("{test}.out"), answer)).collect();
    assert_eq!(admin.submit("/problems/frail", &answers)["verdict"], "accepted");
    assert_eq!(admin.api_post("/judge-errors/retry", json!({})).json(200)["submissions"], 6);
    wait_for_empty_queue(&server);
    assert_eq!(user.api_get("/problems/frail").json(200)["progress"]["solved"], true);
    assert_sound(&data);
}

#[test]
fn a_bad_output_is_neither_handed_out_nor_rejudged_as_wrong() {
    let server = server_with_cases();
    let (user, data, mut paths) = (server.user("ada"), server.data(), Vec::new());
    for (test, answer, how) in cases() {
        let output = format!(" {answer}");
        let sent = user.submit("/problems/frail", &[(format!("{test}.out"), &output)]);
        let path = path_of(&sent);
        assert!(!fails(&user, &format!("{path}/outputs/{test}")));
        harm(&data, &output, how);
        assert!(fails(&user, &format!("{path}/outputs/{test}")), "{test} {how:?}");
        assert!(fails(&user, &format!("{path}/outputs.zip")), "{test} {how:?}");
        let owner = format!(
            "the output for test {test} of submission {} by ada",
            sent["id"].as_str().unwrap()
        );
        assert_says(command(&data, &["doctor"]), 1, &owner);
        paths.push(path);
    }

    let new_rule = Form::default().text("settings", r#"{"rule": {"mode": "tokens"}}"#);
    server
        .admin()
        .api_upload("/problems/frail/test-sets", new_rule.text("publish", "true"))
        .expect(201);
    wait_for_empty_queue(&server);
    for path in paths {
        assert_eq!(user.api_get(&path).json(200)["verdict"], "judge_error");
    }
}

#[test]
fn a_bad_input_is_neither_handed_out_nor_built_upon() {
    let (server, input) = (Server::start(), large("5"));
    let admin = server.admin();
    admin.add_problem("frail", &[("1.in", &*input), ("1.ans", "1\n")]);
    harm(&server.data(), &input, Harm::Changed);

    assert!(fails(admin, "/problems/frail/inputs/1") && fails(admin, "/problems/frail/inputs.zip"));
    let set = admin
        .api_upload("/problems/frail/test-sets", Form::default().text("reason", "again"))
        .json(201);
    assert_eq!(set["status"], "failed");
    assert!(set["errors"][0].as_str().unwrap().contains("is damaged"), "{set}");
}

#[cfg(unix)]
#[test]
fn a_job_that_keeps_failing_ends_as_a_judge_error_and_blocks_nobody() {
    let server = Server::on_sqlite(&[]);
    add_pair(&server);
    let (user, answer) = (server.user("ada"), stored_path(&server.data(), large("7")));
    // A link to itself is neither there nor missing: every read of it fails.
    fs::remove_file(&answer).unwrap();
    std::os::unix::fs::symlink(&answer, &answer).unwrap();

    let doomed = enqueue(&user, "/problems/pair", &[("large.out", large("8"))]);
    let behind = user.submit("/problems/pair", &[("small.out", large("9"))]);
    assert_eq!(behind["verdict"], "wrong_answer");
    let doomed = user.api_get(&format!("/submissions/{doomed}?wait=120")).json(200);
    assert_eq!(doomed["verdict"], "judge_error");
    let order = sql(&server.data(), "SELECT verdict FROM judgings ORDER BY id");
    assert_eq!(order, ["wrong_answer", "judge_error"]);
    assert_eq!(server.log().matches("a job failed").count(), 3);
    wait_for_empty_queue(&server);
}
