//! Every button of every form acts once, and no form writes what its user left alone.
//!
//! The forms are found on the pages, and each route that takes one must be reached, so a new form
//! fails this test until it keeps both promises.

use std::collections::BTreeSet;

use regex_lite::Regex;
use serde_json::{Value, json};

use super::Browser;
use crate::support::faults::{either, running_contest, sql, wait_for_empty_queue};
use crate::support::{Server, in_seconds};

const HELPERS: &str = include_str!("every_form.js");

/// The rows that forms add, and those that they change.
const ADDED: [&str; 8] = [
    "audit WHERE user_id IS NOT NULL AND action <> 'publish test set'",
    "messages WHERE notice IS NULL",
    "submissions",
    "teams",
    "test_sets",
    "users",
    "attempts WHERE user_id IS NOT NULL",
    "credentials WHERE kind = 'token'",
];
const CHANGED: &str = "
    SELECT json_array(display_name, role, disabled, quota, password_hash) FROM users
    UNION ALL SELECT json_array(user_id, group_name) FROM memberships
    UNION ALL SELECT json_array(title, texts, hidden, closed, feedback, attempt_seconds) FROM problems
    UNION ALL SELECT json_array(name, archived) FROM classes
    UNION ALL SELECT mark FROM hand_marks
    UNION ALL SELECT json_array(rules, unfrozen) FROM contests
    UNION ALL SELECT json_array(participant_id, extra_minutes, disqualified) FROM rulings
    UNION ALL SELECT json_array(body, public, state, edition) FROM messages WHERE notice IS NULL";

struct Tour<'a> {
    server: &'a Server,
    browser: Browser,
    /// Each button that has been pressed, as its form's address and its own value.
    pressed: BTreeSet<String>,
    edited: BTreeSet<String>,
    editors: BTreeSet<String>,
}

impl Tour<'_> {
    fn counts(&self) -> Vec<i64> {
        let count = |rows| format!("SELECT CAST(count(*) AS TEXT) FROM {rows}");
        let all = sql(&self.server.data(), &ADDED.map(count).join(" UNION ALL "));
        all.iter().map(|count| count.parse().unwrap()).collect()
    }

    fn state(&self) -> (Vec<i64>, Vec<String>) {
        wait_for_empty_queue(self.server);
        let data = self.server.data();
        let mut rows = sql(
            &data,
            &CHANGED.replace("json_array", either(&data, "json_array", "jsonb_build_array")),
        );
        rows.sort();
        (self.counts(), rows)
    }

    fn open(&self, page: &str) {
        self.browser.go(page);
        self.browser.evaluate(HELPERS);
    }

    /// Presses each button twice at once, and once more afterwards.
    fn press_all(&mut self, page: &str, typed: Value) {
        loop {
            self.open(page);
            if self.browser.evaluate("!!document.querySelector('[name=shown]')") == true {
                self.editors.insert(page.into());
            }
            let next = self.browser.evaluate(&format!("prepare({}, {typed})", json!(self.pressed)));
            let Some(button) = next.as_str() else { return };
            self.pressed.insert(button.into());
            let before = self.counts();
            let replies = self.browser.evaluate("Promise.all([send(), send()])");
            assert_eq!(replies[0]["status"], 200, "{button}: {}", replies[0]["text"]);
            let once = self.state();
            assert!(
                once.0.iter().zip(before).all(|(now, was)| now - was <= 1),
                "{button} acted twice"
            );
            for repeat in [&replies[1], &self.browser.evaluate("send()")] {
                assert_eq!(*repeat, replies[0], "{button}");
            }
            assert_eq!(self.state(), once, "{button}");
        }
    }

    /// Saves a page untouched, after somebody else has changed what it shows.
    fn save_stale(&mut self, page: &str, button: &str, change: impl FnOnce()) {
        self.open(page);
        change();
        let theirs = self.state().1;
        self.browser.evaluate(&format!("choose(document.querySelector({}))", json!(button)));
        // A message's words and readers belong together, so they are never merged.
        let status = if page.contains("/messages") { 409 } else { 200 };
        assert_eq!(self.browser.evaluate("send()")["status"], status, "{page}");
        assert_eq!(self.state().1, theirs, "{page}");
        self.edited.insert(page.split('?').next().unwrap().into());
    }
}

