//! Part marks without a checker.

use serde_json::json;

use super::*;

const CASES: &str = "Case #1: YES\nCase #2: NO\nCase #3:\n1 2\n3 4\nCase #4: NO\n";

fn with_marks(kind: &str, answer: &str) -> Form {
    archive(&[("1.in", "4\n"), ("1.ans", answer)]).text("part_marks", kind)
}

#[test]
fn cases_and_lines_earn_their_share_however_the_file_was_saved() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    for (kind, output, expected) in [
        ("cases", "Case #1: YES\r\nCase #3:\r\n1 2\r\n3 4\r\nCase #4: NO", "partial 75.0"),
        ("lines", "Case #1: YES\r\nCase #2: no\r\nCase #3:\r\n1  2", "partial 50.0"),
    ] {
        let set = create(admin, kind, with_marks(kind, CASES)).json(201);
        assert_mentions(&set["warnings"], &["uess", "half"]);
        let venue = format!("/problems/{kind}");
        assert_eq!(result(&user.submit(&venue, &[("1.out", utf16(output))])), expected);
        assert_eq!(result(&user.submit(&venue, &[("1.out", "junk")])), "wrong_answer 0.0");
        assert_eq!(result(&user.submit(&venue, &[("1.out", CASES)])), "accepted 100.0");
        export::assert_round_trip(admin, kind);
        assert_eq!(admin.api_get(&format!("{venue}-copy")).json(200)["part_marks"], kind);
    }
}

#[test]
fn part_marks_tell_no_more_than_the_feedback_level_and_a_change_rejudges() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    create(admin, "quiz", with_marks("none", CASES)).expect(201);
    admin.api_post("/problems/quiz/settings", json!({"feedback": "verdict"})).expect(200);
    let sent = user.submit("/problems/quiz", &[("1.out", CASES.replacen("NO", "YES", 1))]);
    assert_eq!(result(&sent), "wrong_answer 0.0");
    publish_new(admin, "quiz", settings(json!({"part_marks": "cases"})));
    let now = rejudged(&user, &sent, 2);
    assert_eq!(result(&now), "partial 75.0");
    assert!(["line", "hint", "expected"].iter().all(|it| now["tests"][0][it].is_null()), "{now}");
}

#[test]
fn an_answer_without_cases_fails_a_set_that_is_marked_by_them() {
    let server = server();
    let set = create(server.admin(), "quiz", with_marks("cases", "1\n2\n")).json(201);
    assert_mentions(&set["errors"], &["Case k:"]);
    assert_eq!(set["live"], false);
}

#[test]
fn an_output_with_part_marks_is_a_rejection_under_icpc_scoring() {
    let round = crate::contests::Round::without_contest(&[]);
    create(round.admin(), "quiz", with_marks("lines", "1\n2\n")).expect(201);
    round.create("cup", json!({"problems": ["quiz"]})).expect(201);
    let user = round.user("pupil");
    for output in ["1\n9\n", "1\n2\n"] {
        user.submit("/contests/cup/problems/quiz", &[("1.out", output)]);
    }
    assert_eq!(crate::contests::cell(&user, "pupil", "tries rejections"), json!([2, 1]));
}
