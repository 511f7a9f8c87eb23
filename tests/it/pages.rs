//! What the pages promise that needs no browser to see.

use serde_json::json;

use crate::support::{Client, Form, Reply, Server, in_seconds};

const TESTS: [(&str, &str); 2] = [("1.in", "question\n"), ("1.ans", "the secret answer\n")];

fn sign_in(client: &Client, name: &str, password: &str) -> Reply {
    client.post("/login", &[("name", name), ("password", password)])
}

/// A browser that has kept the cookies of this reply.
fn with_cookies(server: &Server, reply: &Reply) -> Client {
    let cookies = reply.headers.get_all("set-cookie").iter();
    let pairs: Vec<&str> =
        cookies.map(|it| it.to_str().unwrap().split(';').next().unwrap()).collect();
    server.anonymous().with_header("cookie", &pairs.join("; "))
}

#[test]
fn the_setup_link_makes_one_admin_and_then_stops_working() {
    let mut server = Server::start();
    let (link, visitor) = (server.setup_path(), server.anonymous());
    let account = |name| [("name", name), ("password", Server::PASSWORD)];
    visitor.post("/setup/0123", &account("guesser")).expect(404);
    let admin = with_cookies(&server, &visitor.post(&link, &account("first")).expect(303));
    admin.get("/admin").expect(200);
    visitor.post(&link, &account("second")).expect(404);
    assert!(!server.log().contains(link.trim_start_matches("/setup/")));
}

#[test]
fn a_session_ends_with_signing_out_or_a_new_password() {
    let server = Server::with_flags(&["--public-url", "https://judge.example"]);
    server.user("pupil");
    let signed_in = || sign_in(&server.anonymous(), "PUPIL", Server::PASSWORD).expect(303);
    assert!(signed_in().header("set-cookie").ends_with("HttpOnly; SameSite=Lax; Secure"));
    let [home, school, library] = [(); 3].map(|()| with_cookies(&server, &signed_in()));

    library.post("/logout", &[]).expect(303);
    assert_eq!(library.get("/account").header("location"), "/login?next=%2Faccount");
    school.get("/account").expect(200);
    home.post("/account/password", &[("current", "not this one"), ("new", "a new password")])
        .expect(422);
    let changed =
        home.post("/account/password", &[("current", Server::PASSWORD), ("new", "a new password")]);
    with_cookies(&server, &changed).get("/account").expect(200);
    school.get("/account").expect(303);
}

#[test]
fn a_rival_cannot_lock_out_a_browser_that_has_signed_in_before() {
    let server = Server::start();
    server.user("pupil");
    let (own, rival) = (
        with_cookies(&server, &sign_in(&server.anonymous(), "pupil", Server::PASSWORD)),
        server.anonymous(),
    );
    let statuses = [(); 6].map(|()| sign_in(&rival, "pupil", "guess").status);
    assert_eq!(statuses, [401, 401, 401, 401, 401, 429]);
    sign_in(&own, "pupil", Server::PASSWORD).expect(303);
}

#[test]
fn other_sites_can_neither_post_nor_be_redirected_to() {
    let server = Server::start();
    server.user("pupil");
    let browser = with_cookies(&server, &sign_in(&server.anonymous(), "pupil", Server::PASSWORD));
    for (name, value) in [("sec-fetch-site", "cross-site"), ("origin", "http://elsewhere.example")]
    {
        browser.with_header(name, value).post("/account/tokens", &[("label", "x")]).expect(403);
        browser.with_header(name, value).api_post("/tokens", json!({"label": "x"})).refusal(403);
    }
    browser
        .with_header("origin", &server.url)
        .post("/account/tokens", &[("label", "x")])
        .expect(200);
    assert!(browser.get("/").header("content-security-policy").starts_with("default-src 'none'"));

    let elsewhere =
        ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example", "/\t/x"];
    for (next, expected) in
        elsewhere.map(|next| (next, "/")).into_iter().chain([("/account", "/account")])
    {
        let fields = [("name", "pupil"), ("password", Server::PASSWORD), ("next", next)];
        assert_eq!(server.anonymous().post("/login", &fields).header("location"), expected);
    }
}

