//! ICPC and DOMjudge packages with scores, and what their own submissions earn.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use super::corpus::{files_in, packed};
use super::*;

/// Imports a package of the corpus unchanged.
fn import_whole(admin: &Client, name: &str) -> Value {
    create(admin, name, packed("whole", name)).expect(201);
    let set = (0..15)
        .map(|_| admin.api_get(&format!("/problems/{name}/test-sets/1?wait=20")).json(200))
        .find(|set| set["status"] != "preparing")
        .expect("the set is still being prepared");
    assert_eq!(set["live"], true, "{set}");
    set
}

/// The command that runs a submission, or none for a language that the tests do not need.
fn build(folder: &Path, path: &str, code: &[u8]) -> Option<String> {
    let (_, ending) = path.rsplit_once('.')?;
    let source = format!("main.{ending}");
    fs::write(folder.join(&source), code).unwrap();
    let compiler = match ending {
        "py" => return Some(format!("python3 {source}")),
        "c" => "gcc",
        "cpp" => "g++",
        _ => return None,
    };
    let built = Command::new(compiler).args([&source, "-o", "main"]).current_dir(folder).output();
    assert!(built.unwrap().status.success(), "{path}");
    Some("./main".into())
}

/// Sends what a submission prints for each test. A run that fails, or that uses up the two seconds
/// of processor time which DOMjudge's examples allow, leaves no output.
fn judge(admin: &Client, set: &Value, path: &str, code: &[u8]) -> Option<Value> {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("ulimit -c 0; ulimit -t 2; exec {}", build(folder.path(), path, code)?);
    let solve = |test: String| {
        let input = folder.path().join("input");
        fs::write(&input, test_file(admin, set, &format!("{test}.in"))).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &command]).current_dir(&folder).stderr(Stdio::null());
        let run = shell.stdin(File::open(input).unwrap()).output().unwrap();
        run.status.success().then(|| (format!("{test}.out"), run.stdout))
    };
    let outputs = Vec::from_iter(column(&set["tests"], "name").into_iter().filter_map(solve));
    Some(admin.submit(&format!("/problems/{}", text(&set["problem"])), &outputs))
}

#[test]
#[ignore = "needs the corpus, gcc, g++ and Python"]
fn domjudges_submissions_earn_the_scores_that_they_state() {
    let server = server();
    let admin = server.admin();
    // Each has one more, in Java.
    for (name, count) in [("domjudge-knapsack", 6), ("domjudge-fibonacci", 7)] {
        let set = import_whole(admin, name);
        let files = files_in(&format!("whole/{name}.tar.gz"), name);
        let mut judged = 0;
        for (path, code) in files.iter().filter(|(path, _)| path.starts_with("submissions/")) {
            let Some(result) = judge(admin, &set, path, code) else { continue };
            let (_, stated) =
                str::from_utf8(code).unwrap().split_once("@EXPECTED_SCORE@:").unwrap();
            let stated: f64 = stated.split_whitespace().next().unwrap().parse().unwrap();
            assert_eq!(result["score"], stated, "{path}");
            judged += 1;
        }
        assert_eq!(judged, count, "{name}");
    }
}

#[test]
#[ignore = "needs the corpus, g++ and Python"]
fn a_valid_baseline_that_earns_nothing_leaves_a_package_sound() {
    let (server, name) = (server(), "kattis-legacy-po2018-kryssring");
    let admin = server.admin();
    let set = import_whole(admin, name);
    assert_eq!(column(&set["groups"], "points"), ["10.0"; 10]);
    let files = files_in(&format!("whole/{name}.tar.gz"), name);
    let (path, code) = files.iter().find(|it| it.0 == "submissions/accepted/bad.cpp").unwrap();
    let judged = judge(admin, &set, path, code).unwrap();
    assert_eq!(result(&judged), "partial 0.0");
    assert_eq!(column(&judged["tests"], "verdict")[1..], ["partial"; 10]);
}

/// Accepts any number, and gives it as the score.
const GIVES_THE_NUMBER: &str = r#"fn main() {
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    let Ok(score @ 0..=50) = output.trim().parse::<u32>() else { std::process::exit(43) };
    std::fs::write(std::env::args().nth(3).unwrap() + "/score.txt", score.to_string()).unwrap();
    std::process::exit(42)
}"#;

#[test]
fn a_package_that_needs_every_output_valid_scores_once_it_has_them() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let files = [
        ("problem.yaml", "type: scoring\nvalidation: custom score"),
        ("output_validators/check.rs", GIVES_THE_NUMBER),
        ("data/secret/testdata.yaml", "range: 0 100"),
        ("data/secret/1.in", "first"),
        ("data/secret/1.ans", "50"),
        ("data/secret/2.in", "second"),
        ("data/secret/2.ans", "50"),
    ];
    let set = create(admin, "best", archive(&files)).json(201);
    assert_eq!(set["groups"][0]["on_reject"], "void_group", "{set}");
    let send = |outputs: Files| {
        let judged = user.submit("/problems/best", outputs);
        let progress = user.api_get("/problems/best").json(200)["progress"]["score"].clone();
        format!("{}, {progress} in all", result(&judged))
    };
    assert_eq!(send(&[("1.out", "30"), ("2.out", "junk")]), "wrong_answer 0.0, 0.0 in all");
    assert_eq!(send(&[("2.out", "0")]), "partial 0.0, 30.0 in all");
    assert_eq!(send(&[("1.out", "40"), ("2.out", "0")]), "partial 40.0, 40.0 in all");
    assert!(user.get("/problems/best").text().contains("each test has a valid output"));
    let form = admin.get("/admin/problems/best/test-sets/1/settings").text();
    assert!(form.contains(r#"value="void_group" selected"#));
}
