use super::*;

fn audited(round: &Round, latest: usize) -> Value {
    pick_each(&items(round.admin(), &format!("/audit?limit={latest}")), "user action")
}

#[test]
fn a_void_submission_neither_scores_nor_costs_until_it_is_restored() {
    let round = Round::new(json!({"max_tries": 2}));
    let ada = round.user("ada");
    let [wrong, right] =
        [WRONG, RIGHT].map(|it| format!("/submissions/{}/void", id(&ada.submit(VENUE, it))));
    ada.api_post(&wrong, json!({"void": true})).refusal(403);
    round.act(&wrong, json!({"void": true}));
    assert_eq!(cell(&ada, "ada", "solved rejections"), json!([true, 0]));
    round.act(&right, json!({"void": true}));
    let problem = ada.api_get(VENUE).json(200);
    assert_eq!(json!([problem["tries"]["left"], problem["progress"]["score"]]), json!([2, 0.0]));

    round.act(&wrong, json!({"void": false}));
    assert_eq!(cell(&ada, "ada", "solved rejections score"), json!([false, 1, 66.67]));
    assert_eq!(
        audited(&round, 2),
        json!([["admin", "restore submission"], ["admin", "void submission"]])
    );
}

#[test]
fn a_disqualified_user_leaves_the_board_and_the_first_solve_passes_on() {
    let round = Round::new(json!({}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    round.backdate(&ada.submit(VENUE, RIGHT), 60);
    bob.submit(VENUE, RIGHT);
    let misspelt =
        round.admin().api_send("PUT", "/contests/cup/rulings/ada", json!({"disqualify": true}));
    assert!(misspelt.refusal(422).contains("disqualified"));

    round.rule_on("ada", json!({"disqualified": true}));
    assert_eq!(board(&bob, "rank user"), json!([[1, "bob"]]));
    assert_eq!(cell(&bob, "bob", "first_solve"), json!([true]));
    assert!(try_submit(&ada, VENUE, RIGHT).refusal(403).contains("disqualified"));
    round.rule_on("ada", json!({}));
    assert_eq!(board(&bob, "rank user"), json!([[1, "ada"], [2, "bob"]]));
    assert_eq!(audited(&round, 2), json!([["admin", "reinstate"], ["admin", "disqualify"]]));
}

#[test]
fn a_late_submission_scores_once_accepted_and_an_extension_lets_new_ones_in() {
    let round = Round::new(json!({"ends_at": in_seconds(-60)}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    let accept = format!("/submissions/{}/accept-late", id(&ada.submit(VENUE, RIGHT)));
    assert_eq!(board(&ada, "user"), json!([]));
    ada.api_post(&accept, json!({})).refusal(403);
    assert_eq!(round.act(&accept, json!({}))["late"], false);
    assert_eq!(ada.api_get(VENUE).json(200)["progress"]["solved"], true);

    round.change(json!({"ends_at": in_seconds(600)}));
    assert_eq!(bob.submit(VENUE, RIGHT)["late"], false);
    assert_eq!(board(&ada, "user solved"), json!([["ada", 1], ["bob", 1]]));
    assert_eq!(
        audited(&round, 2),
        json!([["admin", "extend contest"], ["admin", "accept late submission"]])
    );
    ada.api_get("/audit").refusal(403);
    round.admin().send("DELETE", "/api/v1/contests/cup", "", &[]).refusal(409);
}
