//! The command-line client, against a real server.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::contests::{RIGHT, Round, TESTS, WRONG, items, pick, tests_with};
use crate::support::{Client, Server, outjudge, run, solve, zip};

/// A user's machine, with a home and a work folder of its own.
pub struct Desk {
    home: TempDir,
    pub environment: Vec<(&'static str, String)>,
}

pub struct Ran {
    code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        assert!(!format!("{}{}", self.out, self.err).contains(['\x1b', '\r']));
        self
    }

    #[track_caller]
    pub fn json(self, code: i32) -> Value {
        serde_json::from_str(&self.exits(code).out).unwrap()
    }

    #[track_caller]
    pub fn fails_with(self, cause: &str) {
        let Self { out, err, .. } = self.exits(2);
        assert!(err.contains(cause) && out.is_empty(), "{out}{err}");
    }
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self { home: TempDir::new().unwrap(), environment: Vec::new() };
        fs::create_dir(desk.path("")).unwrap();
        desk
    }

    pub fn of(user: &Client) -> Self {
        let token = user.token.clone().unwrap();
        let environment = vec![("OUTJUDGE_SERVER", user.url.clone()), ("OUTJUDGE_TOKEN", token)];
        Self { environment, ..Self::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("work").join(name)
    }

    pub fn write(&self, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) {
        for (name, bytes) in files {
            let path = self.path(name.as_ref());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = outjudge();
        for name in ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA", "LOCALAPPDATA"] {
            command.env(name, self.home.path());
        }
        command.envs(self.environment.clone()).current_dir(self.path("")).args(line.split(' '));
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        finish(&mut self.command(line), "")
    }
}

pub fn finish(command: &mut Command, input: &str) -> Ran {
    let (ran, text) = (run(command, input), |bytes| String::from_utf8(bytes).unwrap());
    Ran { code: ran.status.code(), out: text(ran.stdout), err: text(ran.stderr) }
}

#[test]
fn login_takes_a_password_or_a_token_and_keeps_only_a_good_one_privately() {
    let server = Server::start();
    let (token, login) = (server.user("ada").token.unwrap(), format!("login {}/", server.url));
    let desk = Desk::new();
    desk.run("problems").fails_with("outjudge login");
    finish(&mut desk.command(&login), "ada\nwrong password\n").fails_with("password");
    finish(&mut desk.command(&login), "no-such-token\n").fails_with("unknown or revoked");
    finish(&mut desk.command(&login), "").fails_with("neither a token nor a password");
    assert!(!desk.home.path().join("outjudge").exists());

    for (flags, input, variable) in [
        ("", format!("ada\r\n{}\r\n", Server::PASSWORD), ""),
        (" --user ada", Server::PASSWORD.into(), ""),
        ("", format!("\u{feff}{token}\n"), ""),
        ("", String::new(), &*token),
    ] {
        let desk = Desk::new();
        let mut command = desk.command(&format!("{login} --json{flags}"));
        let signed_in = finish(command.env("OUTJUDGE_TOKEN", variable), &input).json(0);
        assert_eq!(signed_in, json!({"server": server.url, "user": "ada"}));
        assert!(desk.run("problems").exits(0).out.contains("integer-game"));
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let file = fs::metadata(desk.home.path().join("outjudge/tokens.json")).unwrap();
            assert_eq!(file.permissions().mode() & 0o777, 0o600);
        }
    }
}

#[test]
fn download_submit_and_history_take_a_problem_from_inputs_to_a_verdict() {
    let round = Round::without_contest(&[]);
    let desk = Desk::of(&round.user("ada"));
    let files = desk.run("download double --json").json(0)["files"].take();
    assert_eq!(files, json!(["sample-1.in", "1.in", "2.in", "10.in", "sample-1.ans"]));
    assert_eq!(fs::read_to_string(desk.path("double/10.in")).unwrap(), "10\n");
    desk.run("submit double double").fails_with("1.out");
    desk.run("submit double 7.out").fails_with("cannot read 7.out");
    desk.run("download triple").fails_with("no such problem");

    desk.write(WRONG);
    let printed = desk.run("submit double 1.out 2.out").exits(1).out;
    for line in [
        "1   wrong answer at line 1",
        "2   accepted",
        "10  missing",
        "Verdict: wrong answer, 33.33/100",
    ] {
        assert!(printed.lines().any(|it| it == line), "{printed}");
    }
    desk.write(&[("all.zip", zip(RIGHT))]);
    assert_eq!(desk.run("submit double all.zip --json").json(0)["verdict"], "accepted");

    let history = desk.run("history double").exits(0).out;
    let lines = Vec::from_iter(history.lines());
    assert!(lines.len() == 2 && lines[0].contains("accepted") && lines[1].contains("33.33/100"));
    let newest = desk.run("history --limit 1 --json").json(0);
    assert!(newest["items"].as_array().unwrap().len() == 1 && newest["next"].is_string());
    assert_eq!(desk.run("history integer-game --json").json(0)["items"], json!([]));
    assert!(desk.run("problems").exits(0).out.contains("100/100  solved"));
}

