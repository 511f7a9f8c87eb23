use std::collections::HashSet;

use super::*;

const GENERATOR: &str = r#"fn main() {
    println!("{}", std::env::args().nth(1).unwrap());
}"#;

fn solver(factor: u128) -> Form {
    let source = format!(
        r#"fn main() {{
            let n: u128 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
            println!("{{}}", n * if n < 100 {{ 2 }} else {{ {factor} }});
        }}"#
    );
    Form::default().file("solver", "solver.rs", source)
}

/// `double` with a generator, in a contest where only attempts score.
fn round_with_attempts(rules: Value) -> Round {
    let round = Round::without_contest(&[]);
    round.publish("double", solver(2).file("generator", "generator.rs", GENERATOR));
    round.create("cup", merged(json!({"attempts": true}), rules)).expect(201);
    round
}

fn start(user: &Client, venue: &str) -> Value {
    user.api_post(&format!("{venue}/attempts"), json!({})).json(201)
}

fn input(user: &Client, attempt: &Value) -> u128 {
    user.get(attempt["input_url"].as_str().unwrap()).expect(200).text().trim().parse().unwrap()
}

fn answer(user: &Client, attempt: &Value, output: u128) -> Reply {
    try_submit(user, &format!("/attempts/{}", id(attempt)), &[("any.txt", &output.to_string())])
}

#[test]
fn each_attempt_has_its_own_input_and_one_output() {
    let round = round_with_attempts(json!({"max_tries": 2}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    let asked: Vec<Value> = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..6).map(|_| scope.spawn(|| start(&ada, VENUE))));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let first = &asked[0];
    assert!(asked.iter().all(|attempt| attempt == first));
    assert_eq!(ada.api_get(VENUE).json(200)["attempt"], *first);
    assert!(
        (240..=360)
            .contains(&time(&first["expires_at"]).duration_since(Timestamp::now()).as_secs())
    );
    bob.get(first["input_url"].as_str().unwrap()).refusal(404);
    answer(&bob, first, 0).refusal(404);
    answer(round.admin(), first, 0).refusal(403);

    let previews = [0, 2 * input(&ada, first)].map(|output| {
        let text = format!("\u{feff}{output}\r\n");
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        let path = format!("/attempts/{}/preview", id(first));
        let mut preview = ada.api_upload(&path, Form::files(&[("a.txt", bytes)])).json(200);
        assert_eq!(preview["first_lines"].take(), json!([output.to_string()]));
        preview
    });
    assert_eq!(previews[0], previews[1]);
    assert_eq!(pick(&previews[0], "lines sample_lines"), json!([1, ["14"]]));
    assert!(previews[0]["encoding"].as_str().unwrap().contains("UTF-16"));

    assert_eq!(answer(&ada, first, 0).json(201)["verdict"], "wrong_answer");
    answer(&ada, first, 2 * input(&ada, first)).refusal(409);
    let second = start(&ada, VENUE);
    let inputs = [input(&ada, first), input(&ada, &second), input(&bob, &start(&bob, VENUE))];
    assert_eq!(HashSet::from(inputs).len(), 3);
    let right = answer(&ada, &second, 2 * inputs[1]).json(201);
    assert_eq!(pick(&right, "verdict score"), json!(["accepted", 100.0]));
    assert_eq!(cell(&ada, "ada", "solved tries rejections"), json!([true, 2, 1]));
    ada.api_post(&format!("{VENUE}/attempts"), json!({})).refusal(403);
}

#[test]
fn running_out_is_one_rejection_and_a_late_output_is_kept_without_scoring() {
    let round = round_with_attempts(json!({}));
    let ada = round.user("ada");
    round.act("/problems/double/settings", json!({"attempt_seconds": 1}));
    assert_eq!(board(&ada, "user"), json!([]));
    let attempt = start(&ada, VENUE);
    sleep_past(&attempt["expires_at"]);
    assert_eq!(cell(&ada, "ada", "solved tries rejections"), json!([false, 1, 1]));

    let late = answer(&ada, &attempt, 2 * input(&ada, &attempt)).json(201);
    assert_eq!(late["late"], true);
    ada.api_get(&format!("/submissions/{}/outputs/attempt", id(&late))).expect(200);
    assert_eq!(cell(&ada, "ada", "solved tries rejections"), json!([false, 1, 1]));
    assert_eq!(ada.api_get(VENUE).json(200)["tries"]["used"], 1);
    round.act(&format!("/submissions/{}/accept-late", id(&late)), json!({}));
    assert_eq!(cell(&ada, "ada", "solved tries rejections"), json!([true, 1, 0]));
}

#[test]
fn only_attempts_score_and_admins_alone_see_a_borrowed_output() {
    let round = round_with_attempts(json!({"ends_at": in_seconds(200)}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    assert_eq!(ada.submit(VENUE, RIGHT)["verdict"], "accepted");
    assert_eq!(ada.api_get(VENUE).json(200)["progress"]["score"], 0.0);
    assert_eq!(cell(&ada, "ada", "score tries"), json!([0.0, 0]));

    let (adas, bobs) = (start(&ada, VENUE), start(&bob, VENUE));
    assert_eq!(adas["expires_at"], round.contest()["ends_at"]);
    let borrowed = answer(&bob, &bobs, 2 * input(&ada, &adas)).json(201);
    assert_eq!(borrowed["verdict"], "wrong_answer");
    assert!(borrowed["tests"][0].get("note").is_none());
    let seen = round.admin().api_get(&format!("/submissions/{}", id(&borrowed))).json(200);
    assert_eq!(seen["tests"][0]["note"], "This is the right answer to the input given to ada.");

    round.end();
    assert!(bob.api_post(&format!("{VENUE}/attempts"), json!({})).refusal(403).contains("time"));
}

#[test]
fn a_new_solver_rejudges_answered_attempts_and_judges_live_ones() {
    let round = round_with_attempts(json!({}));
    let [ada, bob, cat] = ["ada", "bob", "cat"].map(|name| round.user(name));
    for (user, factor) in [(&ada, 2), (&bob, 3)] {
        let attempt = start(user, VENUE);
        answer(user, &attempt, factor * input(user, &attempt)).expect(201);
    }
    let live = start(&cat, VENUE);
    assert_eq!(board(&ada, "user solved"), json!([["ada", 1], ["bob", 0]]));
    round.rejudge("double", solver(3));
    assert_eq!(board(&ada, "user solved"), json!([["bob", 1], ["ada", 0]]));
    for (user, attempt) in [(&cat, live), (&ada, start(&ada, VENUE))] {
        assert_eq!(
            answer(user, &attempt, 3 * input(user, &attempt)).json(201)["verdict"],
            "accepted"
        );
    }
}

#[test]
fn both_built_in_problems_hand_out_attempts_in_practice() {
    let round = Round::without_contest(&[]);
    let ada = round.user("ada");
    for slug in ["coloring-game", "integer-game"] {
        let venue = format!("/problems/{slug}");
        let attempt = start(&ada, &venue);
        let output =
            crate::support::solve(slug, &ada.get(attempt["input_url"].as_str().unwrap()).body);
        ada.submit(&format!("/attempts/{}", id(&attempt)), &[("out", output)]);
        assert_eq!(
            pick(&ada.api_get(&venue).json(200)["progress"], "solved score"),
            json!([true, 100.0])
        );
    }
    ada.api_post("/problems/double/attempts", json!({})).refusal(409);
}
