//! What a scorer's words mean, and its trial.

use super::*;
use crate::contests::pick;
use crate::problems::assert_mentions;
use crate::support::{solve, unzip};

#[test]
fn a_folder_of_inputs_and_a_scorer_is_a_live_problem_without_a_maximum() {
    let round = with_pack(json!({}));
    let ada = round.user("ada");
    let problem = ada.api_get(PRACTICE).json(200);
    assert_eq!(pick(&problem, "objective scale unbounded total"), json!(["max", "raw", true, 0.0]));

    let first = send(&ada, PRACTICE, ["!4,126,100", "21"]);
    assert_eq!(pick(&first, "verdict score total"), json!(["accepted", 4_126_121.0, 0.0]));
    let second = send(&ada, PRACTICE, ["4126099", "22"]);
    assert_eq!(
        tests_of(&second, "value best_value best_submission"),
        json!([[4_126_099.0, 4_126_100.0, first["id"]], [22.0, 22.0, second["id"]]])
    );
    assert_eq!([0, 1].map(|test| second["tests"][test]["improved"] == true), [false, true]);

    let problem = ada.api_get(PRACTICE).json(200);
    assert_eq!(tests_of(&problem, "best_value"), json!([[4_126_100.0], [22.0]]));
    assert_eq!(pick(&problem["progress"], "score solved"), json!([4_126_122.0, false]));
    let best = unzip(&ada.api_get(&format!("{PRACTICE}/best.zip")).expect(200).body);
    assert_eq!(Vec::from_iter(best.iter().map(|it| &it.1[..])), [&b"!4,126,100"[..], b"22"]);
}

#[test]
fn an_invalid_output_is_explained_at_every_level_and_a_failing_scorer_costs_nothing() {
    let round = with_pack(json!({}));
    let ada = round.user("ada");
    for feedback in ["verdict", "line", "full"] {
        round.act(&format!("{PRACTICE}/settings"), json!({"feedback": feedback}));
        let sent = send(&ada, PRACTICE, ["oops", ""]);
        let expected = json!(["wrong_answer", null, "<b>oops</b> is no number"]);
        assert_eq!(pick(&sent["tests"][0], "verdict value hint"), expected, "{feedback}");
    }
    send(&ada, PRACTICE, ["5", ""]);
    for output in ["abort", "NaN", "!12,5", "1e200"] {
        assert_eq!(
            send(&ada, PRACTICE, [output, ""])["tests"][0]["verdict"],
            "judge_error",
            "{output}"
        );
    }
    assert_eq!(score(&ada, PRACTICE), 5.0);
}

#[test]
fn large_integers_stay_exact_and_a_difference_of_one_decides() {
    let round = with_pack(json!({}));
    add_cup(&round, json!({}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    send(&ada, CUP, ["9007199254740991", ""]);
    send(&bob, CUP, ["9007199254740991", "1"]);
    let expected =
        json!([["bob", 1, 9_007_199_254_740_992.0], ["ada", 2, 9_007_199_254_740_991.0]]);
    assert_eq!(crate::contests::board(&ada, "user rank score"), expected);
    assert!(ada.page("/contests/cup/scoreboard").contains("9,007,199,254,740,991"));
    assert!(ada.api_get("/contests/cup/scoreboard.csv").text().contains(",9007199254740992"));
}

#[test]
fn a_scorer_may_take_junk_as_valid() {
    let round = Round::without_contest(&[]);
    let files =
        [("a.txt", "1"), ("scorer.rs", "fn main() { println!(\"{}\", std::env::args().count()) }")];
    assert_eq!(upload(round.admin(), "any", &files, json!({})).json(201)["live"], true);
    assert_eq!(round.user("ada").submit("/problems/any", &[("a.out", "x")])["score"], 3.0);
}

#[test]
#[ignore = "needs python3"]
fn a_scorer_that_cannot_start_fails_its_set() {
    let round = Round::without_contest(&[]);
    let try_scorer =
        |slug, text| upload(round.admin(), slug, &[("a.txt", "1"), ("score.py", text)], json!({}));
    for (slug, text, cause) in [
        ("syntax", "print(1", "SyntaxError"),
        ("module", "import no_such_module\nprint(1)", "no_such_module"),
        ("newer-python", "import itertools\nitertools.to_come()", "to_come"),
        ("late-module", "def main():\n    import no_such_module\nmain()", "no_such_module"),
    ] {
        let reply = try_scorer(slug, text);
        assert_mentions(&json!(reply.text()), &["score.py", cause, "\"failed\""]);
    }
    let usage = "import sys\nif len(sys.argv) != 4: sys.exit('usage: score.py IN OUT ANS')";
    let held = try_scorer("usage", usage).json(201);
    assert_eq!(pick(&held, "status live"), json!(["ready", false]));
    assert_mentions(&held["warnings"], &["score.py INPUT OUTPUT"]);
    for (slug, text) in [
        ("third", "import sys\nopen(sys.argv[3])"),
        ("typo", "import sys\nopen(argv[2])"),
        ("stdin", "print(int(input()))"),
    ] {
        assert_eq!(pick(&try_scorer(slug, text).json(201), "status live"), json!(["ready", false]));
    }
}

#[test]
fn the_built_in_round_trip_has_its_statements_values_and_a_baseline() {
    let round = Round::without_contest(&[]);
    let (ada, venue) = (round.user("ada"), "/problems/round-trip");
    for (trip, verdict, value) in [
        ("1 2 3 4", "accepted", json!(140.0)),
        ("1\r\n3\r\n2\r\n4", "accepted", json!(160.0)),
        ("1 2 3", "wrong_answer", json!(null)),
        ("1 2 3 3", "wrong_answer", json!(null)),
        ("0 1 2 3", "wrong_answer", json!(null)),
        ("1 2 3 4 1", "wrong_answer", json!(null)),
    ] {
        let sent = ada.submit(venue, &[("sample.out", trip)]);
        assert_eq!(pick(&sent["tests"][0], "verdict value"), json!([verdict, value]), "{trip}");
    }
    let input = ada.api_get(&format!("{venue}/inputs/2-valley")).expect(200).body;
    let sent = ada.submit(venue, &[("2-valley.out", solve("round-trip", &input))]);
    let problem = ada.api_get(venue).json(200);
    assert_eq!(sent["tests"][2]["value"].as_f64().unwrap(), problem["tests"][2]["baseline"]);
    assert_eq!(problem["progress"]["score"], 20.0);
}
