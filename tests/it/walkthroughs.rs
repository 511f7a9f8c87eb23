//! The commands of the manual's walk-throughs work. Each `sh` block is run, in one shell, and each
//! line of a `text` block must be in what the block before it printed, with `…` for anything.

use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use regex_lite::Regex;
use tempfile::TempDir;

use crate::support::run;

const MARK: &str = "=== next block ===";
/// The reader leaves the server running in a terminal of its own.
const IN_THE_BACKGROUND: &str = r#" >server.log 2>&1 &
trap "kill $!" EXIT
curl --silent --fail --retry 60 --retry-delay 1 --retry-all-errors http://localhost:8080/healthz
cat server.log"#;

fn follow(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
    let page = std::fs::read_to_string(path).unwrap();
    let (mut script, mut expected) = (String::new(), Vec::new());
    for block in Regex::new(r"(?ms)^```(sh|text)\n(.*?)\n```").unwrap().captures_iter(&page) {
        if &block[1] == "text" {
            *expected.last_mut().unwrap() = block[2].to_owned();
            continue;
        }
        let serves = block[2].lines().any(|line| line.starts_with("outjudge serve"));
        script += &format!(
            "{}{}\necho '{MARK}'\n",
            &block[2],
            if serves { IN_THE_BACKGROUND } else { "" }
        );
        expected.push(String::new());
    }
    assert!(expected.iter().any(|it| !it.is_empty()), "{name} shows no output");

    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let script = script.replace(":8080", &format!(":{port}")).replace("0.0.0.0", "127.0.0.1");
    let (folder, binary) = (TempDir::new().unwrap(), Path::new(env!("CARGO_BIN_EXE_outjudge")));
    let mut shell = Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", &format!("exec 2>&1\n{script}")]).current_dir(&folder);
    shell.env(
        "PATH",
        format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap()),
    );
    shell.envs(["XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|it| (it, folder.path().join(it))));
    shell.env("OUTJUDGE_LISTEN", format!("127.0.0.1:{port}")).env("NO_PROXY", "*");
    let output = run(&mut shell, "");
    let printed = String::from_utf8_lossy(&output.stdout).replace(&format!(":{port}"), ":8080");
    assert!(output.status.success(), "{printed}");
    for (printed, expected) in printed.split(MARK).zip(expected) {
        for line in expected.lines() {
            let pattern = Vec::from_iter(line.trim().split('…').map(regex_lite::escape)).join(".*");
            assert!(
                Regex::new(&pattern).unwrap().is_match(printed),
                "{line}\nis not in\n{printed}"
            );
        }
    }
}

#[test]
#[ignore = "needs bash, curl and Python"]
fn homework() {
    follow("walkthrough-homework.md");
}

#[test]
#[ignore = "needs bash, curl and Python"]
fn an_optimisation_round() {
    follow("walkthrough-optimisation.md");
}

#[test]
#[ignore = "needs bash, curl and Python"]
fn a_school_olympiad() {
    follow("walkthrough-olympiad.md");
}
