//! Packages that were made for other judges.

use std::io::Read;
use std::path::Path;

use serde_json::json;

use super::export::assert_round_trip;
use super::*;

fn corpus_file(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus").join(path))
        .unwrap()
}

pub(super) fn packed(folder: &str, name: &str) -> Form {
    Form::files(&[(format!("{name}.tar.gz"), corpus_file(&format!("{folder}/{name}.tar.gz")))])
}

fn package(name: &str) -> Form {
    packed("packages", name)
}

/// The files of one of the corpus's archives that lie in `folder`, by their paths from there.
pub fn files_in(archive: &str, folder: &str) -> Vec<(String, Vec<u8>)> {
    let bytes = corpus_file(archive);
    let mut tar = tar::Archive::new(flate2::read::GzDecoder::new(&bytes[..]));
    let read = |mut entry: tar::Entry<_>| {
        let path = format!("/{}", entry.path().unwrap().display());
        let inside = path.split_once(&format!("/{folder}/"))?.1.to_owned();
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).unwrap();
        entry.header().entry_type().is_file().then_some((inside, bytes))
    };
    tar.entries().unwrap().map(Result::unwrap).filter_map(read).collect()
}

fn small(name: &str) -> Form {
    archive(&files_in("small.tar.gz", &format!("{name}/package")))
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

#[test]
#[ignore = "needs the corpus"]
fn small_packages_score_as_on_their_own_judges() {
    let server = server();
    let admin = server.admin();
    let cases = [
        ("dmoj-args-format", "wrong_answer 0.0"),
        ("dmoj-batch-partial", "partial 60.0"),
        ("dmoj-linecount", "partial 75.0"),
        ("dmoj-folder-batches", "partial 30.0"),
        ("domjudge-undeclared-validator", "accepted 100.0"),
        ("export-full-points", "accepted 100.0"),
        ("hydro-case-scores", "partial 20.0"),
        ("hydro-points-fraction", "accepted 100.0"),
        ("icpc-legacy-uneven-scores", "accepted 100.0"),
        ("polygon-points-percent", "partial 30.0"),
    ];
    for (name, expected) in cases {
        // Several of their checkers give part marks to anything.
        create(admin, name, small(name).text("trust_checker", "true")).expect(201);
        let outputs = files_in("small.tar.gz", &format!("{name}/outputs"));
        let score = |slug: &str| result(&admin.submit(&format!("/problems/{slug}"), &outputs));
        assert_eq!(score(name), expected, "{name}");
        assert_round_trip(admin, name);
        assert_eq!(score(&format!("{name}-copy")), expected, "the copy of {name}");
    }
}

#[test]
#[ignore = "needs the corpus and g++"]
fn small_packages_are_read_as_on_their_own_judges_or_refused() {
    let server = server();
    let admin = server.admin();
    for (name, cause) in [("hydro-multi-pass", "multi-pass"), ("icpc-test-args", "`args`")] {
        assert_mentions(&create(admin, name, small(name)).json(422)["detail"], &[cause]);
    }
    let import = |name| create(admin, name, small(name)).json(201);
    assert_eq!(column(&import("dmoj-named-batch")["tests"], "group"), ["batch1", "batch2"]);
    assert_eq!(test_file(admin, &import("dmoj-no-input"), "hi.in"), "");
    assert_eq!(column(&import("domjudge-flat")["tests"], "name"), ["sum.1"]);
    assert_eq!(column(&import("domjudge-scores")["groups"], "points"), ["40.0", "60.0"]);
    assert_eq!(test_file(admin, &import("icpc-sample-out"), "sample-1.ans").trim(), "11");

    assert_eq!(import("accepted-with-zero-score")["status"], "ready");
    let judged = admin.submit("/problems/accepted-with-zero-score", &[("1.out", "0")]);
    assert_eq!(result(&judged), "partial 0.0");
    assert_mentions(&judged["tests"], &["valid"]);
    assert!(!admin.api_get("/problems/accepted-with-zero-score").text().contains("wrong_answer"));
}

#[test]
#[ignore = "needs the corpus and g++"]
fn whole_packages_score_as_on_their_own_judges() {
    let server = server();
    let admin = server.admin();
    let import = |name| create(admin, name, packed("whole", name)).json(201);

    let cueva = import("cms-obi2018-cueva");
    assert_eq!(column(&cueva["groups"], "points"), ["100.0"]);
    let outputs = own_answers(admin, &cueva);
    let score = |outputs| result(&admin.submit("/problems/cms-obi2018-cueva", outputs));
    assert_eq!([score(&outputs[..1]), score(&outputs[..])], ["partial 0.0", "accepted 100.0"]);

    import("dmoj-testlib-partial");
    let judged = admin.submit("/problems/dmoj-testlib-partial", &[("1.out", "\n")]);
    assert_eq!(result(&judged), "partial 5.0");

    let fibonacci = import("domjudge-fibonacci");
    assert_eq!(column(&fibonacci["groups"], "points"), ["25.0"; 4]);
    let mut outputs = own_answers(admin, &fibonacci);
    outputs.iter_mut().find(|(name, _)| name == "basic-2.out").unwrap().1 = "wrong".into();
    assert_eq!(admin.submit("/problems/domjudge-fibonacci", &outputs)["score"], 75.0);
}

#[test]
#[ignore = "needs the corpus, gcc, g++ and Python"]
fn packages_of_the_corpus_get_the_programs_that_they_need() {
    let server = server();
    let admin = server.admin();
    let testlib = Form::files(&[("testlib.h", corpus_file("whole/testlib.h"))]);
    admin.api_upload("/headers", testlib).expect(200);
    let small_ones = "c-solver checker-with-build-file hydro-no-testlib icpc-c-checker \
        old-cpp-solver polygon-online-judge-macro polygon-standard thread-stack";
    for name in small_ones.split(' ') {
        // Some of their checkers accept anything.
        let set = create(admin, name, small(name).text("trust_checker", "true")).json(201);
        assert_eq!(set["live"], true, "{set}");
    }
    let outputs = files_in("small.tar.gz", "polygon-online-judge-macro/outputs");
    assert_eq!(admin.submit("/problems/polygon-online-judge-macro", &outputs)["score"], 100.0);

    for (name, tests) in [
        ("polygon-standard-closest-pair", Some(19)),
        ("kattis-legacy-kth2014-numbertree", Some(29)),
        ("hydro-special-judge", None),
    ] {
        let set = create(admin, name, packed("whole", name)).json(201);
        let set = eventually(name, || {
            let now = admin.api_get(&format!("/problems/{name}/test-sets/{}", set["version"]));
            Some(now.json(200)).filter(|now| now["status"] != "preparing")
        });
        assert_eq!(set["live"], true, "{set}");
        let outputs = own_answers(admin, &set);
        assert_eq!(outputs.len(), tests.unwrap_or(outputs.len()));
        assert_eq!(result(&admin.submit(&format!("/problems/{name}"), &outputs)), "accepted 100.0");
        if name.starts_with("polygon") {
            assert_eq!(column(&set["groups"], "points"), ["20.0"; 5]);
        }
    }
}