#[test]
fn a_form_posted_twice_is_one_submission_unless_its_files_differ() {
    let server = Server::start();
    server.admin().add_problem("quiz", &TESTS);
    let pupil = server.user("pupil");
    let send = |output: &str| {
        let form =
            Form::files(&[("1.out", output)]).text("form_key", "one page").text("test_set", "1");
        pupil.upload("/problems/quiz", form).expect(303).header("location").to_owned()
    };
    let first = send("<script>a guess</script>");
    assert_eq!(send("<script>a guess</script>"), first);
    assert_ne!(send("another guess"), first);

    let page = pupil.get(&format!("{first}?wait=60")).expect(200).text();
    assert!(
        page.contains("a guess") && !page.contains("<script>a") && !page.contains("secret answer")
    );
    assert!(!pupil.get(&format!("{first}/tests/1")).expect(403).text().contains("secret answer"));
    assert!(server.admin().get(&format!("{first}/tests/1")).expect(200).text().contains("secret"));
}

#[test]
fn a_start_entered_with_an_offset_is_the_same_instant_after_every_save() {
    let server = Server::start();
    let mut fields = vec![
        ("slug", "round"),
        ("title", "Round"),
        ("time_zone", "+08:00"),
        ("problems", "integer-game"),
        ("starts_at", "2040-03-01T09:00"),
        ("ends_at", "2040-03-01T12:00"),
        ("scoring", "icpc"),
        ("counting", "best"),
        ("feedback", "verdict"),
    ];
    for path in ["/admin/new-contest", "/contests/round/settings", "/contests/round/settings"] {
        server.admin().post(path, &fields).expect(303);
        assert_eq!(
            server.admin().api_get("/contests/round").json(200)["starts_at"],
            "2040-03-01T01:00:00Z"
        );
        assert!(
            server
                .admin()
                .get("/contests/round/settings")
                .text()
                .contains(r#"value="2040-03-01T09:00""#)
        );
        assert!(
            server.anonymous().get("/contests/round").text().contains("1 Mar 2040, 09:00 +08:00")
        );
    }
    fields[2].1 = "Europe/Berlin";
    fields[5].1 = "2040-03-25T02:30";
    assert!(
        server
            .admin()
            .post("/contests/round/settings", &fields)
            .expect(422)
            .text()
            .contains("The clocks change")
    );
}

#[test]
fn a_frozen_scoreboard_looks_the_same_after_a_right_and_a_wrong_output() {
    let (starts_at, ends_at) = (in_seconds(-60), in_seconds(3600));
    let table = |output: &str| {
        let server = Server::start();
        server.admin().add_problem("quiz", &TESTS);
        let rules = json!({"slug": "round", "title": "Round", "scoring": "icpc", "problems": ["quiz"],
            "starts_at": starts_at, "freeze_at": starts_at, "ends_at": ends_at});
        server.admin().api_post("/contests", rules).expect(201);
        server.user("pupil").submit("/contests/round/problems/quiz", &[("1.out", output)]);
        let reply = server.anonymous().get("/contests/round/scoreboard/live").expect(200);
        let again = server.anonymous().with_header("if-none-match", reply.header("etag"));
        again.get("/contests/round/scoreboard/live").expect(304);
        (reply.text(), reply.header("etag").to_owned())
    };
    let right = table("the secret answer");
    assert!(right.0.contains("1 pending"));
    assert_eq!(table("no idea"), right);
}

#[test]
fn no_page_gives_a_problem_away_before_its_contest() {
    let server = Server::start();
    let form = Form::files(&TESTS).text("slug", "surprise").text("title", "Surprise");
    server.admin().api_upload("/problems", form).expect(201);
    let rules = json!({"slug": "round", "title": "Round", "scoring": "icpc", "problems": ["surprise"],
        "starts_at": in_seconds(3600), "ends_at": in_seconds(7200)});
    server.admin().api_post("/contests", rules).expect(201);
    let pupil = server.user("pupil");
    let in_contest = ["", "/status", "/messages", "/scoreboard", "/scoreboard/live"]
        .map(|it| format!("/contests/round{it}"));
    for path in ["/", "/contests", "/submissions", "/account"]
        .map(String::from)
        .into_iter()
        .chain(in_contest)
    {
        assert!(!pupil.get(&path).expect(200).text().to_lowercase().contains("surprise"), "{path}");
    }
    for path in
        ["/problems/surprise", "/problems/surprise/editorial", "/contests/round/problems/surprise"]
    {
        pupil.get(path).expect(404);
    }
    server.admin().get("/contests/round/problems/surprise").expect(200);
}

#[test]
fn the_settings_form_makes_a_version_with_its_rule_groups_and_samples() {
    let server = Server::start();
    server
        .admin()
        .add_problem("quiz", &[TESTS[0], TESTS[1], ("2.in", "another\n"), ("2.ans", "0.5\n")]);
    let mut fields = vec![
        ("mode", "tokens"),
        ("abs_tol", "1e-3"),
        ("time_ms", "1000"),
        ("memory_mib", "64"),
        ("name:0", "all"),
        ("points:0", "5"),
        ("aggregation:0", "min"),
        ("on_reject:0", "break"),
        ("sample:1", "on"),
    ];
    let path = "/admin/problems/quiz/test-sets/1/settings";
    let refused = server.admin().post(path, &fields).expect(422).text();
    assert!(refused.contains("in none of the groups") && refused.contains(r#"value="1e-3""#));
    fields.push(("group:2", "all"));
    server.admin().post(path, &fields).expect(303);
    let set = server.admin().api_get("/problems/quiz/test-sets/2?wait=60").json(200);
    assert_eq!(
        (&set["rule"]["abs_tol"], &set["groups"][0]["points"]),
        (&json!(0.001), &json!(5.0))
    );
    assert_eq!(set["groups"][0]["on_reject"], "break");
    assert_eq!(
        (&set["tests"][0]["sample"], &set["tests"][1]["group"]),
        (&json!(true), &json!("all"))
    );
}

#[test]
fn an_editorials_image_opens_with_the_editorial() {
    let server = Server::start();
    let (admin, pupil) = (server.admin(), server.user("pupil"));
    admin.add_problem("quiz", &TESTS);
    admin.api_upload("/problems/quiz/attachments", Form::files(&[("key.png", "x")])).expect(200);
    admin.api_post("/problems/quiz/settings", json!({"editorial": "![](key.png)"})).expect(200);
    assert!(!pupil.get("/problems/quiz").text().contains("key.png"));
    pupil.get("/problems/quiz/files/key.png").expect(404);
    pupil.submit("/problems/quiz", &[("1.out", TESTS[1].1)]);
    pupil.get("/problems/quiz/files/key.png").expect(200);
}

#[test]
fn work_with_a_withheld_result_shows_as_handed_in() {
    let server = Server::start();
    server.admin().add_problem("quiz", &TESTS);
    let rules = json!({"slug": "round", "title": "Round", "scoring": "points", "problems": ["quiz"],
        "starts_at": in_seconds(-60), "ends_at": in_seconds(3600), "withhold": true});
    server.admin().api_post("/contests", rules).expect(201);
    let (pupil, venue) = (server.user("pupil"), "/contests/round/problems/quiz");
    assert!(!pupil.get(venue).text().contains("Handed in"));
    pupil.submit(venue, &[("1.out", "no idea")]);
    assert!(pupil.get(venue).text().contains("Handed in, result withheld"));
    assert!(pupil.get("/contests/round").text().contains("Handed in"));
}

#[test]
fn lost_slips_are_made_anew_for_a_group() {
    let server = Server::start();
    let old = server.user("pupil");
    server.admin().api_post("/users/pupil/settings", json!({"groups": ["7b"]})).expect(200);
    let slips = server.admin().post("/admin/roster/slips", &[("group", "7b")]).expect(200).text();
    let password = slips.rsplit("<code>").next().unwrap().split('<').next().unwrap();
    sign_in(&server.anonymous(), "pupil", password).expect(303);
    old.api_get("/me").expect(401);
}

#[test]
fn a_repeat_gets_no_secret_in_another_session_and_does_not_act_after_a_restart() {
    let mut server = Server::start();
    let (admin, pupil) = (server.admin().clone(), server.user("pupil"));
    admin.api_post("/users/pupil/settings", json!({"groups": ["7b"]})).expect(200);
    let teacher = with_cookies(&server, &sign_in(&server.anonymous(), "admin", Server::PASSWORD));
    let renew =
        |client: &Client| client.post("/admin/roster/slips", &[("group", "7b"), ("form_key", "k")]);
    let slips = renew(&teacher).expect(200).text();
    let password = slips.rsplit("<code>").next().unwrap().split('<').next().unwrap();
    pupil.api_get("/me").expect(401);

    assert!(!renew(&server.anonymous()).expect(409).text().contains(password));
    server.kill();
    server.start_again();
    // One machine keeps the first reply in memory, and several keep it sealed in their database.
    let (status, words) =
        crate::support::faults::either(&server.data(), (409, "sent before"), (200, password));
    assert!(renew(&teacher).expect(status).text().contains(words));
    sign_in(&server.anonymous(), "pupil", password).expect(303);
}

#[test]
fn a_new_password_can_revoke_the_tokens() {
    let server = Server::start();
    let pupil = server.user("pupil");
    assert!(pupil.page("/account/settings").contains("Also revoke my API tokens"));
    let passwords = [("current", Server::PASSWORD), ("new", Server::PASSWORD)];
    pupil.post("/account/password", &passwords).expect(303);
    pupil
        .post("/account/password", &[passwords[0], passwords[1], ("revoke_tokens", "on")])
        .expect(303);
    pupil.api_get("/me").expect(401);
}

#[test]
fn an_admin_sees_a_problem_before_it_is_published_and_every_warning_after() {
    let server = Server::with_flags(&["--allow-unconfined"]);
    let admin = server.admin();
    let checker = "fn main() { std::process::exit(43) }";
    let form = Form::files(&TESTS).text("slug", "quiz").file("checker", "c.rs", checker);
    admin.api_upload("/problems", form).expect(201);
    let page = admin.page("/problems/quiz");
    assert!(page.contains("how users would see version 1") && !page.contains(r#"id="submit""#));
    admin.page("/api/v1/problems/quiz/test-sets/1/files/1.in");
    assert!(page.contains("/api/v1/problems/quiz/test-sets/1/files/1.in"));
    admin.page("/admin/problems/quiz/statistics");
    server.user("pupil").get("/problems/quiz").expect(404);

    admin.post("/admin/problems/quiz/test-sets/1", &[]).expect(409);
    admin.post("/admin/problems/quiz/test-sets/1", &[("trust_checker", "on")]).expect(303);
    let page = admin.page("/admin/problems/quiz/test-sets/1");
    assert!(
        page.contains(r#"note warn written">The checker does not accept"#)
            && !page.contains("note good")
    );
    let empty = Form::default().text("tests", "replace").text("reason", "none");
    assert!(
        admin
            .upload("/admin/problems/quiz/test-sets", empty)
            .expect(422)
            .text()
            .contains("Nothing was sent")
    );
}

#[test]
fn a_gradebook_keeps_all_of_its_groups_name() {
    let server = Server::start();
    server.user("pupil");
    server.admin().api_post("/users/pupil/settings", json!({"groups": ["7/8 Ä"]})).expect(200);
    let reply = server.admin().api_get("/groups/7%2F8%20%C3%84/gradebook.csv").expect(200);
    assert!(reply.header("content-disposition").ends_with("gradebook-7-8%20%C3%84.csv"));
}

#[test]
fn two_of_three_is_rounded_as_a_score_is() {
    let server = Server::start();
    server.admin().add_problem("quiz", &TESTS);
    for output in ["no", "nor this", TESTS[1].1] {
        server.admin().submit("/problems/quiz", &[("1.out", output)]);
    }
    assert!(server.admin().page("/admin/problems/quiz/statistics").contains("66.67%"));
}
