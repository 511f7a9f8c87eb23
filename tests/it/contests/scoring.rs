use super::*;

#[test]
fn two_rejections_and_an_accept_at_30_59_cost_70_until_a_rejudge_accepts_the_first() {
    let round = Round::new(json!({}));
    let ada = round.user("ada");
    for (files, second) in [(WRONG, 600), (&[("2.out", "5")], 1200), (RIGHT, 30 * 60 + 59)] {
        round.backdate(&ada.submit(VENUE, files), second);
    }
    ada.submit(VENUE, &[("2.out", "after the solve")]);
    assert_eq!(board(&ada, "user solved penalty"), json!([["ada", 1, 70]]));
    assert_eq!(cell(&ada, "ada", "minute tries rejections"), json!([30, 3, 2]));

    round.rejudge("double", tests_with(&[("1.ans", "3\n")]));
    assert_eq!(board(&ada, "user solved penalty"), json!([["ada", 1, 10]]));
}

#[test]
fn a_problem_sent_in_parts_is_solved_by_the_last_part_without_a_rejection() {
    let round = Round::new(json!({}));
    let ada = round.user("ada");
    round.backdate(&ada.submit(VENUE, &[("sample-1.out", "wrong")]), 60);
    round.backdate(&ada.submit(VENUE, &RIGHT[..2]), 5 * 60);
    round.backdate(&ada.submit(VENUE, &RIGHT[2..]), 9 * 60);
    assert_eq!(cell(&ada, "ada", "solved minute tries rejections"), json!([true, 9, 2, 0]));
    assert_eq!(board(&ada, "penalty"), json!([[9]]));
}

#[test]
fn icpc_ranks_by_solved_then_penalty_then_last_accept_and_leaves_admins_out() {
    let round = Round::new(json!({}));
    let tried = round.admin().submit(VENUE, RIGHT);
    assert_eq!(tried["verdict"], "accepted");
    round.backdate(&tried, 1);
    for (name, rejections, second) in
        [("ada", 0, 1800), ("bob", 1, 600), ("cat", 0, 1830), ("dan", 0, 1860)]
    {
        let user = round.user(name);
        (0..rejections).for_each(|_| round.backdate(&user.submit(VENUE, WRONG), 5));
        round.backdate(&user.submit(VENUE, RIGHT), second);
    }
    round.user("eve").submit(VENUE, WRONG);
    let expected =
        json!([[1, "bob", 30], [2, "ada", 30], [2, "cat", 30], [4, "dan", 31], [5, "eve", 0]]);
    assert_eq!(board(round.admin(), "rank user penalty"), expected);
    let firsts = ["ada", "bob"].map(|name| cell(round.admin(), name, "first_solve"));
    assert_eq!(json!(firsts), json!([[false], [true]]));
}

#[test]
fn the_best_or_the_last_output_counts_as_the_admin_chooses() {
    let round = Round::new(json!({"scoring": "points"}));
    let ada = round.user("ada");
    ada.submit(VENUE, RIGHT);
    ada.submit(VENUE, &WRONG[..1]);
    assert_eq!(board(&ada, "score solved"), json!([[100.0, 1]]));
    round.change(json!({"counting": "last"}));
    assert_eq!(board(&ada, "score solved"), json!([[66.67, 0]]));
    ada.submit(VENUE, &RIGHT[..1]);
    assert_eq!(board(&ada, "score solved"), json!([[100.0, 1]]));
}

#[test]
fn nearly_full_marks_are_never_shown_as_full() {
    let round = Round::new(json!({"scoring": "points"}));
    let ada = round.user("ada");
    let sent = ada.submit(VENUE, &RIGHT[..2]);
    for (weight, score) in [(49.5, 4.95), (1e6, 4.99)] {
        let test = |name, weight| json!({"name": name, "group": "all", "weight": weight});
        let settings = json!({
            "groups": [{"name": "all", "points": 5, "aggregation": "sum"}],
            "tests": [test("1", weight), test("2", weight), test("10", 1.0)],
        });
        round.rejudge("double", Form::default().text("settings", &settings.to_string()));
        let judged = ada.api_get(&format!("/submissions/{}", id(&sent))).json(200);
        assert_eq!(pick(&judged, "verdict score total"), json!(["partial", score, 5.0]));
        assert_eq!(board(&ada, "score solved"), json!([[score, 0]]));
        let csv = ada.api_get("/contests/cup/scoreboard.csv").text();
        assert!(csv.contains(&format!("1,ada,ada,{score},0,")), "{csv}");
    }
}

#[test]
fn a_contest_keeps_its_own_progress() {
    let round = Round::without_contest(&[]);
    let ada = round.user("ada");
    ada.submit("/problems/double", RIGHT);
    round.create("cup", json!({})).expect(201);
    assert_eq!(ada.api_get(VENUE).json(200)["progress"]["score"], 0.0);
    assert_eq!(board(&ada, "user"), json!([]));
}

#[test]
fn a_gradebook_has_a_groups_marks_in_each_contest_that_has_started() {
    let round =
        Round::new(json!({"scoring": "points", "groups": ["7A"], "freeze_at": in_seconds(-60)}));
    let roster = "name,display_name,group\nada,=1+1,7A\nbob,<b>x</b>,7A\ncat,Cat,7B";
    round.admin().send("POST", "/api/v1/users/import", "text/csv", roster.as_bytes()).expect(200);
    round.create("open", json!({"starts_at": in_seconds(-60)})).expect(201);
    round.create("other", json!({"groups": ["7B"]})).expect(201);
    round.create("later", json!({"groups": ["7A"], "starts_at": in_seconds(600)})).expect(201);
    let ada = round.token_for("ada");
    ada.submit(VENUE, WRONG);
    ada.submit("/contests/open/problems/double", RIGHT);

    assert_eq!(
        round.admin().api_get("/groups/7A/gradebook.csv").expect(200).text(),
        "user,display_name,cup,open,total\nada,'=1+1,66.67,100,166.67\nbob,<b>x</b>,0,,0\n"
    );
    assert!(ada.api_get("/contests/cup/scoreboard.csv").text().contains("ada,'=1+1,"));
    assert_eq!(board(&ada, "display_name"), json!([["=1+1"], ["<b>x</b>"]]));
    ada.api_get("/groups/7A/gradebook.csv").refusal(403);
    round.admin().api_get("/groups/7Z/gradebook.csv").refusal(404);
}
