//! News reaches a page that is open, whichever it is.

use serde_json::{Value, json};

use super::Browser;
use crate::support::faults::running_contest;
use crate::support::{Server, eventually, in_seconds};

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn messages_and_extra_time_arrive_without_a_reload() {
    let server = Server::start();
    let (admin, pupil, browser) = (server.admin(), server.user("pupil"), Browser::open(&server));
    admin.add_problem("quiz", &[("1.in", "1\n"), ("1.ans", "2\n")]);
    let mut rules = running_contest("cup", "quiz");
    rules["ends_at"] = json!(in_seconds(-1));
    admin.api_post("/contests", rules).expect(201);
    let question =
        pupil.api_post("/contests/cup/questions", json!({"question": "Can n be 0?"})).json(201);
    browser.become_user("pupil");
    browser.go("/contests/cup/problems/quiz");
    browser.see("Your time is up");
    browser.press("Paste one output");
    browser.fill(&[("#text", "half typed")]);

    let reply = format!("/contests/cup/questions/{}/reply", question["id"]);
    admin.api_post(&reply, json!({"body": "Never."})).expect(200);
    admin.api_post("/contests/cup/announcements", json!({"body": "Lunch is at noon."})).expect(201);
    admin.api_send("PUT", "/contests/cup/rulings/pupil", json!({"extra_minutes": 30})).expect(200);
    browser.see_in("#unread", "3");
    for words in
        ["Reply, private", "Can n be 0?", "Never.", "Lunch is at noon.", "Your time now ends on"]
    {
        browser.see_in("#news", words);
    }
    assert_eq!(browser.evaluate("document.title"), "(3) quiz · outjudge");
    browser.see_in("#contest-status", "Ends in");
    eventually("the time to be back", || {
        (!browser.text("#allowance").contains("time is up")).then_some(())
    });
    browser.resize(1280);
    browser.photograph("news");

    browser.press("Mark as read");
    eventually("no news", || {
        (browser.evaluate("document.title") == "quiz · outjudge").then_some(())
    });
    assert_eq!(browser.value("#text"), "half typed");
    browser.go("/news");
    browser.see_in(".card.news", "Never.");
    assert_eq!(browser.console_errors(), [] as [Value; 0]);
}
