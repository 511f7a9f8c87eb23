//! From values to points.

use super::*;
use crate::contests::{id, pick};
use crate::problems::assert_mentions;

#[test]
fn a_new_best_moves_everybodys_points_without_a_rejudge() {
    let round = with_pack(json!({"objective": "min"}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    let first = send(&ada, PRACTICE, ["40", "0"]);
    assert_eq!(pick(&first, "verdict score total"), json!(["accepted", 100.0, 100.0]));
    send(round.admin(), PRACTICE, ["1", "0"]);
    assert_eq!(score(&ada, PRACTICE), 100.0, "staff set no best");

    let better = send(&bob, PRACTICE, ["30", "0"]);
    assert_eq!(score(&ada, PRACTICE), 87.5);
    let again = ada.api_get(&format!("/submissions/{}", id(&first))).json(200);
    assert_eq!(pick(&again, "score test_set"), json!([87.5, 1]));
    assert_eq!(ada.api_get(PRACTICE).json(200)["progress"]["solved"], false);

    round.act(&format!("/submissions/{}/void", id(&better)), json!({"void": true}));
    assert_eq!(score(&ada, PRACTICE), 100.0);
    assert_eq!(send(&bob, PRACTICE, ["-1", ""])["tests"][0]["verdict"], "judge_error");
}

#[test]
fn a_target_is_stated_or_set_by_the_reference_and_nobody_else_moves_it() {
    let round = Round::without_contest(&[]);
    let files = [PACK, &[("solver.rs", "fn main() { println!(\"80\") }")]].concat();
    let settings = json!({"scale": "target", "tests": [{"name": "b", "target": 200}]});
    upload(round.admin(), "pack", &files, settings).expect(201);
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    let targets = tests_of(&ada.api_get(PRACTICE).json(200), "target baseline");
    assert_eq!(targets, json!([[80.0, 80.0], [200.0, 80.0]]));

    let sent = send(&ada, PRACTICE, ["90", "50"]);
    assert_eq!(tests_of(&sent, "verdict marks"), json!([["accepted", 1.0], ["partial", 0.25]]));
    send(&bob, PRACTICE, ["900", "500"]);
    assert_eq!(score(&ada, PRACTICE), 62.5);
    assert_eq!(
        pick(&bob.api_get(PRACTICE).json(200)["progress"], "score solved"),
        json!([100.0, true])
    );

    let unset = upload(round.admin(), "aimless", PACK, json!({"scale": "target"}));
    assert_mentions(&json!(unset.text()), &["target", "\"live\":false"]);
}

#[test]
fn the_editorial_of_an_open_ended_problem_opens_when_staff_say_so() {
    let round = with_pack(json!({}));
    let (ada, settings) = (round.user("ada"), format!("{PRACTICE}/settings"));
    round.act(&settings, json!({"editorial": "Anneal."}));
    send(&ada, PRACTICE, ["1", "1"]);
    let editorial = || ada.api_get(&format!("{PRACTICE}/editorial"));
    assert!(editorial().refusal(403).contains("when an admin says so"));
    round.act(&settings, json!({"editorial_open": true}));
    assert!(editorial().expect(200).text().contains("Anneal."));
}

#[test]
fn settings_that_cannot_be_scored_are_refused() {
    let round = with_pack(json!({}));
    let group = json!([{"name": "g", "points": 10, "aggregation": "sum"}]);
    let whole = json!([{"name": "g", "points": 10, "aggregation": "all_or_nothing"}]);
    let in_group = json!([{"name": "a", "group": "g"}, {"name": "b", "group": "g"}]);
    for (settings, cause) in [
        (json!({"objective": "min", "scale": "raw"}), "sending nothing would win"),
        (json!({"groups": group, "tests": in_group}), "groups"),
        (json!({"scale": "relative", "groups": whole, "tests": in_group}), "all_or_nothing"),
        (json!({"tests": [{"name": "a", "weight": 2}]}), "weights"),
        (json!({"part_marks": "lines"}), "without a checker"),
        (json!({"scale": "target", "tests": [{"name": "a", "target": -1}]}), "from 0 up"),
    ] {
        assert_mentions(
            &upload(round.admin(), "new", PACK, settings).json(422)["detail"],
            &[cause],
        );
    }
    let plain = upload(round.admin(), "new", crate::contests::TESTS, json!({"objective": "min"}));
    assert_mentions(&plain.json(422)["detail"], &["need a scorer"]);
    let generator = Form::default().file("generator", "g.rs", "fn main() {}");
    let with_attempts = generator.text("settings", r#"{"scale": "relative"}"#);
    let refusal = round.admin().api_upload("/problems/pack/test-sets", with_attempts).refusal(422);
    assert!(refusal.contains("attempts"), "{refusal}");
    assert!(
        round
            .create("icpc", json!({"problems": ["pack"]}))
            .refusal(422)
            .contains("`points` scoring")
    );
}
