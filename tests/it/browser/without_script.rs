use serde_json::json;

use super::{Browser, write_files};
use crate::support::Server;

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn files_are_checked_and_outputs_judged_without_javascript() {
    let server = Server::start();
    server.admin().add_problem(
        "echo",
        &[("1.in", "a\n"), ("1.ans", "one\n"), ("2.in", "b\n"), ("2.ans", "two\n")],
    );
    let browser = Browser::open(&server);
    browser.devtools("Emulation.setScriptExecutionDisabled", json!({"value": true}));
    browser.go("/problems/echo");
    browser.press("Register");
    browser.fill(&[("#name", "Admin"), ("#password", Server::PASSWORD)]);
    browser.press("Register");
    browser.see_in("[data-field=name] .faults", "is taken");
    assert_eq!(browser.evaluate("document.querySelector('#name').value"), "Admin");
    browser.photograph("no-script-register");
    browser.fill(&[("#name", "pupil"), ("#password", Server::PASSWORD)]);
    browser.press("Register");

    let files = write_files(browser.folder.path(), &[("output1.txt", "one"), ("notes.md", "hm")]);
    browser.choose_files("#file", &files);
    browser.press("Check the names first");
    browser.see_in(".pairing", "output1.txt → test 1");
    browser.see("add these again: output1.txt, notes.md");
    browser.photograph("no-script-pairing");
    browser.choose_files("#file", &files);
    browser.press("Submit");
    browser.see_in("#verdict", "1 test right");

    browser.press("Back to the problem");
    browser.press("Paste one output");
    browser.fill(&[("#text", "two")]);
    browser.press("Submit");
    browser.see_in("#verdict", "1 test right");
    assert!(browser.path().starts_with("/submissions/"));
    browser.back();
    browser.see("Submit your outputs");
    assert_eq!(browser.value("#text"), "", "what was sent is not there to be sent again");
    browser.go("/");
    browser.see("Solved");
}
