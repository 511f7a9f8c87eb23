//! Limits and permissions hold, whichever server a request comes to.

use serde_json::json;

use super::*;
use crate::support::faults::*;
use crate::support::{Reply, in_seconds};

/// Ten requests at once, five to each server.
fn at_once(servers: &[Client; 2], send: impl Fn(&Client, usize) -> Reply + Sync) -> Vec<Reply> {
    let (send, start) = (&send, &std::sync::Barrier::new(10));
    std::thread::scope(|scope| {
        let spawn = |at: usize| scope.spawn(move || (start.wait(), send(&servers[at % 2], at)).1);
        Vec::from_iter((0..10).map(spawn)).into_iter().map(|it| it.join().unwrap()).collect()
    })
}

fn count(replies: &[Reply], status: u16) -> usize {
    replies.iter().filter(|reply| reply.status == status).count()
}

fn send(user: &Client, venue: &str, output: String) -> Reply {
    user.api_upload(&format!("{venue}/submissions"), Form::files(&[("small.out", output)]))
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn ten_submissions_at_once_spend_one_try_also_for_a_team() {
    let site = Site::start(&[], 0);
    add_pair(&site);
    let mut cup = running_contest("cup", "pair");
    (cup["max_tries"], cup["team_size"]) = (json!(1), json!(2));
    site.admin().api_post("/contests", cup).expect(201);
    let [ada, bob, cy] = ["ada", "bob", "cy"].map(|name| site.user(name));
    let code = bob.api_post("/contests/cup/teams", json!({"name": "Us"})).json(201)["code"].take();
    cy.api_post("/contests/cup/teams/join", json!({"code": code})).expect(200);
    let ([bob, _], [_, cy]) = (site.each(&bob), site.each(&cy));
    for servers in [site.each(&ada), [bob, cy]] {
        let replies =
            at_once(&servers, |user, at| send(user, "/contests/cup/problems/pair", at.to_string()));
        assert_eq!((count(&replies, 201), count(&replies, 403)), (1, 9));
    }
    assert_eq!(site.sql("SELECT id FROM submissions").len(), 2);
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn rates_quotas_keys_attempts_and_guesses_are_counted_once_for_both_servers() {
    let site = Site::start(&["--submissions-per-minute", "4", "--registrations-per-hour", "3"], 0);
    add_pair(&site);
    let [ada, bob, cy] = ["ada", "bob", "cy"].map(|name| site.user(name));
    let replies =
        at_once(&site.each(&ada), |user, at| send(user, "/problems/pair", at.to_string()));
    assert_eq!((count(&replies, 201), count(&replies, 429)), (4, 6));

    site.admin().api_post("/users/bob/settings", json!({"quota": 2500})).expect(200);
    let replies = at_once(&site.each(&bob), |user, at| {
        send(user, "/problems/pair", at.to_string().repeat(1000))
    });
    assert_eq!((count(&replies, 201), count(&replies, 413)), (2, 8));
    site.admin().api_post("/users/bob/purge", json!({"before": in_seconds(60)})).expect(200);
    site.each(&bob)
        .iter()
        .for_each(|user| _ = send(user, "/problems/pair", "x".repeat(1000)).expect(201));

    let ids = |replies: Vec<Reply>| {
        std::collections::BTreeSet::from_iter(
            replies.into_iter().map(|it| it.json(201)["id"].to_string()),
        )
    };
    let keyed = site.each(&cy.with_header("idempotency-key", "once"));
    assert_eq!(ids(at_once(&keyed, |user, _| send(user, "/problems/pair", "42".into()))).len(), 1);
    let attempts = at_once(&site.each(&cy), |user, _| {
        user.api_post("/problems/integer-game/attempts", json!({}))
    });
    assert_eq!(ids(attempts).len(), 1);

    let strangers = site.each(&site.anonymous());
    let guesses = at_once(&strangers, |it, _| {
        it.api_post("/login", json!({"name": "ada", "password": "a guess"}))
    });
    assert_eq!((count(&guesses, 401), count(&guesses, 429)), (5, 5));
    let account = |at: usize| json!({"name": format!("new{at}"), "password": Server::PASSWORD});
    let registered = at_once(&strangers, |it, at| it.api_post("/register", account(at)));
    assert_eq!((count(&registered, 201), count(&registered, 429)), (3, 7));
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn what_one_server_changes_holds_on_the_other_although_no_notice_arrives() {
    let site = Site::start(&NO_RATE, 0);
    // Found before the system's own, this swallows every notice.
    site.sql(
        "CREATE FUNCTION public.pg_notify(text, text) RETURNS text LANGUAGE sql AS 'SELECT $1'",
    );
    site.sql(&format!(
        "ALTER DATABASE {} SET search_path = public, pg_catalog",
        site.services.name
    ));
    let mut site = site;
    site.stop();
    site.start_again();
    add_pair(&site);
    site.admin().api_post("/contests", running_contest("cup", "pair")).expect(201);
    site.admin().add_problem("shy", &[("1.in", "1"), ("1.ans", "1")]);
    let ([admin, _], bob) = (site.each(site.admin()), site.user("bob"));
    site.user("ada");
    let [_, reader] = site.each(&bob);
    for round in 0..5 {
        let [own, other] = site.each(&site.token_for("ada"));
        other.api_get("/me").expect(200);
        let id = &sha256(own.token.as_ref().unwrap())[..16];
        own.api_send("DELETE", &format!("/tokens/{id}"), json!({})).expect(204);
        other.api_get("/me").expect(401);

        let is_hidden = round % 2 == 0;
        admin.api_post("/problems/shy/settings", json!({"hidden": is_hidden})).expect(200);
        reader.api_get("/problems/shy/inputs/1").expect(if is_hidden { 404 } else { 200 });
    }

    let scores = || {
        Vec::from_iter(
            reader.api_get("/contests/cup/scoreboard").json(200)["items"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["score"].as_f64().unwrap()),
        )
    };
    let [ada, _] = site.each(&site.token_for("ada"));
    send(&ada, "/contests/cup/problems/pair", "42".into()).expect(201);
    assert_eq!(scores(), [50.0]);
    admin.api_post("/contests/cup/freeze", json!({})).expect(200);
    assert_eq!(
        ada.submit("/contests/cup/problems/pair", &[("large.out", large("7"))])["verdict"],
        "partial"
    );
    assert_eq!(scores(), [50.0]);
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_double_click_on_two_servers_shows_the_same_passwords_and_stores_none() {
    let site = Site::start(&[], 0);
    site.admin();
    site.user("ada");
    site.admin().api_post("/users/ada/settings", json!({"groups": ["7b"]})).expect(200);
    let signed_in =
        site.anonymous().post("/login", &[("name", "admin"), ("password", Server::PASSWORD)]);
    let cookies = signed_in
        .headers
        .get_all("set-cookie")
        .iter()
        .map(|it| it.to_str().unwrap().split(';').next().unwrap());
    let browser = site.anonymous().with_header("cookie", &Vec::from_iter(cookies).join("; "));
    let slips = at_once(&site.each(&browser), |it, _| {
        it.post("/admin/roster/slips", &[("group", "7b"), ("form_key", "k")])
    });
    assert!(slips.iter().all(|it| it.status == 200 && it.body == slips[0].body));
    let page = slips[0].text();
    let password =
        regex_lite::Regex::new(r">(\w{4}-\w{4}-\w{4})<").unwrap().captures(&page).unwrap()[1]
            .to_owned();
    site.anonymous().api_post("/login", json!({"name": "ada", "password": password})).expect(201);
    let kept = site.sql("SELECT value FROM memos").concat();
    assert!(
        kept.len() > page.len()
            && !kept.contains(&password)
            && !kept.contains(&hex::encode(&password))
    );
}
