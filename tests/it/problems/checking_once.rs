//! A checker is not asked the same thing twice.

use serde_json::json;

use super::*;
use crate::support::faults::{large, replace_large, sql};

/// It gives 10 points, and tells each run from the others. It crashes on "crash".
const TELLTALE: &str = r#"fn main() {
    let args: Vec<String> = std::env::args().collect();
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    let run = format!("{:?}", std::time::SystemTime::now());
    assert!(!output.contains("crash"), "{run}");
    std::fs::write(format!("{}/teammessage.txt", args[3]), run).unwrap();
    let answer = std::fs::read_to_string(&args[2]).unwrap();
    if output.trim() == format!("about {}", answer.trim()) {
        std::fs::write(format!("{}/score.txt", args[3]), "10").unwrap();
    } else if output != answer {
        std::process::exit(43);
    }
    std::process::exit(42);
}"#;

fn with_checker(files: Files, source: &str) -> Form {
    archive(files).file("checker", "checker.rs", source).text("checker_protocol", "icpc")
}

fn runs(submission: &Value) -> Vec<String> {
    column(&submission["tests"], "hint")
}

#[test]
fn an_output_is_checked_again_only_when_the_checker_would_be_given_something_else() {
    let mut server = server();
    assert_eq!(
        create(server.admin(), "sums", with_checker(SUMS, TELLTALE)).json(201)["live"],
        true
    );
    let (ada, bo) = (server.user("ada"), server.user("bo"));
    let outputs = [("1.out", "111\n"), ("2.out", "111\n"), ("10.out", "about 1010\n")];
    let first = ada.submit("/problems/sums", &outputs);
    assert_eq!(column(&first["tests"], "verdict"), ["accepted", "wrong_answer", "partial"]);
    server.kill();
    server.start_again();
    let again = bo.submit("/problems/sums", &outputs);
    assert_eq!((runs(&again), result(&again)), (runs(&first), result(&first)));

    // With a fourth test each is worth 25, and the 10 points stay 10. The second answer changes.
    let changes = [("2.out", "111\n"), ("4.in", "4 0\n"), ("4.out", "4\n")];
    publish_new(server.admin(), "sums", archive(&changes).text("tests", "merge"));
    let second = rejudged(&ada, &first, 2);
    assert_eq!(result(&second), "partial 60.0");
    let (before, after) = (runs(&first), runs(&second));
    assert_eq!([0, 1].map(|test| before[test] == after[test]), [true, false]);
    assert!(after.contains(&before[2]));

    let edited = Form::default().file("checker", "checker.rs", format!("{TELLTALE}\n"));
    publish_new(server.admin(), "sums", edited);
    assert!(!runs(&rejudged(&ada, &first, 3)).contains(&before[0]));
}

#[test]
fn a_checkers_failure_is_not_remembered_and_its_words_go_with_the_output() {
    let server = server();
    let (admin, ada) = (server.admin(), server.user("ada"));
    create(admin, "sums", with_checker(SUMS, TELLTALE)).expect(201);
    let note = || {
        let sent = ada.submit("/problems/sums", &[("1.out", "crash")]);
        assert_eq!(sent["verdict"], "judge_error");
        admin.api_get(&path_of(&sent)).json(200)["tests"][0].to_string()
    };
    assert_ne!(note(), note());

    ada.submit("/problems/sums", &[("1.out", "private words")]);
    let kept = || sql(&server.data(), "SELECT output FROM checks");
    assert_eq!(kept().len(), 1);
    admin
        .api_post("/users/ada/purge", json!({"before": crate::support::in_seconds(5)}))
        .expect(200);
    eventually("the sweep", || kept().is_empty().then_some(()));
}

#[test]
fn what_a_checker_accepts_against_a_damaged_answer_is_not_believed_or_kept() {
    let server = server();
    let (answer, wrong) = (large("right"), large("wrong"));
    let files = [("1.in", "1\n"), ("1.ans", &*answer)];
    create(server.admin(), "long", with_checker(&files, TELLTALE)).expect(201);
    let ada = server.user("ada");
    replace_large(&server.data(), &answer, Some(wrong.as_bytes()));
    assert_eq!(ada.submit("/problems/long", &[("1.out", &wrong)])["verdict"], "judge_error");
    replace_large(&server.data(), &answer, Some(answer.as_bytes()));
    assert_eq!(ada.submit("/problems/long", &[("1.out", &wrong)])["verdict"], "wrong_answer");
}
