//! A form sends what it shows, and the result says what it counts for.

use serde_json::{Value, json};

use super::{Browser, write_files};
use crate::support::{Form, Server, eventually, solve};

const TESTS: [(&str, &str); 6] = [
    ("1.in", "a\n"),
    ("1.ans", "A\n"),
    ("2.in", "b\n"),
    ("2.ans", "B\n"),
    ("3.in", "c\n"),
    ("3.ans", "C\n"),
];

fn choose(browser: &Browser, files: &[(&str, &[u8])]) {
    browser.choose_files("#file", &write_files(&browser.folder.path().join("work"), files));
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn outputs_can_be_removed_are_sent_once_and_are_refused_for_an_old_input() {
    let server = Server::start();
    let (admin, _, browser) = (server.admin(), server.user("pupil"), Browser::open(&server));
    admin.add_problem("quiz", &TESTS);
    browser.become_user("pupil");
    browser.go("/problems/quiz");
    browser.press("Download all as a zip");
    browser.downloaded("quiz-inputs.zip");

    choose(&browser, &[("2.out", b"B"), ("3.out", b"wrong")]);
    browser.press("Paste one output");
    browser.fill(&[("#text", "A")]);
    browser.press("Paste one output");
    browser.see_in(".chosen", "the pasted text, for test 1");
    browser.click("[aria-label='Remove 3.out']");
    browser.see_in(".pairing", "No output for: 3");
    browser.resize(1280);
    browser.photograph("chosen");
    browser.press("Submit");
    browser.see_in("#verdict", "2 tests right");
    browser.see_in("#standing", "66.67 of 100");
    browser.see_in("#unsolved", "Not right yet: 3.");
    browser.back();
    browser.see_in(".grid .accepted", "1");
    assert_eq!(browser.evaluate("[file.files.length, text.value]"), json!([0, ""]));

    let replaced = Form::files(&[("3.in", "d\n"), ("3.ans", "D\n")]).text("tests", "merge");
    admin.api_upload("/problems/quiz/test-sets", replaced.text("publish", "true")).expect(201);
    for is_fresh in [false, true] {
        if is_fresh {
            browser.go("/problems/quiz");
            browser.see_in("#allowance", "test 3 has been replaced");
            assert_eq!(browser.value("#text_test"), "3");
        }
        choose(&browser, &[("3.out", b"C")]);
        browser.see_in(".pairing .faults", "Download the inputs again");
        browser.press("Submit");
        browser.see_in(".outcome .faults", "Download the inputs again");
        assert_eq!(browser.texts(".faults").len(), 1);
        assert_eq!(browser.evaluate("document.activeElement.className"), "faults");
    }
    browser.see_in("#news", "the input of test 3 has been replaced");
    browser.photograph("replaced");
    browser.press("Download all as a zip");
    browser.downloaded("quiz-inputs.zip");
    eventually("the refusal to go", || browser.texts(".faults").is_empty().then_some(()));
    choose(&browser, &[("3.out", b"D")]);
    browser.press("Submit");
    browser.see_in("#standing", "Solved");
    assert_eq!(browser.texts("#unsolved"), [""; 0]);
    browser.photograph("completed");
    browser.go("/submissions");
    assert_eq!(browser.texts("td.tests"), ["3", "1, 2"]);
    assert_eq!(browser.console_errors(), [] as [Value; 0]);
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn an_attempt_takes_one_output_under_any_name() {
    let server = Server::start();
    let (_, browser) = (server.user("pupil"), Browser::open(&server));
    browser.become_user("pupil");
    browser.go("/problems/integer-game");
    browser.press("Start an attempt");
    browser.press("Download attempt.in");
    let input = browser.downloaded("attempt.in");
    let output = solve("integer-game", &input);

    choose(
        &browser,
        &[("result.txt", String::from_utf8_lossy(&input).replace('\n', "\r\n").as_bytes())],
    );
    browser.see_in(".pairing .faults code", "result.txt");
    browser.see_in(".pairing .faults", "holds the input");
    for name in ["attempt.in.txt", "sample.out"] {
        choose(&browser, &[(name, b"wrong")]);
        browser.see_in(".pairing .note", &format!("{name} was read as UTF-8"));
    }
    browser.press("Paste it instead");
    browser.set("#text", str::from_utf8(&output).unwrap());
    browser.press("Submit");
    browser.see_in(".outcome .faults", "Remove one of them; nothing was spent");
    browser.click("[aria-label='Remove sample.out']");
    browser.press("Submit");
    browser.see_in("#standing", "Solved");

    browser.press("Back to the problem");
    browser.see("An attempt has solved this problem");
    browser.see_in("#attempts .rows", "Accepted");
    assert!(!browser.text("#solve").contains("Your best outputs"));
    browser.resize(1280);
    browser.photograph("solved-by-attempt");
}
