//! Taking a problem elsewhere, and back.

use std::process::Command;

use serde_json::json;

use super::*;
use crate::support::unzip;

const BUILT_IN: [&str; 2] = ["coloring-game", "integer-game"];

fn export(admin: &Client, slug: &str, query: &str) -> Vec<u8> {
    admin.api_get(&format!("/problems/{slug}/export{query}")).expect(200).body
}

fn unpacked(zip: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in unzip(zip) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// The export, as a new problem, has the same tests, settings and scores.
pub fn assert_round_trip(admin: &Client, slug: &str) {
    let copy = format!("{slug}-copy");
    create(
        admin,
        &copy,
        Form::files(&[("export.zip", export(admin, slug, ""))]).text("trust_checker", "true"),
    )
    .expect(201);
    let describe = |slug: &str| {
        let venue = format!("/problems/{slug}");
        let problem = admin.api_get(&venue).json(200);
        let set = admin.api_get(&format!("{venue}/test-sets/{}", problem["test_set"])).json(200);
        let texts = admin.api_get(&format!("{venue}/settings")).json(200);
        let fields =
            ["name", "sample", "group", "weight"].map(|field| column(&set["tests"], field));
        let mut outputs = own_answers(admin, &set);
        let full = result(&admin.submit(&venue, &outputs));
        outputs.last_mut().unwrap().1 = "wrong".into();
        json!({
            "tests": fields,
            "inputs": column(&problem["tests"], "input_sha256"),
            "results": [full, result(&admin.submit(&venue, &outputs))],
            "settings": [set["rule"], set["limits"], set["groups"], set["programs"]],
            "problem": [texts["title"], texts["feedback"], texts["attempt_seconds"], texts["attachments"]],
            "texts": [text(&texts["statement"]).trim(), text(&texts["editorial"]).trim()],
        })
    };
    assert_eq!(describe(&copy), describe(slug));
}

/// One with nothing but tests, and one with much that the ICPC format cannot say.
fn add_own_problems(admin: &Client) {
    admin.add_problem("bare", SUMS);
    let extras =
        [("sample.in", "1 2"), ("sample.out", "3"), ("statement.md", "# A: \"b\"\n\nAdd $x$.")];
    let changes = json!({
        "rule": {"mode": "exact", "rel_tol": 0.001},
        "limits": {"time_ms": 1234, "memory_mib": 77},
        "groups": [
            {"name": "Small ones", "points": 12.5, "aggregation": "all_or_nothing"},
            {"name": "large", "points": 30, "aggregation": "sum", "requires": ["Small ones"]},
        ],
        "tests": [
            {"name": "1", "group": "large"},
            {"name": "2", "group": "Small ones"},
            {"name": "10", "group": "large", "weight": 2},
        ],
    });
    let form = archive(&[SUMS, &extras].concat()).text("settings", &changes.to_string());
    create(admin, "2-groups", form).expect(201);
    let texts = json!({"feedback": "verdict", "editorial": "Just add."});
    admin.api_post("/problems/2-groups/settings", texts).expect(200);
    admin.api_upload("/problems/2-groups/attachments", Form::files(&[("a.txt", "a")])).expect(200);
}

#[test]
fn an_export_imports_back_to_the_same_problem() {
    let server = server();
    add_own_problems(server.admin());
    for slug in ["bare", "2-groups", "integer-game"] {
        assert_round_trip(server.admin(), slug);
    }
}

pub fn assert_verified(admin: &Client, slug: &str) {
    let folder = unpacked(&export(admin, slug, ""));
    let mut verify = Command::new("verifyproblem");
    verify.args([&slug.replace('-', ""), "-p", "config", "data", "graders"]);
    let verified = verify.current_dir(&folder).output().expect("verifyproblem on the PATH");
    let printed = String::from_utf8([verified.stdout, verified.stderr].concat()).unwrap();
    assert!(verified.status.success() && printed.contains(" 0 errors"), "{slug}: {printed}");
}

#[test]
#[ignore = "needs verifyproblem (PyPI problemtools)"]
fn exports_pass_verifyproblem() {
    let server = server();
    add_own_problems(server.admin());
    for slug in BUILT_IN.into_iter().chain(["bare", "2-groups"]) {
        assert_verified(server.admin(), slug);
    }
}

#[test]
fn each_format_has_its_readers_layout_or_says_what_it_cannot_keep() {
    let server = server();
    let admin = server.admin();
    add_own_problems(admin);
    let read = |slug, query, path: &str| {
        let folder = unpacked(&export(admin, slug, query));
        json!(std::fs::read_to_string(folder.path().join(path)).unwrap())
    };
    assert_mentions(&read("bare", "?format=2025-09", "bare/problem.yaml"), &["\"2025-09\""]);
    assert_mentions(&read("2-groups", "?format=domjudge", "problem.yaml"), &["scoring"]);
    let refusal = admin.api_get("/problems/2-groups/export?format=2025-09").json(422);
    assert_mentions(&refusal["detail"], &["no whole number"]);
}

#[test]
#[ignore = "needs bt (PyPI bapctools)"]
fn exports_pass_bapctools() {
    let server = server();
    let admin = server.admin();
    let checker = "fn main() {
        let read = |at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap();
        eprintln!(\"points {}\", if read(2) == read(3) { 1.0 } else { 0.5 });
        std::process::exit(7);
    }";
    let checked = "checker_type: testlib\nchecker: c.rs";
    let scored = "cases: [{input: 1.in, output: 1.out, score: 7}, {input: 2.in, output: 2.out}]";
    for (slug, config) in [("checked", checked), ("scored", scored)] {
        let form = archive(&[&SUMS[..4], &[("config.yaml", config), ("c.rs", checker)]].concat());
        create(admin, slug, form.file("solver", "solver.rs", SOLVER).text("trust_checker", "true"))
            .expect(201);
    }
    for (slug, format) in [("checked", "2025-09"), ("scored", "bapctools")] {
        let folder = unpacked(&export(admin, slug, &format!("?format={format}")));
        let problem = folder.path().join(slug);
        let wrong = problem.join("submissions/wrong_answer");
        std::fs::create_dir(&wrong).unwrap();
        std::fs::write(wrong.join("zero.rs"), "fn main() { println!(\"0\") }").unwrap();
        let mut bt = Command::new("bt");
        bt.args(["run", "--no-generate", "--no-bar"]).env("TMPDIR", folder.path());
        let ran = bt.current_dir(problem).output().expect("bt on the PATH");
        // Its status is 1 for a mere warning too, such as that the statement is not TeX.
        let printed = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
        for (solver, verdict) in [("accepted/1-solver", " AC "), ("wrong_answer/zero.rs", " WA ")] {
            let is_said = printed.lines().any(|it| it.contains(solver) && it.contains(verdict));
            assert!(is_said, "{slug}: {printed}");
        }
    }
}
