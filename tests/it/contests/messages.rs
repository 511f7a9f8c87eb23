use super::*;
use crate::support::faults::running_contest;

#[test]
fn questions_are_private_until_a_public_reply_which_does_not_name_the_asker() {
    let round = Round::new(json!({}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    let read =
        |user: &Client| pick_each(&items(user, "/contests/cup/messages"), "user question body");
    let asked =
        ada.api_post("/contests/cup/questions", json!({"question": " Is n > 0? "})).json(201);
    let reply = format!("/contests/cup/questions/{}/reply", asked["id"]);
    assert_eq!(read(round.admin()), json!([["ada", "Is n > 0?", null]]));
    bob.api_post(&reply, json!({"body": "No."})).refusal(403);

    round.act(&reply, json!({"body": "Yes."}));
    assert_eq!([read(&ada), read(&bob)], [json!([["ada", "Is n > 0?", "Yes."]]), json!([])]);
    round.act(&reply, json!({"body": "Always.", "public": true}));
    let announce =
        |by: &Client| by.api_post("/contests/cup/announcements", json!({"body": "Hurry."}));
    announce(&ada).refusal(403);
    announce(round.admin()).expect(201);
    assert_eq!(read(&bob), json!([[null, null, "Hurry."], [null, "Is n > 0?", "Always."]]));

    round.create("other", json!({})).expect(201);
    assert!(items(&bob, "/contests/other/messages").is_empty());
    round.admin().api_post(&reply.replace("cup", "other"), json!({"body": "?"})).refusal(404);
}

#[test]
fn questions_are_limited_in_length_and_number() {
    let round = Round::new(json!({}));
    let ada = round.user("ada");
    let ask = |text: &str| ada.api_post("/contests/cup/questions", json!({"question": text}));
    ask(" ").refusal(422);
    ask(&"?".repeat(4001)).refusal(422);
    (0..10).for_each(|_| drop(ask("Why?").expect(201)));
    assert!(ask("Why?").refusal(429).contains("10 open questions"));
}

/// The hidden fields of the last form on a page.
fn hidden_fields(page: &str) -> Vec<(String, String)> {
    let form = page.rsplit("<form").next().unwrap();
    let field = |tag: &str| {
        let (name, rest) = tag.split_once("\" value=\"").unwrap();
        (name.into(), rest.split('"').next().unwrap().replace("&#38;", "&"))
    };
    form.split("<input type=\"hidden\" name=\"").skip(1).map(field).collect()
}

#[test]
fn what_was_made_private_stays_so_in_older_tabs_and_in_follow_ups() {
    let server = Server::start();
    let (admin, asker, other) = (server.admin(), server.user("asker"), server.user("other"));
    admin.api_post("/contests", running_contest("cup", "integer-game")).expect(201);
    let asked = asker.api_post("/contests/cup/questions", json!({"question": "Is 42 right?"}));
    let path = format!("/contests/cup/messages/{}", asked.json(201)["id"]);
    let open_tab = || hidden_fields(&admin.get(&path).text());
    let send = |tab: &[(String, String)], action: &str, body: &str| {
        let hidden = tab.iter().map(|(name, value)| (&**name, &**value));
        admin.post(&path, &Vec::from_iter(hidden.chain([("action", action), ("body", body)])))
    };
    let public = || other.get("/contests/cup/messages").text() + &other.get("/news").text();

    let first = open_tab();
    send(&first, "reply-to-all", "No comment.").expect(303);
    send(&open_tab(), "follow-up", "Read the statement.").expect(303);
    let older = open_tab();
    assert!(public().contains("Is 42 right?"));
    send(&open_tab(), "reply", "Yes, it is.").expect(303);
    send(&older, "reply-to-all", "No comment.").expect(409);
    let repeated = send(&first, "reply-to-all", "No comment.");
    assert_eq!(repeated.header("location"), "/contests/cup/messages?done=repeated");
    let public = public();
    assert!(public.contains("Read the statement."));
    assert!(!public.contains("Is 42 right?") && !public.contains("Yes, it is."), "{public}");
}
