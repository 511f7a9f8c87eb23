//! Values on scoreboards, and who sees them.

use super::*;
use crate::contests::{board, cell, items, pick};

#[test]
fn a_frozen_best_shows_through_nobodys_points() {
    let round = with_pack(json!({"scale": "relative"}));
    add_cup(&round, json!({}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    send(&ada, CUP, ["10", "10"]);
    send(&bob, CUP, ["5", "10"]);
    round.act("/contests/cup/freeze", json!({}));
    let seen_by_ada = || {
        let routes = [CUP, PRACTICE, "/submissions", "/problems", "/contests/cup/problems"];
        (routes.map(|route| ada.api_get(route).json(200)), board(&ada, "user rank score"))
    };
    let before = seen_by_ada();
    assert_eq!(send(&bob, CUP, ["777", ""])["score"], 50.0);
    assert_eq!(seen_by_ada(), before);
    for path in [
        "/contests/cup/scoreboard",
        "/contests/cup/projector",
        "/api/v1/contests/cup/scoreboard.csv",
        CUP,
    ] {
        assert!(!ada.page(path).contains(">777"), "{path}");
    }
    assert_eq!(score(&bob, CUP), 100.0);
    assert_eq!(board(round.admin(), "user score"), json!([["bob", 100.0], ["ada", 50.64]]));

    round.act("/contests/cup/unfreeze", json!({}));
    let tests = json!([
        {"name": "a", "value": 10.0, "points": 0.64, "best": false},
        {"name": "b", "value": 10.0, "points": 50.0, "best": true},
    ]);
    assert_eq!(cell(&ada, "ada", "tests"), json!([tests]));
    round.rule_on("bob", json!({"disqualified": true}));
    assert_eq!(board(&ada, "user score"), json!([["ada", 100.0]]));
}

#[test]
fn a_board_is_for_strangers_for_participants_or_for_each_row_alone() {
    let round = with_pack(json!({"scale": "relative"}));
    let (ada, bob, outsider) = (round.user("ada"), round.user("bob"), round.user("outsider"));
    for name in ["ada", "bob"] {
        round.act(&format!("/users/{name}/settings"), json!({"groups": ["class"]}));
    }
    add_cup(&round, json!({"groups": ["class"], "scoreboard": "public"}));
    send(&ada, CUP, ["10", ""]);
    send(&bob, CUP, ["40", ""]);
    let stranger = round.anonymous();
    assert_eq!(board(&stranger, "user score"), json!([["bob", 50.0], ["ada", 12.5]]));
    assert!(stranger.page("/contests/cup/scoreboard").contains("bob"));
    assert!(outsider.page("/contests/cup/projector").contains("bob"));
    outsider.api_get(CUP).expect(404);

    round.change(json!({"scoreboard": "participants", "groups": []}));
    assert!(stranger.api_get("/contests/cup/scoreboard").status >= 400);
    assert_eq!(items(&outsider, "/contests/cup/scoreboard").len(), 2);

    round.change(json!({"scoreboard": "own"}));
    assert_eq!(board(&ada, "user rank score"), json!([["ada", null, 0.0]]));
    let own = &cell(&ada, "ada", "tests")[0][0];
    assert_eq!(pick(own, "value points best"), json!([10.0, null, false]));
    assert_eq!(pick(&send(&ada, CUP, ["20", "1"]), "verdict score"), json!(["accepted", null]));
    for path in ["scoreboard", "scoreboard/live", "projector"] {
        assert!(!ada.page(&format!("/contests/cup/{path}")).contains("bob"), "{path}");
    }
    assert!(!ada.api_get("/contests/cup/scoreboard.csv").expect(200).text().contains("bob"));
    round.end();
    assert_eq!(board(&ada, "user rank score"), json!([["ada", null, 75.0]]));
}

#[test]
fn a_public_board_is_open_where_registration_is_closed() {
    let round = Round::without_contest(&["--registration", "closed"]);
    round.create("cup", json!({})).expect(201);
    round.anonymous().api_get("/contests/cup/scoreboard").expect(401);
    round.change(json!({"scoreboard": "public"}));
    assert_eq!(board(&round.anonymous(), "user"), json!([]));
    round.anonymous().page("/contests/cup/scoreboard");
    round.anonymous().api_get("/contests/cup/problems").expect(401);
}
