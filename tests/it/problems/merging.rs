//! An upload changes what it brings, and nothing else.

use serde_json::json;

use super::*;

fn merge(files: Files) -> Form {
    Form::files(files).text("tests", "merge")
}

fn score(user: &Client) -> Value {
    user.api_get("/problems/sums").json(200)["progress"]["score"].take()
}

/// The name, sample tick, weight and group of each test.
fn layout(set: &Value) -> Vec<String> {
    let fields = |test: &Value| ["name", "sample", "weight", "group"].map(|it| text(&test[it]));
    set["tests"].as_array().unwrap().iter().map(|test| fields(test).join(" ")).collect()
}

#[test]
fn a_merge_replaces_and_adds_files_and_the_other_tests_stay() {
    let server = server();
    let (admin, ada, bob) = (server.admin(), server.user("ada"), server.user("bob"));
    admin.add_problem("sums", &[SUMS, &[("3.in", "3 0\n"), ("3.out", "3\n")]].concat());
    let full = ada.submit("/problems/sums", &[RIGHT, &[("3.out", "3\n")]].concat());
    let lone = bob.submit("/problems/sums", &[("3.out", "4\n")]);

    let second = publish_new(admin, "sums", merge(&[("3.in", "3 0\n"), ("3.ans", "4\n")]));
    assert_eq!(column(&second["tests"], "name"), ["1", "2", "3", "10"]);
    assert_lists(&second["warnings"], &[]);
    assert_eq!(result(&rejudged(&ada, &full, 2)), "wrong_answer 75.0");
    assert_eq!(result(&rejudged(&bob, &lone, 2)), "partial 25.0");

    let third = publish_new(admin, "sums", merge(&[("3.ans", "3\n")]));
    assert_eq!(test_file(admin, &third, "3.in"), "3 0\n");
    rejudged(&ada, &full, 3);
    assert_eq!(score(&ada), 100.0);

    let zipped = archive(&[("tests/4.in", "4"), ("tests/4.out", "4"), ("tests/2.in", "0 222\n")]);
    let fourth = publish_new(admin, "sums", zipped.text("tests", "merge"));
    assert_eq!(column(&fourth["tests"], "name"), ["1", "2", "3", "4", "10"]);
    assert_lists(&fourth["warnings"], &[&["`2` has a new input, and keeps its old answer"]]);

    let own_page = Form::default().file("answer:10", "whatever.txt", utf16("7\r\n"));
    assert_eq!(test_file(admin, &publish_new(admin, "sums", own_page), "10.ans"), "7\n");

    // As released, an upload that says nothing is the whole set.
    let whole = upload_set(admin, "sums", Form::files(&[("3.in", "3"), ("3.ans", "3")])).json(201);
    assert_lists(&whole["warnings"], &[&["drops tests `1`, `2`, `4`, `10`"]]);
}

#[test]
fn a_merge_that_would_need_a_guess_is_refused() {
    let server = server();
    let admin = server.admin();
    admin.add_problem("sums", SUMS);
    for (form, cause) in [
        (merge(&[("9.ans", "9")]), "`9.ans` is an answer without an input"),
        (merge(&[("1.txt", "9")]), "could be the input or the answer of test 1"),
        (merge(&[("9.in", "9")]), "no answer"),
        (merge(&[]), "Nothing was sent"),
        (Form::default().file("input:9", "9.in", "9"), "no test named 9"),
        (Form::files(&SUMS[..2]).text("tests", "add"), "merge"),
    ] {
        assert_mentions(&upload_set(admin, "sums", form).json(422)["detail"], &[cause]);
    }
    admin.api_get("/problems/sums/test-sets/2").expect(404);
}

#[test]
fn the_same_tests_and_one_more_keep_their_weights_ticks_and_groups() {
    let server = server();
    let admin = server.admin();
    let tests = [SUMS, &[("sample.in", "5 5\n"), ("sample.out", "10\n")]].concat();
    admin.add_problem("sums", &tests);
    let changes = json!({
        "groups": [{"name": "all", "points": 50, "aggregation": "sum"}],
        "tests": [
            {"name": "1", "sample": true},
            {"name": "2", "group": "all", "weight": 3},
            {"name": "10", "group": "all"},
            {"name": "sample", "sample": false, "group": "all", "weight": 2},
        ],
    });
    let mut expected = layout(&publish_new(admin, "sums", settings(changes)));

    let more = [&tests[..], &[("11.in", "1 1\n"), ("11.out", "2\n")]].concat();
    let set = publish_new(admin, "sums", archive(&more));
    let mut found = layout(&set);
    expected.push("11 false 1.0 all".into());
    expected.sort();
    found.sort();
    assert_eq!(found, expected);
    assert_lists(&set["warnings"], &[&["new test `11` was put in group `all`"]]);
    let zip = server.user("pupil").api_get("/problems/sums/inputs.zip").expect(200).body;
    let names = crate::support::unzip(&zip).into_iter().map(|(name, _)| name);
    let answers: Vec<String> = names.filter(|name| name.ends_with(".ans")).collect();
    assert!(answers.len() == 1 && answers[0].ends_with("1.ans"), "{answers:?}");
}

