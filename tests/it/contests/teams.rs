//! Teams: making them, what they share, and what nobody can carry out of one.

use super::*;

fn make(user: &Client, name: &str) -> Reply {
    user.api_post("/contests/cup/teams", json!({"name": name}))
}

fn join(user: &Client, team: &Value) -> Reply {
    user.api_post("/contests/cup/teams/join", json!({"code": team["code"]}))
}

fn leave(user: &Client) -> Reply {
    user.api_post("/contests/cup/teams/leave", json!({}))
}

fn place(round: &Round, name: &str, team: &str) -> Reply {
    round.admin().api_send(
        "PUT",
        &format!("/contests/cup/teams/members/{name}"),
        json!({"name": team}),
    )
}

/// `ada` and `bob` are the team `Red`, and `cy` is in none.
fn with_team(rules: Value) -> (Round, [Client; 3], Value) {
    let round = Round::new(merged(json!({"team_size": 2}), rules));
    let users = ["ada", "bob", "cy"].map(|name| round.user(name));
    let team = make(&users[0], "Red").json(201);
    assert_eq!(
        pick(&join(&users[1], &team).json(200), "name members"),
        json!(["Red", ["ada", "bob"]])
    );
    (round, users, team)
}

#[test]
fn members_share_submissions_progress_tries_questions_and_a_row() {
    let (round, [ada, bob, cy], _) = with_team(json!({"max_tries": 2}));
    let wrong = ada.submit(VENUE, WRONG);
    bob.submit(VENUE, &RIGHT[..1]);
    cy.submit(VENUE, WRONG);
    assert!(try_submit(&ada, VENUE, RIGHT).refusal(403).contains("tries"));
    assert_eq!(ada.api_get(VENUE).json(200)["progress"]["solved"], true);
    assert_eq!(
        board(&cy, "user members solved"),
        json!([["Red", ["ada", "bob"], 1], ["cy", [], 0]])
    );
    assert_eq!(
        pick_each(&items(&bob, "/submissions"), "user team"),
        json!([["bob", "Red"], ["ada", "Red"]])
    );
    let path = format!("/submissions/{}", id(&wrong));
    bob.api_get(&path).expect(200);
    cy.api_get(&path).expect(404);

    let asked = ada.api_post("/contests/cup/questions", json!({"question": "Why?"})).json(201);
    round.act(&format!("/contests/cup/questions/{}/reply", asked["id"]), json!({"body": "So."}));
    assert_eq!(pick_each(&items(&bob, "/contests/cup/messages"), "body"), json!([["So."]]));
    assert!(items(&cy, "/contests/cup/messages").is_empty());
}

#[test]
fn a_ruling_and_a_grade_are_the_teams_for_each_member() {
    let (round, [ada, bob, _], _) = with_team(json!({"scoring": "points"}));
    for name in ["ada", "bob", "cy"] {
        round.act(&format!("/users/{name}/settings"), json!({"groups": ["class"]}));
    }
    ada.submit(VENUE, WRONG);
    let grades = || round.admin().api_get("/groups/class/gradebook.csv").expect(200).text();
    assert!(
        ["ada,ada,66.67,66.67", "bob,bob,66.67,66.67"].iter().all(|it| grades().contains(it)),
        "{}",
        grades()
    );

    round.rule_on("ada", json!({"extra_minutes": 30}));
    round.end();
    assert_eq!(bob.submit(VENUE, RIGHT)["late"], false);
    round.rule_on("Red", json!({"disqualified": true}));
    try_submit(&ada, VENUE, RIGHT).expect(403);
    assert!(!grades().contains("100"), "{}", grades());
}

#[test]
fn members_share_an_attempt() {
    let (_round, [ada, bob, cy], _) =
        with_team(json!({"problems": ["integer-game"], "attempts": true}));
    let start =
        |user: &Client| user.api_post("/contests/cup/problems/integer-game/attempts", json!({}));
    let attempt = start(&ada).json(201);
    let path = format!("/attempts/{}", id(&attempt));
    let input = bob.api_get(&format!("{path}/input")).expect(200).body;
    cy.api_get(&format!("{path}/input")).expect(404);
    assert!(leave(&bob).refusal(409).contains("started work"));
    let output = crate::support::solve("integer-game", &input);
    assert_eq!(bob.submit(&path, &[("attempt.out", output)])["verdict"], "accepted");
    assert_eq!(board(&cy, "user solved"), json!([["Red", 1]]));
}

#[test]
fn a_team_has_a_name_of_its_own_and_a_size() {
    let (round, [ada, bob, cy], team) = with_team(json!({}));
    for (name, status) in [
        ("red", 409),
        ("BOB", 409),
        (" ", 422),
        ("R\u{200b}ed", 422),
        ("bob\u{200d}", 422),
        (&"x".repeat(61), 422),
    ] {
        make(&cy, name).expect(status);
    }
    let account = json!({"name": "red", "password": Server::PASSWORD});
    round.anonymous().api_post("/register", account).expect(422);
    assert!(join(&cy, &team).refusal(409).contains("full"));
    join(&cy, &json!({"code": "nonsense"})).expect(404);
    join(&bob, &team).expect(200);
    assert!(make(&ada, "Blue").refusal(409).contains("in a team already"));
    let smaller = merged(round.contest(), json!({"team_size": 1}));
    assert!(round.admin().api_send("PUT", "/contests/cup", smaller).status >= 400);

    leave(&bob).expect(204);
    leave(&ada).expect(204);
    assert!(items(round.admin(), "/contests/cup/teams").is_empty());
    make(&cy, "<i>=Red</i>").expect(201);
    cy.submit(VENUE, RIGHT);
    assert!(!cy.page("/contests/cup/scoreboard").contains("<i>"));
}

