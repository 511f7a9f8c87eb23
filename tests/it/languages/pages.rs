use super::*;

#[test]
fn pages_follow_the_user_then_the_browser_then_the_flag() {
    let server = Server::with_flags(&["--language", "it"]);
    let (stranger, ada) = (server.anonymous(), server.user("ada"));
    for (header, language) in
        [("", "it"), ("fr, de-AT;q=0.8, en;q=0.5", "de"), ("zh-CN", "zh"), ("ja,*", "it")]
    {
        assert_eq!(language_of(&asking_for(&stranger, header).page("/")), language);
    }
    let german = asking_for(&ada, "de");
    assert_eq!(german.api_get("/me").json(200)["language"], json!(null));
    let reply = german
        .with_header("referer", &format!("{}/contests?done=sent", server.url))
        .post("/language", &[("language", "es")]);
    assert_eq!(reply.expect(303).header("location"), "/contests");
    assert_eq!(german.api_get("/me").json(200)["language"], "es");
    assert!(german.page("/").contains(&message("es", "sign-out")));
    assert_refused(
        ada.api_post("/me", json!({"language": "Spanish!"})),
        422,
        "not the code of a language",
    );
    ada.api_post("/me", json!({"language": ""})).expect(200);
    assert_eq!(language_of(&german.page("/")), "de");
    let changed =
        server.admin().api_post("/users/ada/settings", json!({"language": "zh_hans"})).json(200);
    assert_eq!(
        (changed["language"].as_str(), language_of(&german.page("/"))),
        (Some("zh-Hans"), "zh")
    );

    let chosen = stranger.post("/language", &[("language", "de")]).expect(303);
    let cookie = chosen.header("set-cookie").split(';').next().unwrap();
    assert_eq!(language_of(&stranger.with_header("cookie", cookie).page("/login")), "de");
}

#[test]
fn one_stored_hint_is_read_in_each_language_and_the_api_stays_english() {
    let server = Server::start();
    server.admin().add_problem("two", &[("1.in", "?\n"), ("1.ans", "1 2\n3\n")]);
    let ada = asking_for(&server.user("ada"), "de");
    let sent = ada.submit("/problems/two", &[("1.out", "1\n3\n")]);
    assert_eq!(sent["tests"][0]["hint"], "Line 1 has too few values.");
    for language in ["de", "en", "es", "it", "zh"] {
        ada.api_post("/me", json!({"language": language})).expect(200);
        let page = ada.page(&format!("/submissions/{}", sent["id"].as_str().unwrap()));
        let hint = message(language, "hint-too-few-values").replace("{ $line }", "1");
        assert!(
            page.contains(&hint) && page.contains(&message(language, "verdict-wrong-answer")),
            "{page}"
        );
    }
    assert_refused(ada.api_get("/problems/none"), 404, "There is no such problem.");
    assert!(
        ada.get("/problems/none").expect(404).text().contains(&message("zh", "not-found-problem"))
    );
}

#[test]
fn the_shared_scoreboard_is_kept_for_each_language() {
    let server = Server::start();
    server.admin().add_problem(
        "three",
        &[
            ("1.in", "1"),
            ("1.ans", "1"),
            ("2.in", "2"),
            ("2.ans", "2"),
            ("3.in", "3"),
            ("3.ans", "3"),
        ],
    );
    server.admin().api_post("/contests", running_contest("cup", "three")).expect(201);
    let ada = server.user("ada");
    ada.submit("/contests/cup/problems/three", &[("1.out", "1")]);
    for (language, score) in [("de", "33,33"), ("en", "33.33"), ("de", "33,33"), ("zh", "33.33")] {
        let board = asking_for(&ada, language).page("/contests/cup/scoreboard/live");
        assert!(board.contains(&message(language, "rank")) && board.contains(score), "{board}");
    }
    assert!(
        asking_for(&ada, "de").api_get("/contests/cup/scoreboard.csv").text().contains("33.33")
    );
}

#[test]
fn staff_pages_stay_english_but_for_the_slips() {
    let server = Server::with_flags(&["--language", "it", "--site-name", "Gara <2027>"]);
    assert_eq!(language_of(&server.admin().page("/admin")), "en");
    server.user("ada");
    server.admin().api_post("/users/ada/settings", json!({"groups": ["7b"]})).expect(200);
    let slips = server
        .admin()
        .post("/admin/roster/slips", &[("group", "7b"), ("address", "http://judge")])
        .expect(200)
        .text();
    let slip = slips.split("class=\"slip\"").nth(1).unwrap();
    assert!(
        slip.contains(&message("it", "user-name")) && slip.contains("Gara &#60;2027&#62;"),
        "{slip}"
    );
}
