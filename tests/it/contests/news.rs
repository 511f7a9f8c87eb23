//! What reaches a user as news, and what staff can do to a message.

use serde_json::{Value, json};

use super::{RIGHT, Round, VENUE, items, pick, pick_each, tests_with};
use crate::support::faults::wait_for_empty_queue;
use crate::support::{Client, Form, in_seconds};

/// The unread messages, which are then read.
fn read(user: &Client) -> Vec<Value> {
    let news = items(user, "/news");
    user.api_post("/news/read", json!({"messages": news})).expect(204);
    news
}

fn bodies(user: &Client) -> Vec<String> {
    read(user).iter().map(|it| it["body"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_message_is_unread_again_when_it_is_corrected_followed_up_or_withdrawn() {
    let round = Round::new(json!({}));
    let (admin, ada, bob) = (round.admin(), round.user("ada"), round.user("bob"));
    let id = ada.api_post("/contests/cup/questions", json!({"question": "Zero?"})).json(201)["id"]
        .take();
    let change = |what: &str, body: Value| {
        admin.api_post(&format!("/contests/cup/messages/{id}/{what}"), body)
    };
    assert_eq!(pick_each(&read(admin), "question user"), json!([["Zero?", "ada"]]));
    change("withdraw", json!({})).refusal(409);

    round.act(&format!("/contests/cup/questions/{id}/reply"), json!({"body": "Yes."}));
    let seen = items(&ada, "/news");
    change("correct", json!({"body": "No."})).expect(200);
    ada.api_post("/news/read", json!({"messages": seen})).expect(204);
    assert_eq!(
        pick_each(&read(&ada), "body state public contest"),
        json!([["No.", "corrected", false, "cup"]])
    );
    change("follow-up", json!({"body": "Never."})).expect(201);
    assert_eq!(pick_each(&read(&ada), "question body follows"), json!([["Zero?", "Never.", id]]));
    assert_eq!((read(&ada), read(&bob)), (vec![], vec![]));

    change("correct", json!({"body": "The answer is 42.", "public": true})).expect(200);
    assert_eq!(pick(&read(&bob)[0], "question user"), json!(["Zero?", null]));
    change("withdraw", json!({})).expect(200);
    assert_eq!(pick_each(&read(&bob), "state question"), json!([["withdrawn", null]]));
    for path in ["/news", "/contests/cup/messages", "/api/v1/contests/cup/messages"] {
        assert!(![&ada, &bob].iter().any(|user| user.page(path).contains("is 42")), "{path}");
    }
    assert_eq!(read(&ada), [] as [Value; 0], "the page of messages has marked it as read");
}

#[test]
fn a_rejudge_is_told_to_those_whose_score_it_changes() {
    let round = Round::without_contest(&[]);
    let group = json!({
        "groups": [{"name": "all", "points": 100, "aggregation": "all_or_nothing"}],
        "tests": (["1", "2", "10"].map(|name| json!({"name": name, "group": "all"}))),
    });
    round.publish("double", Form::default().text("settings", &group.to_string()));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    ada.submit("/problems/double", &[RIGHT[0], ("2.out", "wrong")]);
    ada.submit("/problems/double", &RIGHT[1..]);
    bob.submit("/problems/double", &RIGHT[..1]);

    round.publish("double", tests_with(&[("1.ans", "3\n")]));
    wait_for_empty_queue(&round);
    let told =
        "double has been rejudged. What you had sent before now scores 0 of 100, in place of 100.";
    assert_eq!((bodies(&ada), bodies(&bob)), (vec![told.into()], vec![]));
}

#[test]
fn a_withheld_score_stays_out_of_the_news_and_a_new_input_or_end_does_not() {
    let round = Round::new(json!({"withhold": true, "scoring": "points"}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    ada.submit(VENUE, RIGHT);
    bob.api_get(&format!("{VENUE}/inputs/2")).expect(200);
    round.publish("double", tests_with(&[("1.ans", "3\n")]));
    wait_for_empty_queue(&round);
    assert_eq!(bodies(&ada), [""; 0]);

    round.publish("double", tests_with(&[("2.in", "3\n"), ("2.ans", "6\n")]));
    wait_for_empty_queue(&round);
    round.change(json!({"ends_at": in_seconds(7200)}));
    for user in [&ada, &bob] {
        let told = bodies(user);
        assert_eq!(told.len(), 2, "{told:?}");
        assert!(told[0].contains("now ends on") && told[1].contains("test 2 has been replaced"));
    }
}
