//! Values in the ICPC format, in and out.

use super::*;
use crate::contests::pick;
use crate::problems::{assert_mentions, assert_verified};
use crate::support::unzip;

const VALIDATOR: &str = r#"fn main() {
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    let Ok(value) = output.trim().parse::<f64>() else { std::process::exit(43) };
    std::fs::write(std::env::args().nth(3).unwrap() + "/score.txt", value.to_string()).unwrap();
    std::process::exit(42)
}"#;
const DATA: &[(&str, &str)] = &[
    ("data/secret/a.in", "1"),
    ("data/secret/a.ans", ""),
    ("data/secret/b.in", "2"),
    ("data/secret/b.ans", ""),
];

#[test]
fn icpc_packages_without_a_maximum_or_that_minimise_give_values() {
    let round = Round::without_contest(&[]);
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    let unbounded = [
        ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring"),
        ("data/secret/test_group.yaml", "max_score: unbounded\nscore_aggregation: sum"),
        ("output_validator/check.rs", VALIDATOR),
    ];
    let least = [
        ("problem.yaml", "type: scoring\nvalidation: custom score\ngrading: {objective: min}"),
        ("output_validators/check/check.rs", VALIDATOR),
    ];
    for (slug, files, goal, expected) in [
        ("most", &unbounded[..], json!(["max", "raw"]), 1500.5),
        ("least", &least, json!(["min", "relative"]), 75.0),
    ] {
        let set = upload(round.admin(), slug, &[DATA, files].concat(), json!({})).json(201);
        assert_eq!((pick(&set, "objective scale"), &set["live"]), (goal, &json!(true)), "{set}");
        let venue = format!("/problems/{slug}");
        send(&bob, &venue, ["750", "0.5"]);
        assert_eq!(send(&ada, &venue, ["1500", "0.5"])["score"], expected);
    }
}

fn add_one_of_each_scale(admin: &Client) -> [&'static str; 3] {
    let targets = json!([{"name": "a", "target": 40}, {"name": "b", "target": 8}]);
    let settings = [
        ("raw", json!({})),
        ("least", json!({"objective": "min"})),
        ("aimed", json!({"scale": "target", "tests": targets})),
    ];
    settings.map(|(slug, settings)| {
        upload(admin, slug, PACK, settings).expect(201);
        slug
    })
}

#[test]
fn an_export_states_the_goal_in_the_formats_own_words_and_imports_back() {
    let round = Round::without_contest(&[]);
    let (admin, ada) = (round.admin(), round.user("ada"));
    let export =
        |slug: &str, query: &str| admin.api_get(&format!("/problems/{slug}/export{query}"));
    for slug in add_one_of_each_scale(admin) {
        let (copy, zip) = (format!("{slug}-copy"), export(slug, "").expect(200).body);
        let form = Form::files(&[("export.zip", zip)]).text("slug", &copy).text("publish", "true");
        admin.api_upload("/problems", form).expect(201);
        let [copied, original] = [&*copy, slug].map(|slug| {
            let venue = format!("/problems/{slug}");
            let sent = send(&ada, &venue, ["10", "oops"]);
            let goal = pick(&ada.api_get(&venue).json(200), "objective scale");
            (goal, sent["score"].clone(), tests_of(&sent, "name verdict value hint"))
        });
        assert_eq!(copied, original);
    }
    let text_of = |slug, query, end: &str| {
        let files = unzip(&export(slug, query).expect(200).body);
        json!(String::from_utf8_lossy(&files.iter().find(|it| it.0.ends_with(end)).expect(end).1))
    };
    assert_mentions(
        &text_of("raw", "?format=2025-09", "secret/test_group.yaml"),
        &[r#"max_score: "unbounded""#],
    );
    // The default format cannot say that scores have no maximum, so that is not assumed in silence.
    let mut bare = unzip(&export("raw", "").expect(200).body);
    bare.retain(|(name, _)| !name.ends_with("outjudge.yaml"));
    let bare = Vec::from_iter(bare.iter().map(|(name, bytes)| (&**name, bytes)));
    let form = Form::files(&[("bare.zip", crate::support::zip(&bare))]).text("slug", "bare");
    assert_mentions(&admin.api_upload("/problems", form).json(201)["warnings"], &["`scale: raw`"]);
    assert_mentions(&text_of("least", "", "/problem.yaml"), &[r#"grading: {"objective":"min"}"#]);
    assert!(export("least", "?format=2025-09").refusal(422).contains("lower values are better"));
}

#[test]
#[ignore = "needs verifyproblem (PyPI problemtools)"]
fn exports_with_values_pass_verifyproblem() {
    let round = Round::without_contest(&[]);
    for slug in add_one_of_each_scale(round.admin()).into_iter().chain(["round-trip"]) {
        assert_verified(round.admin(), slug);
    }
}
