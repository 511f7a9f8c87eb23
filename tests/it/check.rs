//! `outjudge new` and `outjudge check`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{outjudge, run, zip};

/// Runs in `folder`, with its `tmp` for temporary files.
fn command(folder: &Path, args: &[&str]) -> Command {
    fs::create_dir_all(folder.join("tmp")).unwrap();
    let mut command = outjudge();
    command.args(args).current_dir(folder).env("TMPDIR", folder.join("tmp"));
    command.env("OUTJUDGE_ALLOW_UNCONFINED", "true");
    command
}

/// An error is on standard error, and all else on standard output.
#[track_caller]
fn assert_ends(command: &mut Command, status: i32, words: &[&str]) {
    let ended = run(command, "");
    let [report, error] = [ended.stdout, ended.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(ended.status.code(), Some(status), "{report}{error}");
    let (said, silent) = if status == 2 { (error, report) } else { (report, error) };
    assert!(words.iter().all(|word| said.contains(word)), "{words:?} are not all in {said}");
    assert_eq!(silent, "");
}

#[test]
fn a_new_package_is_sound_until_it_is_broken() {
    let folder = tempfile::tempdir().unwrap();
    let outjudge = |args: &[&str]| command(folder.path(), args);
    assert_ends(&mut outjudge(&["new", "two-sums"]), 0, &["outjudge check two-sums"]);
    let sound =
        ["solver.rs", "validator.rs", "generator.rs", "of 1000 ms", "of 256 MiB", "is sound"];
    assert_ends(&mut outjudge(&["check", "two-sums"]), 0, &sound);

    let data = folder.path().join("two-sums/data");
    fs::write(data.join("secret/2.in"), "2\n1 2\n3 x\n").unwrap();
    fs::write(data.join("sample/1.ans"), "3\n7\n").unwrap();
    assert_ends(&mut outjudge(&["new", "two-sums"]), 2, &["exists already"]);
    let faults = ["data/secret/2.in (test 2): line 3", "data/sample/1.in", "at line 2", "2 faults"];
    assert_ends(&mut outjudge(&["check", "two-sums"]), 1, &faults);
    assert_ends(outjudge(&["check", "two-sums"]).env("PATH", ""), 2, &["no Rust compiler"]);

    assert_ends(&mut outjudge(&["new", "../up"]), 2, &["A slug is"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert_eq!(folder.path().join("tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn the_exit_status_of_a_check_tells_faults_from_errors() {
    let folder = tempfile::tempdir().unwrap();
    let answered = zip(&[("1.in", "1\r\n"), ("1.out", "2")]);
    let files = [
        ("cut.zip", answered[..40].into()),
        ("answered.zip", answered),
        ("inputs.zip", zip(&[("1.in", "1"), ("2.in", "2")])),
        ("two.rs", b"fn main() { println!(\"2\"); }".into()),
        ("lax.rs", b"fn main() { std::process::exit(42) }".into()),
        ("broken.rs", b"fn main() {".into()),
    ];
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("problems/integer-game");
    let cases: &[(&[&str], i32, &[&str])] = &[
        (&[built_in.to_str().unwrap()], 0, &["1 sample, 12 secret", "of 64 MiB"]),
        (&["answered.zip"], 0, &["converted", "CRLF"]),
        (&["inputs.zip", "--solver", "two.rs"], 0, &["the solver `two.rs`", "of 2000 ms"]),
        (&["inputs.zip"], 1, &["fault: 1.in", "fault: 2.in", "no solver"]),
        (&["answered.zip", "--checker", "broken.rs"], 1, &["checker", "did not compile"]),
        (&["answered.zip", "--checker", "lax.rs"], 0, &["checker failed its trial: it will not"]),
        (&["answered.zip", "--max-test-set", "2"], 1, &["--max-test-set"]),
        (&["cut.zip"], 1, &["truncated"]),
        (&["two.rs"], 1, &["no tests were found"]),
        (&["absent"], 2, &["cannot read absent"]),
        (&["inputs.zip", "--solver", "absent.rs"], 2, &["cannot read absent.rs"]),
    ];
    for (args, status, words) in cases {
        assert_ends(command(folder.path(), &["check"]).args(*args), *status, words);
    }
}
