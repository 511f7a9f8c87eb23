//! A problem with no stored tests, whose attempts have no timer.

use super::Browser;
use crate::problems::TERRY;
use crate::support::Server;

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn an_input_is_given_up_and_the_next_one_is_shown_case_by_case() {
    let server = Server::start();
    server.admin().add_problem("twice", TERRY);
    server.user("pupil");
    let browser = Browser::open(&server);
    browser.become_user("pupil");
    browser.resize(1280);
    browser.go("/problems/twice");
    browser.photograph("terry-problem");
    browser.press("Start an attempt");
    browser.see("This attempt has no timer");
    browser.evaluate("window.confirm = () => true, 0");
    browser.press("Give this input up");
    browser.see("Ended unanswered");
    browser.press("Start an attempt");
    browser.press("Paste it instead");
    browser.fill(&[("#text", "x\n14")]);
    browser.see_in(".pairing", "Case 1: invalid.");
    browser.resize(1280);
    browser.photograph("terry-attempt");
    browser.press("Submit");
    browser.see_in(".hint", "Case 2: right. <b>14</b>?");
    browser.photograph("terry-result");

    browser.become_user("admin");
    browser.go("/admin/problems/twice/test-sets/1");
    browser.see("Terry");
    browser.photograph("terry-set");
    for (page, name) in [("/admin/problems/twice", "untimed"), ("/admin/problems", "headers")] {
        browser.go(page);
        browser.resize(1280);
        browser.photograph(name);
    }
}
