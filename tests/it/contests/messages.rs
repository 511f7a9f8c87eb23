use super::*;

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
