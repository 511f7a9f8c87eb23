//! Two admins change the same thing, and neither's words are lost.

use serde_json::json;

use super::{Browser, write_files};
use crate::support::Server;
use crate::support::faults::running_contest;

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_conflict_shows_both_versions_and_a_refusal_keeps_what_was_typed() {
    let server = Server::start();
    let (admin, pupil, browser) = (server.admin(), server.user("pupil"), Browser::open(&server));
    admin.add_problem("quiz", &[("1.in", "1\n"), ("1.ans", "2\n")]);
    browser.become_user("admin");

    browser.go("/admin/problems/quiz");
    admin
        .api_post("/problems/quiz/settings", json!({"statement": "Theirs.", "hidden": true}))
        .expect(200);
    browser.fill(&[("#statement", "Mine.")]);
    browser.choose_files("#attachment", &write_files(browser.folder.path(), &[("a.png", "x")]));
    browser.press("Save");
    browser.see_in("[data-field=statement] .conflict pre", "Theirs.");
    assert_eq!(browser.evaluate("[statement.value, hidden.checked]"), json!(["Mine.", true]));
    browser.resize(1280);
    browser.photograph("conflict");
    browser.press("Save");
    browser.see("Saved.");
    let saved = admin.api_get("/problems/quiz/settings").json(200);
    assert_eq!(
        json!([saved["statement"], saved["hidden"], saved["attachments"]]),
        json!(["Mine.", true, ["a.png"]])
    );

    admin.api_post("/contests", running_contest("cup", "quiz")).expect(201);
    let question = pupil.api_post("/contests/cup/questions", json!({"question": "Why?"})).json(201);
    browser.go("/contests/cup/messages");
    let reply = format!("/contests/cup/questions/{}/reply", question["id"]);
    admin.api_post(&reply, json!({"body": "First reply."})).expect(200);
    browser.fill(&[("#messages [name=body]", "Second reply.")]);
    browser.press("Reply privately");
    browser.see_in(".conflict pre", "First reply.");
    browser.photograph("second-reply");
    browser.press("Send as a follow-up");
    browser.see("Sent.");
    let messages = pupil.api_get("/contests/cup/messages").json(200)["items"].take();
    assert_eq!(
        json!([messages[0]["body"], messages[1]["body"]]),
        json!(["Second reply.", "First reply."])
    );

    admin.api_send("PUT", "/contests/cup/rulings/pupil", json!({"disqualified": true})).expect(200);
    browser.go("/contests/cup/manage");
    browser.fill(&[("#user", "pupil"), ("#extra_minutes", "10")]);
    browser.press("Save the ruling");
    browser.see("+10 min");
    browser.see_in("#ruling .rows", "Disqualified");

    browser.go("/admin/problems/quiz/test-sets/1/settings");
    browser.press("Save as a new version");
    browser.see("You changed nothing");
    browser.fill(&[("[name='name:0']", "all"), ("[name='group:1']", "all")]);
    browser.press("Add rows");
    browser.fill(&[("[name='points:3']", "5")]);
    browser.press("Save as a new version");
    browser.see("The group in row 1 has no points.");
    browser.fill(&[("[name='points:0']", "30")]);
    browser.press("Save as a new version");
    browser.see("The group in row 4 has no name.");
    browser.set("[name='points:3']", "");
    browser.press("Save as a new version");
    browser.see("30 points");

    browser.go("/contests/cup/settings");
    browser.click("[value=integer-game]");
    browser.fill(&[("[name='place:integer-game']", "1")]);
    browser.press("Save");
    browser.see("Saved.");
    assert_eq!(
        admin.api_get("/contests/cup").json(200)["problems"],
        json!(["integer-game", "quiz"])
    );
    assert_eq!(browser.console_errors(), [] as [serde_json::Value; 0]);
}