#[test]
fn nobody_carries_results_or_fresh_tries_to_another_team() {
    let (round, [ada, bob, cy], red) = with_team(json!({"max_tries": 1, "team_size": 3}));
    let (di, ed) = (round.user("di"), round.user("ed"));
    cy.submit(VENUE, WRONG);
    assert!(join(&cy, &red).refusal(409).contains("alone"));
    assert!(place(&round, "cy", "Red").refusal(409).contains("alone"));
    make(&cy, "Fresh").expect(409);

    ada.submit(VENUE, WRONG);
    leave(&bob).expect(409);
    join(&di, &red).expect(409);
    for member in ["ada", "bob"] {
        assert!(place(&round, member, "Blue").refusal(409).contains("another team"));
    }
    place(&round, "di", "Red").expect(204);
    try_submit(&di, VENUE, RIGHT).expect(403);

    round.admin().api_send("DELETE", "/contests/cup/teams/members/ada", json!({})).expect(204);
    try_submit(&ada, VENUE, RIGHT).expect(403);
    make(&ada, "Fresh").expect(403);
    join(&ada, &make(&ed, "Green").json(201)).expect(403);
    assert_eq!(cell(&bob, "Red", "tries"), json!([1]));
    assert_eq!(
        pick_each(&items(&bob, "/contests/cup/teams"), "members removed"),
        json!([[["bob", "di"], ["ada"]]])
    );

    round.rule_on("Green", json!({"disqualified": true}));
    assert!(place(&round, "ed", "Blue").refusal(409).contains("disqualified"));
    round.admin().api_send("DELETE", "/contests/cup/teams/members/ed", json!({})).expect(409);
}

#[test]
fn members_at_one_moment_pass_no_limit() {
    let (round, [ada, bob, _], _) = with_team(json!({"max_tries": 3}));
    let at_once = |jobs: Vec<&(dyn Fn() -> u16 + Sync)>| -> Vec<u16> {
        std::thread::scope(|scope| {
            let threads = Vec::from_iter(jobs.into_iter().map(|job| scope.spawn(job)));
            threads.into_iter().map(|it| it.join().unwrap()).collect()
        })
    };
    let by_ada = || try_submit(&ada, VENUE, WRONG).status;
    let by_bob = || try_submit(&bob, VENUE, WRONG).status;
    let statuses = at_once([&by_ada as &(dyn Fn() -> u16 + Sync), &by_bob].repeat(4));
    assert_eq!(statuses.iter().filter(|it| **it == 201).count(), 3, "{statuses:?}");

    // Either the submission was the user's own and the join is refused, or it was the team's.
    for turn in 0..6 {
        let [founder, racer, rival] = ["f", "r", "s"].map(|it| round.user(&format!("{it}{turn}")));
        let team = make(&founder, &format!("T{turn}")).json(201);
        let statuses =
            at_once(vec![&|| join(&racer, &team).status, &|| join(&rival, &team).status, &|| {
                try_submit(&racer, VENUE, WRONG).status
            }]);
        assert!(statuses[..2].contains(&409) && statuses[2] == 201, "{statuses:?}");
        let sent = items(&racer, "/submissions");
        assert_eq!(sent[0]["team"].is_string(), statuses[0] == 200, "{statuses:?}");
    }
}

#[test]
fn a_roster_makes_teams_all_or_none() {
    let round = Round::new(json!({"team_size": 2}));
    let import = |csv: &str| {
        round.admin().send("POST", "/api/v1/users/import?contest=cup", "text/csv", csv.as_bytes())
    };
    assert!(import("name,team\na,Red\nb,Red\nc,red\n").refusal(409).contains("3 members"));
    assert_eq!(items(round.admin(), "/users").len(), 1);
    import("name\na\n").expect(422);
    let teams = || pick_each(&items(round.admin(), "/contests/cup/teams"), "name members");
    import("name,Team\na,Red\nb,Red\nc,Blue\nd,Blue\ne,\n").expect(200);
    assert_eq!(teams(), json!([["Blue", ["c", "d"]], ["Red", ["a", "b"]]]));
    import("name,team\na,Blue\nc,Red\n").expect(200);
    assert_eq!(teams(), json!([["Blue", ["a", "d"]], ["Red", ["b", "c"]]]));
}

#[test]
fn a_client_that_knows_no_teams_changes_a_contest_without_undoing_them() {
    let (round, ..) = with_team(json!({"scoreboard": "own"}));
    let mut rules = round.contest();
    rules.as_object_mut().unwrap().retain(|key, _| !["team_size", "scoreboard"].contains(&&**key));
    let changed = round.admin().api_send("PUT", "/contests/cup", rules).json(200);
    assert_eq!(pick(&changed, "team_size scoreboard"), json!([2, "own"]));
}