fn id(made: &Value) -> String {
    made["id"].to_string().replace('"', "")
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn every_form_acts_once_and_writes_only_what_was_changed() {
    let mut server = Server::with_flags(&["--submissions-per-minute", "0"]);
    let (setup, browser) = (server.setup_path(), Browser::open(&server));
    let account = |name: &str| json!({"name": name, "password": Server::PASSWORD});
    browser.go(&setup);
    browser.fill(&[("#name", "first"), ("#password", Server::PASSWORD)]);
    browser.double_click("main button");
    browser.see("Dashboard");
    let (pressed, edited, editors) = (BTreeSet::from([setup]), BTreeSet::new(), BTreeSet::new());
    let mut tour = Tour { server: &server, browser, pressed, edited, editors };

    let admin = server.admin();
    let post = |path: &str, body: Value| assert!(admin.api_post(path, body).status < 300, "{path}");
    server.user("spare");
    admin.add_problem("quiz", &[("1.in", "1\n"), ("1.ans", "2\n")]);
    admin.add_problem("duel", &[("1.in", "1\n"), ("1.ans", "2\n")]);
    let mut cup = running_contest("cup", "duel");
    cup["problems"] = json!(["duel", "coloring-game"]);
    cup["groups"] = json!(["b", "a"]);
    cup["team_size"] = json!(2);
    post("/contests", cup);
    let mut unused = running_contest("unused", "duel");
    unused["window_minutes"] = json!(30);
    post("/contests", unused);
    admin.add_problem("mistake", &[("1.in", "1\n"), ("1.ans", "2\n")]);
    server.user("leaver");
    post("/contests/cup/announcements", json!({"body": "Welcome."}));

    tour.press_all("/register", account("pupil"));
    tour.press_all("/login", account("pupil"));
    post("/users/pupil/settings", json!({"groups": ["a"]}));
    let (teams, pupil) = ("/contests/cup/teams", server.token_for("pupil"));
    post("/users/spare/settings", json!({"groups": ["a"]}));
    let team = server.token_for("spare").api_post(teams, json!({"name": "Blue"})).json(201);
    tour.press_all(teams, json!({"name": "Red", "code": team["code"]}));
    pupil.api_post("/contests/cup/teams/leave", json!({})).expect(204);
    tour.press_all("/contests/unused", json!({}));
    let outputs = json!({"file": {"1.out": "2\n"}});
    for page in [
        "/problems/quiz",
        "/problems/integer-game",
        "/contests/cup/problems/duel",
        "/contests/cup/problems/coloring-game",
    ] {
        tour.press_all(page, outputs.clone());
    }
    let attempt = pupil.api_post("/problems/integer-game/attempts", json!({})).json(201);
    tour.press_all(&format!("/attempts/{}", id(&attempt)), outputs);
    let attempt = pupil.api_post("/problems/integer-game/attempts", json!({})).json(201);
    let to_give_up = format!("/attempts/{}", id(&attempt));
    tour.pressed.extend([format!("{to_give_up} "), format!("{to_give_up}/check ")]);
    tour.press_all(&to_give_up, json!({}));
    tour.press_all("/contests/cup/messages", json!({"question": "Why?"}));
    let sent = pupil.submit("/problems/quiz", &[("1.out", "3")]);
    let question = pupil.api_post("/contests/cup/questions", json!({"question": "How?"})).json(201);
    tour.press_all(
        "/account/settings",
        json!({"label": "laptop", "current": Server::PASSWORD, "new": Server::PASSWORD}),
    );

    tour.browser.become_user("admin");
    let (messages, message) =
        ("/contests/cup/messages", format!("/contests/cup/messages/{}", id(&question)));
    let reply = |body: &str| {
        post(&format!("/contests/cup/questions/{}/reply", id(&question)), json!({"body": body}))
    };
    tour.save_stale(messages, "#messages [value=reply]", || reply("So."));
    tour.save_stale(&message, "[value=reply]", || reply("Like so."));
    post("/users/spare/settings", json!({"groups": ["Year 7, set 1", "b"], "quota": 5_000_000}));
    tour.save_stale("/admin/users/spare", "[value=save]", || {
        post("/users/spare/settings", json!({"disabled": true}))
    });
    post("/problems/quiz/settings", json!({"credit": "Two\r\nlines", "statement": "\nOld\r\n"}));
    tour.save_stale("/admin/problems/quiz", "[value=save]", || {
        post("/problems/quiz/settings", json!({"statement": "New", "hidden": true}));
    });
    let translation = "/admin/problems/quiz/translations/it";
    tour.save_stale(translation, "[value=save]", || {
        post("/problems/quiz/settings", json!({"translations": {"it": {"statement": "Nuovo"}}}));
    });
    tour.save_stale("/contests/cup/settings", "main .primary", || {
        let mut rules = admin.api_get("/contests/cup").json(200);
        (rules["ends_at"], rules["time_zone"]) = (json!(in_seconds(7200)), json!("+08:00"));
        admin.api_send("PUT", "/contests/cup", rules).expect(200);
    });
    tour.save_stale("/contests/cup/manage?user=pupil", "[value=rule]", || {
        let ruling = json!({"extra_minutes": 5, "disqualified": true});
        admin.api_send("PUT", "/contests/cup/rulings/pupil", ruling).expect(200);
    });

    let sheet = "/contests/unused/marks/pupil";
    tour.save_stale(sheet, "#on-duel button", || {
        admin.api_send("PUT", &format!("{sheet}/duel"), json!({"score": 5})).expect(200);
    });
    post("/users/leaver/settings", json!({"groups": ["gone"]}));
    let class = "/admin/classes/gone/members";
    tour.save_stale(class, "[value=save]", || {
        post("/groups/gone/settings", json!({"archived": true}));
    });

    let tests =
        json!({"file": {"1.in": "5\n", "1.ans": "6\n"}, "slug": "new", "answer:1": {"a": "7\n"}});
    let contest = json!({
        "title": "New", "slug": "new", "starts_at": "2040-01-01T09:00", "ends_at": "2040-01-01T10:00", "problems": true,
    });
    tour.pressed.insert("/contests/unused/manage rule".into());
    for (page, typed) in [
        (messages, json!({"body": "Because."})),
        (&message, json!({"body": "And also."})),
        (&format!("/submissions/{}", id(&sent)), json!({})),
        ("/contests/cup/manage", json!({"minutes": "5", "user": "pupil", "extra_minutes": "5"})),
        ("/contests/unused/manage", json!({"minutes": "5"})),
        (teams, json!({"user": "spare", "team": "Green"})),
        ("/contests/cup/settings", json!({"title": "The Cup"})),
        ("/admin", json!({})),
        ("/admin/problems", json!({"file": {"own.h": "int own;"}})),
        ("/admin/new-contest", contest),
        ("/admin/new-problem", tests.clone()),
        ("/admin/problems/quiz", json!({"statement": "Newer"})),
        (translation, json!({"title": "Quesito"})),
        ("/admin/problems/quiz/texts", json!({})),
        ("/admin/problems/quiz/test-sets", tests.clone()),
        ("/admin/problems/quiz/test-sets/1/tests/1", tests),
        ("/admin/problems/quiz/test-sets/1/settings", json!({"time_ms": "77"})),
        ("/admin/problems/quiz/test-sets/2?wait=60", json!({})),
        ("/admin/users/spare", json!({"display_name": "Spare", "days": "0"})),
        ("/admin/roster/slips?group=a", json!({})),
        ("/admin/roster", json!({"text": "Aa Bb"})),
        (sheet, json!({"score": "7"})),
        (class, json!({"owners": "admin"})),
        ("/contests/unused/delete", json!({})),
        ("/admin/problems/mistake/delete", json!({})),
        ("/admin/users/leaver/erase", json!({})),
    ] {
        tour.press_all(page, typed);
    }

    tour.browser.go("/admin/roster");
    tour.browser.fill(&[("#text", "Aa Bb")]);
    tour.browser.press("Preview");
    tour.browser.see("Check the roster");
    tour.browser.double_click("main .primary");
    tour.browser.see("New accounts: 1");
    let slips = tour.browser.texts(".slip code");
    tour.browser.reload();
    assert_eq!(tour.browser.texts(".slip code"), slips);
    tour.browser.double_click("header button");
    tour.browser.see("Sign in");
    tour.browser.sign_in(&slips[0], &slips[1]);
    tour.browser.double_click(".languages [value=it]");
    tour.browser.see_in(".languages [aria-current]", "Italiano");
    tour.pressed.extend(["/admin/roster/import", "/logout", "/language"].map(Into::into));

    let routes =
        include_str!("../access_pages.txt").lines().filter_map(|line| line.split_once(" POST "));
    for route in routes.map(|(_, rest)| rest.split(' ').next().unwrap()) {
        let pattern = Regex::new(r"\{[^}]*\}").unwrap().replace_all(route, "[^/ ]+");
        let pattern = Regex::new(&format!("^{pattern}( |$)")).unwrap();
        assert!(tour.pressed.iter().any(|it| pattern.is_match(it)), "no form was sent to {route}");
    }
    // A new contest has nothing to keep, and the unused one's controls are those of the other.
    tour.editors
        .retain(|page| !["/admin/new-contest", "/contests/unused/manage"].contains(&&**page));
    assert_eq!(tour.editors, tour.edited);
}
