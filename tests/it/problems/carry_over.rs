//! What a new test set keeps of the one before, and settings that make a version.

use serde_json::json;

use super::*;

#[test]
#[cfg(unix)]
fn what_an_upload_leaves_out_carries_over() {
    let server = server();
    let admin = server.admin();
    let package = [
        ("sample.in", "1 2"),
        ("a.in", "3 4"),
        ("b.in", "5 6"),
        ("solver.rs", SOLVER),
        ("validator.rs", VALIDATOR),
        ("generator.rs", GENERATOR),
        ("statement.md", "# Sums\n\nAdd."),
    ];
    let changes = json!({
        "rule": {"mode": "tokens", "abs_tol": 0.5},
        "limits": {"time_ms": 700, "memory_mib": 99},
        "groups": [{"name": "all", "points": 40, "aggregation": "min"}],
        "tests": [{"name": "a", "group": "all"}, {"name": "b", "group": "all"}],
    });
    let first =
        create(admin, "sums", archive(&package).text("settings", &changes.to_string())).json(201);

    let second = publish_new(admin, "sums", archive(&[("a.in", "3 4"), ("b.in", "50 60")]));
    for field in ["rule", "limits", "groups", "programs"] {
        assert_eq!(second[field], first[field]);
    }
    assert_eq!(column(&second["programs"], "role"), ["solver", "validator", "generator"]);
    assert_mentions(&second["report"], &["As before: the solver `solver.rs`, the validator"]);
    assert_eq!(column(&second["tests"], "group"), ["null", "all", "all"]);
    assert_eq!(test_file(admin, &second, "b.ans"), "110\n");
    assert_eq!(admin.api_get("/problems/sums").json(200)["title"], "Sums");

    let invalid = upload_set(admin, "sums", archive(&[("c.in", "-1")])).json(201);
    assert_lists(&invalid["errors"], &[&["c.in", "negative"]]);
    assert_lists(
        &invalid["warnings"],
        &[
            &["the groups were not carried over"],
            &["drops tests `a`, `b`"],
            &["drops the group `all`"],
        ],
    );

    let zero = "fn main() { println!(\"0\"); }";
    let resolved =
        upload_set(admin, "sums", Form::default().file("solver", "z.rs", zero)).json(201);
    assert_eq!(test_file(admin, &resolved, "b.ans"), "0\n");
    let unsolved = upload_set(admin, "sums", settings(json!({"remove": ["solver"]}))).json(201);
    assert_eq!(test_file(admin, &unsolved, "b.ans"), "110\n");

    // Built on a set whose solvers disagree, a looser rule lets them agree.
    let both = Form::default().file("solver", "a.rs", SOLVER).file("solver", "b.rs", zero);
    let torn = upload_set(admin, "sums", both).json(201);
    assert_mentions(&torn["errors"][0], &["disagrees with the reference solver"]);
    let loose = settings(json!({"rule": {"abs_tol": 1000}})).text("base", &text(&torn["version"]));
    assert_eq!(test_file(admin, &publish_new(admin, "sums", loose), "b.ans"), "110\n");
}

#[test]
fn a_change_of_settings_makes_a_version_and_a_bad_one_is_refused() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    admin.add_problem("sums", SUMS);
    let submission =
        user.submit("/problems/sums", &[("1.out", "111.4"), RIGHT[1], ("10.out", "0")]);
    let groups = |requires: &[&str]| {
        json!([
            {"name": "a", "points": 30, "aggregation": "all_or_nothing"},
            {"name": "b", "points": 20, "aggregation": "sum", "requires": requires},
        ])
    };
    let members = json!([{"name": "1", "group": "b"}, {"name": "2", "group": "a"}, {"name": "10", "group": "a"}]);
    let steps = [
        (json!({"rule": {"abs_tol": 0.5}}), "wrong_answer 66.67"),
        (json!({"tests": [{"name": "10", "weight": 8}]}), "wrong_answer 20.0"),
        (json!({"groups": groups(&["a"]), "tests": members}), "wrong_answer 0.0"),
        (json!({"groups": groups(&[])}), "wrong_answer 20.0"),
        (json!({"tests": [{"name": "10", "sample": true}]}), "accepted 50.0"),
        (json!({"groups": [], "tests": [{"name": "10", "remove": true}]}), "accepted 100.0"),
    ];
    for (version, (changes, expected)) in (2..).zip(steps) {
        assert_eq!(publish_new(admin, "sums", settings(changes))["version"], version);
        assert_eq!(result(&rejudged(&user, &submission, version)), expected, "version {version}");
    }
    let first = admin.api_get("/problems/sums/test-sets/1").json(200);
    assert_eq!(
        (&first["rule"]["abs_tol"], column(&first["tests"], "name").len()),
        (&json!(null), 3)
    );

    let each = |field: &str, value: Value| json!({"tests": [{"name": "1", field: value}, {"name": "2", field: value}]});
    for (changes, cause) in [
        (json!({"rule": {"tolerance": 0.5}}), "unknown field `tolerance`"),
        (json!({"rule": {"abs_tol": -1}}), "A tolerance is from 0"),
        (json!({"limits": {"time_ms": 0, "memory_mib": 1}}), "time limit"),
        (
            json!({"groups": [{"name": "a", "points": 1, "aggregation": "sum", "needs": []}]}),
            "`needs`",
        ),
        (json!({"groups": groups(&[])}), "in none of the groups"),
        (json!({"groups": groups(&["b"])}), "only require earlier groups"),
        (json!({"tests": [{"name": "99", "weight": 2}]}), "no test named 99"),
        (each("sample", json!(true)), "needs a secret test"),
        (each("weight", json!(0)), "has weight 0"),
    ] {
        assert_mentions(
            &upload_set(admin, "sums", settings(changes)).json(422)["detail"],
            &[cause],
        );
    }
    admin.api_get("/problems/sums/test-sets/8").expect(404);
}
