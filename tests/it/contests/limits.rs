use super::*;

fn tries(user: &Client) -> Value {
    pick(&user.api_get(VENUE).json(200)["tries"], "used left")
}

/// The statuses, sorted, of twelve tries that are sent at once.
fn rush(user: &Client) -> Vec<u16> {
    let mut statuses: Vec<u16> = std::thread::scope(|scope| {
        let send = |_| scope.spawn(|| try_submit(user, VENUE, WRONG).status);
        Vec::from_iter((0..12).map(send)).into_iter().map(|it| it.join().unwrap()).collect()
    });
    statuses.sort();
    statuses
}

#[test]
fn tries_run_out_even_in_a_rush_and_samples_and_refusals_cost_none() {
    let round = Round::new(json!({"max_tries": 3}));
    let ada = round.user("ada");
    ada.submit(VENUE, &[("sample-1.out", "0")]);
    try_submit(&ada, VENUE, &[("99.out", "0")]).refusal(422);
    assert_eq!(tries(&ada), json!([0, 3]));
    assert_eq!(rush(&ada), [[201; 3].as_slice(), &[403; 9]].concat());
    assert!(try_submit(&ada, VENUE, RIGHT).refusal(403).contains("all your tries"));
    ada.submit(VENUE, &[("sample-1.out", "14")]);
    assert_eq!(tries(&round.user("bob")), json!([0, 3]));
}

#[test]
fn the_wait_between_tries_holds_in_a_rush_and_says_how_long_it_is() {
    let round = Round::new(json!({"wait_seconds": 600}));
    let ada = round.user("ada");
    assert_eq!(rush(&ada), [[201].as_slice(), &[429; 11]].concat());
    let refused = try_submit(&ada, VENUE, RIGHT).expect(429);
    assert!((500..=600).contains(&refused.header("retry-after").parse::<u32>().unwrap()));
    ada.submit(VENUE, &[("sample-1.out", "14")]);
    let first = items(&ada, "/submissions").pop().unwrap();
    round.backdate(&first, 0);
    assert_eq!(ada.submit(VENUE, RIGHT)["verdict"], "accepted");
}

#[test]
fn repeating_the_last_try_with_its_key_is_not_another() {
    let round = Round::new(json!({"max_tries": 1, "wait_seconds": 600}));
    let ada = round.user("ada").with_header("idempotency-key", "once");
    assert_eq!(rush(&ada), [201; 12]);
    assert_eq!(items(&ada, "/submissions").len(), 1);
}

#[test]
fn a_required_source_comes_with_each_try_and_is_kept() {
    let round = Round::new(json!({"require_source": true, "max_tries": 1}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    assert!(try_submit(&ada, VENUE, RIGHT).refusal(422).contains("source"));
    ada.submit(VENUE, &[("sample-1.out", "14")]);
    let form = Form::files(RIGHT).file("source", "sol.py", "print(2)");
    let sent = ada.api_upload(&format!("{VENUE}/submissions"), form).json(201);
    let source = format!("/submissions/{}/source", id(&sent));
    assert_eq!(round.admin().api_get(&source).expect(200).text(), "print(2)");
    bob.api_get(&source).refusal(404);
}

#[test]
fn replacing_an_input_tells_those_who_answered_it_and_gives_their_tries_back() {
    let round = Round::new(json!({"max_tries": 1}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    ada.submit(VENUE, WRONG);
    bob.submit(VENUE, &RIGHT[1..]);
    round.rejudge("double", tests_with(&[("1.in", "50\n"), ("1.ans", "100\n")]));

    assert_eq!([tries(&ada), tries(&bob)], [json!([0, 1]), json!([1, 0])]);
    let notices = items(&ada, "/contests/cup/messages");
    assert!(notices[0]["body"].as_str().unwrap().contains("test 1 has been replaced"));
    assert!(items(&bob, "/contests/cup/messages").is_empty());
    let stale = Form::files(RIGHT).text("test_set", "1");
    ada.api_upload(&format!("{VENUE}/submissions"), stale).refusal(409);
    ada.submit(VENUE, &[("1.out", "100")]);
    assert_eq!(cell(&ada, "ada", "solved rejections"), json!([true, 0]));
}

#[test]
fn the_admin_is_warned_of_ways_around_the_limits() {
    let round = Round::new(json!({"max_tries": 1, "problems": ["double", "integer-game"]}));
    let warns = |of: &str| round.contest()["warnings"].to_string().contains(of);
    assert!(warns("second account") && warns("integer-game is a built-in"));
    assert_eq!(round.user("ada").api_get("/contests/cup").json(200)["warnings"], json!([]));
    round.change(json!({"groups": ["7A"]}));
    assert!(!warns("second account") && warns("7A has no members") && !warns("same time"));
    round.create("other", json!({})).expect(201);
    assert!(warns("double is also in the contest other, at the same time"));
    round.change(json!({"starts_at": in_seconds(7200), "ends_at": in_seconds(9000)}));
    assert!(warns("earlier contest other") && warns("double is open for practice"));
}
