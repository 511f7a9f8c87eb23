//! Packages that were made for other judges.

use std::path::Path;

use serde_json::json;

use super::export::assert_round_trip;
use super::*;

fn package(name: &str) -> Form {
    let path = format!("../shared/corpus/packages/{name}.tar.gz");
    let bytes = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    Form::files(&[(format!("{name}.tar.gz"), bytes)])
}

const SAME_TOKENS: &str = r#"fn main() {
    let answer = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    std::process::exit(if answer.split_whitespace().eq(output.split_whitespace()) { 42 } else { 43 });
}"#;

#[test]
#[ignore = "needs the corpus"]
fn real_packages_give_their_stated_results_and_their_answers_score_full_marks() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    for (name, cause) in
        [("kattis-draft-guess", "interactive"), ("kattis-legacy-different", "checker")]
    {
        assert_mentions(&create(admin, name, package(name)).json(422)["detail"], &[cause]);
    }
    let rule = |ignore_case, abs_tol: Option<f64>, rel_tol: Option<f64>| json!({"mode": "tokens", "ignore_case": ignore_case, "abs_tol": abs_tol, "rel_tol": rel_tol});
    let any_case = rule(true, None, None);
    // The package, its title, samples and secret tests, rule, and the score without its last test.
    let cases = [
        (
            "kattis-legacy-rmc2018-qaly",
            "Quality-Adjusted Life-Year",
            [1, 10],
            rule(true, Some(1e-3), None),
            90.0,
        ),
        ("kattis-legacy-po2018-rulltrappa", "Rulltrappa", [3, 52], any_case.clone(), 80.0),
        ("kattis-2025-scoring", "Sample Scoring problem", [1, 6], any_case, 30.0),
        (
            "polygon-little-h-reboot",
            "Little H And Reboot",
            [1, 14],
            rule(false, Some(1e-4), Some(1e-4)),
            92.86,
        ),
        ("kattis-legacy-different", "A Different Problem", [1, 2], json!(null), 50.0),
    ];
    for (name, title, counts, rule, short_score) in cases {
        let form = match rule {
            Value::Null => package(name).file("checker", "checker.rs", SAME_TOKENS),
            _ => package(name),
        };
        let set = create(admin, name, form).json(201);
        let venue = format!("/problems/{name}");
        let problem = user.api_get(&venue).json(200);
        let samples = column(&problem["tests"], "sample");
        let counted = ["true", "false"].map(|kind| samples.iter().filter(|it| *it == kind).count());
        assert_eq!((&*text(&problem["title"]), counted, &problem["rule"]), (title, counts, &rule));
        assert_mentions(&user.api_get(&format!("{venue}/statement")).json(200)["html"], &["<p>"]);

        let mut outputs = own_answers(admin, &set);
        assert_eq!(result(&user.submit(&venue, &outputs)), "accepted 100.0", "{name}");
        outputs.last_mut().unwrap().1 = "wrong".into();
        assert_eq!(user.submit(&venue, &outputs)["score"], short_score, "{name}");
        assert_round_trip(admin, name);
    }
}