#[test]
fn of_a_real_work_folder_only_the_outputs_are_sent() {
    let round = Round::without_contest(&["--max-submission", "64KiB"]);
    let ada = round.user("ada");
    let desk = Desk::of(&ada);
    desk.run("download double --to .").exits(0);
    desk.write(
        &[("out/1.out", "2"), ("out/Output \"2\".txt", "4"), ("10.out", "20")]
            .map(|(name, text)| (name.replace('"', if cfg!(windows) { "" } else { "\"" }), text)),
    );
    for folder in [".git", "target/debug", "env/lib", "node_modules/x", "build"] {
        desk.write(&[(format!("{folder}/1.out"), "stale")]);
    }
    desk.write(&[("env/pyvenv.cfg", ""), ("build/CACHEDIR.TAG", ""), ("main.py", "")]);
    desk.write(&[("old.zip", zip(WRONG)), ("data.bin", vec![7; 2 << 20])]);
    #[cfg(unix)]
    {
        fs::write(desk.path("../private"), "5").unwrap();
        for (end, link) in
            [("../private", "2.out"), ("/", "root"), (".", "loop"), ("gone", "1.txt")]
        {
            std::os::unix::fs::symlink(end, desk.path(link)).unwrap();
        }
    }
    let sent = desk.run("submit double . --json").json(0);
    assert!(
        ["main.py", "old.zip", "1.in"]
            .iter()
            .all(|it| sent["ignored"].as_array().unwrap().contains(&json!(it)))
    );
    assert_eq!(items(&ada, "/submissions")[0]["ignored"], json!([]));

    desk.write(&[("1.out", "9")]);
    desk.run("submit double .").fails_with("out/1.out");
}

#[test]
fn submit_names_the_test_set_that_was_downloaded() {
    let round = Round::without_contest(&[]);
    let ada = round.user("ada");
    let desk = Desk::of(&ada);
    desk.run("download double --to old").exits(0);
    round.publish("double", tests_with(&[("1.in", "50\n"), ("1.ans", "100\n")]));
    desk.write(&[("1.out", "2"), ("old/1.out", "2"), ("new/1.out", "100")]);
    desk.run("submit double 1.out").fails_with("--test-set 2");
    desk.run("download double --to new").exits(0);
    desk.run("submit double old/1.out").fails_with("test 1 has changed");
    assert!(items(&ada, "/submissions").is_empty());
    assert_eq!(
        pick(&desk.run("submit double new --json").json(1), "verdict test_set"),
        json!(["partial", 2])
    );
}

#[test]
fn in_a_contest_the_source_goes_along_and_a_withheld_result_is_a_success() {
    let round = Round::new(json!({"withhold": true, "require_source": true}));
    let desk = Desk::of(&round.user("ada"));
    desk.write(WRONG);
    desk.write(&[("sol.py", "print(3)")]);
    desk.run("submit double 1.out").fails_with("--contest");
    desk.run("submit double 1.out --contest cup").fails_with("--source");
    let printed = desk.run("submit double 1.out --contest cup --source sol.py").exits(0).out;
    assert!(printed.contains("withholds") && !printed.contains("wrong"), "{printed}");
    assert_eq!(items(round.admin(), "/submissions")[0]["source"], "sol.py");
    assert!(desk.run("history --contest cup").exits(0).out.contains("cup/double  withheld"));
    assert_eq!(desk.run("problems --contest cup").exits(0).out.lines().count(), 1);
}

#[test]
fn an_attempt_is_started_by_download_and_never_by_submit() {
    let round = Round::new(json!({"attempts": true, "problems": ["integer-game"]}));
    let desk = Desk::of(&round.user("ada"));
    let submit = "submit integer-game integer-game --contest cup --json";
    let samples = desk.run("download integer-game --contest cup --samples --json").json(0);
    assert_eq!(samples["attempt"], Value::Null);
    desk.run(submit).fails_with("no attempt to answer");
    desk.run("download double --attempt").fails_with("no attempts");

    let attempt = desk.run("download integer-game --contest cup --json").json(0)["attempt"].take();
    let input = fs::read(desk.path("integer-game/attempt.in")).unwrap();
    desk.write(&[("integer-game/attempt.out", solve("integer-game", &input))]);
    assert_eq!(desk.run(submit).json(0)["attempt"], attempt["id"]);
    desk.run(submit).fails_with("has had its one output");
}

#[test]
fn upload_makes_a_problem_and_then_its_next_test_set() {
    let server = Server::with_flags(&["--max-test-set", "16MiB", "--allow-unconfined"]);
    let desk = Desk::of(server.admin());
    desk.write(&Vec::from_iter(TESTS.iter().map(|(name, text)| (format!("twice/{name}"), text))));
    desk.write(&[
        ("Twice.zip", zip(TESTS)),
        ("My Tests.zip", zip(TESTS)),
        ("big.zip", vec![1; 32 << 20]),
    ]);
    assert!(desk.run("upload twice").exits(0).out.ends_with("is ready, and not published.\n"));
    let second = desk.run("upload Twice.zip --publish --json").json(0);
    assert_eq!(pick(&second, "problem version live"), json!(["twice", 2, true]));
    finish(desk.command("upload").arg("My Tests.zip"), "").fails_with("--slug");
    desk.run("upload big.zip").fails_with("--max-test-set");

    desk.write(&[
        ("bad/problem.yaml", "name: Bad"),
        ("bad/data/secret/1.in", "1\n"),
        ("bad/submissions/accepted/solver.rs", "fn main() { no }"),
    ]);
    let failed = desk.run("upload bad").exits(1).out;
    assert!(failed.contains("error: ") && failed.ends_with("failed.\n"), "{failed}");
    let pupil = Desk::of(&server.user("ada"));
    pupil.write(&[("mine.zip", zip(TESTS))]);
    pupil.run("upload mine.zip").fails_with("admin");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().run(&format!("completions {shell}")).exits(0).out;
        assert!(script.contains("download") && script.contains("keep-going"), "{shell}");
    }
}
