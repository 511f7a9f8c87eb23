//! A class gets its accounts, and each pupil gets to the page that they wanted.

use serde_json::json;

use super::{Browser, write_files};
use crate::support::Server;
use crate::support::faults::running_contest;

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_teacher_says_who_is_who_and_pupils_return_to_their_links() {
    let server = Server::start();
    let (admin, browser) = (server.admin(), Browser::open(&server));
    let stranger = json!({"name": "aa.bb", "display_name": "Aa Bb", "password": Server::PASSWORD});
    server.anonymous().api_post("/register", stranger).expect(201);
    browser.become_user("admin");
    let preview = |list: &[u8]| {
        browser.go("/admin/roster");
        browser.choose_files("#file", &write_files(browser.folder.path(), &[("class.csv", list)]));
        browser.press("Preview");
        browser.see("Check the roster");
    };
    let groups_of = |name: &str| {
        admin.api_get(&format!("/users?search={name}")).json(200)["items"][0]["groups"].clone()
    };

    preview(b"Aa Bb,8A\nAy\xfee Y\xfdlmaz,8A\n\xde\xfckr\xfc Do\xf0an,8A\n");
    browser.see("Şükrü Doğan");
    browser.see("Only this computer can reach that address");
    browser.resize(1280);
    browser.photograph("roster-namesake");
    browser.resize(380);
    browser.photograph("roster-namesake-phone");
    browser.resize(1280);
    browser.press("Import and show the slips");
    browser.see("Nothing was stored. Say for each");
    browser.set("[name^='answer:']", "other");
    browser.fill(&[("#address", "http://judge.school")]);
    browser.press("Import and show the slips");
    browser.see_in(".slip", "http://judge.school");
    let slips = browser.texts(".slip code");
    assert_eq!((&*slips[0], groups_of("aa.bb")), ("aa.bb2", json!([])));
    browser.fill(&[("#address", "http://10.0.0.5:8080")]);
    browser.see_in(".slip", "http://10.0.0.5:8080");

    for (list, answer) in [("Cc,8A", None), ("Cc,8B", Some("other")), ("Cc,8B", None)] {
        preview(list.as_bytes());
        answer.inspect(|answer| browser.set("[name^='answer:']", answer));
        browser.press("Import and show the slips");
        browser.see("Sign-in slips");
    }
    assert_eq!(
        [groups_of("Cc"), groups_of("Cc2"), groups_of("Cc3")],
        [json!(["8A"]), json!(["8B"]), json!(null)]
    );

    // A year group in common, or a user name alone, is no proof. Every namesake can be chosen.
    let import = |list: &str, also: &str, answers: &[(&str, &str)]| {
        browser.go("/admin/roster");
        let file = write_files(browser.folder.path(), &[("class.csv", list.as_bytes())]);
        browser.choose_files("#file", &file);
        browser.fill(&[("#group", also)]);
        browser.press("Preview");
        browser.see("Check the roster");
        assert_eq!(browser.texts("[name^='answer:']").len(), answers.len(), "{list}");
        for (account, answer) in answers {
            browser.set(&format!("[name^='answer:'][name$=':{account}']"), answer);
        }
        browser.press("Import and show the slips");
        browser.see("Sign-in slips");
    };
    import("Full name,Class\nDd Ee,7A", "Year 7", &[]);
    import("Full name,Class\nDd Ee,7B", "Year 7", &[("dd.ee", "other")]);
    import("Full name,Class\nDd Ee,Chess", "", &[("dd.ee", ""), ("dd.ee2", "same")]);
    import("Full name\nDd Ee", "Year 7", &[("dd.ee", "same"), ("dd.ee2", "other")]);
    import("name,display_name,group\ndd.ee,Ff Ee,7A", "", &[("dd.ee", "other")]);
    assert_eq!(
        [groups_of("dd.ee2"), groups_of("dd.ee3")],
        [json!(["7B", "Chess", "Year 7"]), json!(["7A"])]
    );

    let mut rules = running_contest("cup", "integer-game");
    rules["groups"] = json!(["8A"]);
    admin.api_post("/contests", rules).expect(201);
    let sign_out = || drop(browser.devtools("Network.clearBrowserCookies", json!({})));
    let sign_in = || {
        browser.fill(&[("#name", &slips[0]), ("#password", &slips[1])]);
        browser.click("main .primary");
    };
    sign_out();
    browser.go("/contests/cup");
    sign_in();
    browser.press("A. Integer Game");

    browser.text("#submit");
    sign_out();
    browser.press("Download all as a zip");
    sign_in();
    browser.see("Your download is starting");
    browser.downloaded("integer-game-inputs.zip");

    browser.go("/contests/cup/problems/integer-game");
    sign_out();
    browser.press("Start an attempt");
    browser.see("You have been signed out");
    browser.press("Sign in");
    sign_in();
    browser.see("Start an attempt");
    assert_eq!(browser.path(), "/contests/cup/problems/integer-game");
}