#[test]
#[cfg(unix)]
fn each_test_keeps_its_own_checker_arguments_and_attempts_get_the_commonest() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let wants_its_argument = r#"fn main() {
        let output = std::io::read_to_string(std::io::stdin()).unwrap();
        let is_right = std::env::args().nth(4).as_deref() == Some(output.trim());
        std::process::exit(if is_right { 42 } else { 43 });
    }"#;
    let package = [
        ("problem.yaml", "name: Sums\nvalidation: custom\n"),
        ("output_validators/check/check.rs", wants_its_argument),
        ("submissions/accepted/solver.rs", SOLVER),
        ("data/secret/a/testdata.yaml", "output_validator_flags: usual\n"),
        ("data/secret/a/1.in", "1 1\n"),
        ("data/secret/a/2.in", "2 2\n"),
        ("data/secret/b/testdata.yaml", "output_validator_flags: last\n"),
        ("data/secret/b/3.in", "3 3\n"),
    ];
    let form = archive(&package)
        .file("generator", "generator.rs", GENERATOR)
        .text("trust_checker", "true");
    let names = column(&create(admin, "sums", form).json(201)["tests"], "name");

    let inputs = names.iter().map(String::as_str).chain(["new"]);
    let inputs: Vec<_> =
        inputs.zip(1..).map(|(it, n)| (format!("{it}.in"), format!("{n} 0"))).collect();
    let set = publish_new(admin, "sums", archive(&inputs));
    assert_mentions(&set["warnings"], &["The new `new` got the commonest"]);
    let output = |(name, word): (&str, &'static str)| (format!("{name}.out"), word);
    let words =
        names.iter().map(String::as_str).chain(["new"]).zip(["usual", "usual", "last", "usual"]);
    let judged = user.submit("/problems/sums", &Vec::from_iter(words.map(output)));
    assert_eq!(result(&judged), "accepted 100.0");

    let attempt = user.api_post("/problems/sums/attempts", json!({})).json(201);
    let judged = user.submit(&format!("/attempts/{}", text(&attempt["id"])), &[("out", "usual")]);
    assert_eq!(judged["verdict"], "accepted");
}

#[test]
fn a_folder_in_a_merge_means_what_it_means_in_a_whole_upload() {
    let server = server();
    let admin = server.admin();
    let tests = |paths: &str| {
        let files = |path| {
            [(format!("{path}.in"), format!("{path}\n")), (format!("{path}.ans"), "1\n".into())]
        };
        archive(&paths.split(' ').flat_map(files).collect::<Vec<_>>())
    };
    create(admin, "sums", tests("sample_tests/1 small/1 big/1")).expect(201);
    let changes = json!({
        "groups": (["small", "big"].map(|name| json!({"name": name, "points": 50, "aggregation": "sum"}))),
        "tests": [{"name": "small-1", "group": "small"}, {"name": "big-1", "group": "big"}],
    });
    publish_new(admin, "sums", settings(changes));
    let sets = ["sample_tests/2", "small/3", "big/3"]
        .map(|path| publish_new(admin, "sums", tests(path).text("tests", "merge")));
    sets.iter().for_each(|set| assert_lists(&set["warnings"], &[]));
    let mut found = layout(&sets[2]);
    found.sort();
    let expected = "big-1 false 1.0 big,big-3 false 1.0 big,sample-1 true 1.0 null,\
                    sample-2 true 1.0 null,small-1 false 1.0 small,small-3 false 1.0 small";
    assert_eq!(found.join(","), expected);

    create(admin, "plain", tests("example/1 example/2")).expect(201);
    let merged = |paths| {
        upload_set(admin, "plain", tests(paths).text("tests", "merge").text("base", "1")).json(201)
    };
    assert_eq!(layout(&merged("example/1 example/2")), ["1 false 1.0 null", "2 false 1.0 null"]);
    assert_eq!(column(&merged("1 2 hard/1")["tests"], "name"), ["1", "2", "hard-1"]);
    assert_lists(
        &merged("hard/1")["warnings"],
        &[&["replaces the input of test `1`", "hard-1.in"]],
    );
}

#[test]
#[cfg(unix)]
fn a_merge_changes_no_program_rule_or_image_in_passing() {
    let server = server();
    let admin = server.admin();
    let package = [("problem.yaml", "name: Sums\n"), ("data/secret/1.in", "1 2\n")];
    create(admin, "sums", archive(&package).file("solver", "solver.rs", SOLVER)).expect(201);
    let first = publish_new(admin, "sums", settings(json!({"rule": {"abs_tol": 0.5}})));

    let part = [package[0], ("data/secret/2.in", "2 2\n"), ("data/secret/1.ans", "3\n")];
    publish_new(admin, "sums", archive(&part).text("tests", "merge"));
    let strays = [("3.in", "3 3\n"), ("make_tests.rs", "fn main() {}"), ("sketch.png", "x")];
    let set = publish_new(admin, "sums", merge(&strays));
    assert_eq!((&set["rule"], &set["programs"]), (&first["rule"], &first["programs"]));
    assert_eq!(column(&set["tests"], "name"), ["1", "2", "3"]);
    assert_mentions(&set["report"], &["Not used", "make_tests.rs", "sketch.png"]);
    let judged =
        admin.submit("/problems/sums", &[("1.out", "3.4"), ("2.out", "4.4"), ("3.out", "6.4")]);
    assert_eq!(result(&judged), "accepted 100.0");

    let emptied = upload_set(admin, "sums", merge(&[("2.ans", "")])).json(201);
    assert_mentions(&emptied["warnings"], &["an empty answer for test `2`"]);
    let solved = upload_set(admin, "sums", merge(&[("solver.rs", "fn main() {}")])).json(201);
    assert_mentions(&solved["warnings"], &["changes the solver", "Version 5 was not live"]);
}
