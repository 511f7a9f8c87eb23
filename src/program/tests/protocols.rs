use std::fs;

use super::{Bench, fault};
use crate::archive::Content;
use crate::domain::Protocol::{self, Cms, Icpc, Testlib};
use crate::domain::{CheckerFile, CheckerPoints, Dialect};
use crate::program::checker::Checked;
use crate::program::{Case, Executable, Failure};

const PUPPET: &str = include_str!("fixtures/puppet.rs");

/// The puppet's orders, for a test worth 20 points; then the marks and whether it is wrong.
#[rustfmt::skip]
const VERDICTS: &[(Protocol, &str, f64, bool)] = &[
    (Icpc, "exit=42", 1.0, false),
    (Icpc, "exit=43", 0.0, true),
    (Icpc, "score=0;exit=43", 0.0, true),
    (Icpc, "score=5;exit=42", 0.25, false),
    (Icpc, "score=0;exit=42", 0.0, false),
    (Icpc, "score=20.000001;exit=42", 1.0, false),
    (Icpc, "score_multiplier=0.5;exit=42", 0.5, false),
    (Testlib, "exit=0", 1.0, false),
    (Testlib, "exit=1", 0.0, true),
    (Testlib, "exit=2", 0.0, true),
    (Testlib, "err=debugging;err=points 15 fair;exit=7", 0.75, false),
    (Testlib, "err=points 0;exit=7", 0.0, true),
    (Testlib, "err=partially correct (30) fair;exit=30", 0.3, false),
    (Testlib, "err=partially correct (30) fair;exit=80", 0.3, false),
    (Testlib, "err=partially correct (0) poor;exit=0", 0.0, true),
    (Cms, "out=1.0", 1.0, false),
    (Cms, "out=0.4", 0.4, false),
    (Cms, "out=0", 0.0, true),
];

#[rustfmt::skip]
const FAILURES: &[(Protocol, &str, &str)] = &[
    (Icpc, "judgeerror=bad answer;exit=0", "exited with status 0, not 42 or 43: bad answer"),
    (Icpc, "score=21;exit=42", "gave a score of 21, above the maximum 20"),
    (Icpc, "score=-1;exit=42", "gave `-1` as a score"),
    (Icpc, "score_multiplier=nan;exit=42", "gave `nan` as a score"),
    (Icpc, "score=1;score_multiplier=1;exit=42", "wrote both score.txt and score_multiplier.txt"),
    (Testlib, "err=FAIL bad answer;exit=3", "reported a failure: FAIL bad answer"),
    (Testlib, "exit=7", "gave no score"),
    (Testlib, "err=oops;exit=101", "crashed with exit status 101: oops"),
    (Cms, "exit=0", "gave no score"),
    (Cms, "out=1.5", "gave a score of 1.5, above the maximum 1"),
    (Cms, "out=1;exit=1", "crashed with exit status 1"),
];

/// What the user and the admin are then told.
#[rustfmt::skip]
const MESSAGES: &[(Protocol, &str, Option<&str>, Option<&str>)] = &[
    (Icpc, "show=;exit=42", None, Some("input answer <output")),
    (Testlib, "show=", None, Some("input output answer <")),
    (Cms, "show=;out=1", Some("input answer output <"), Some("input answer output <")),
    (Icpc, "teammessage=too low;judgemessage=not 7;exit=43", Some("too low"), Some("not 7")),
    (Cms, "err=translate:wrong;out=0", Some("Output is not correct"), Some("translate:wrong")),
    (Cms, "err=too low;err=not 7;out=0", Some("too low"), Some("too low\nnot 7")),
];

fn split(orders: &str) -> Vec<String> {
    orders.split(';').map(Into::into).collect()
}

fn check(
    (bench, puppet): (&Bench, &Executable),
    protocol: Protocol,
    orders: &str,
    worth: f64,
) -> Result<Checked, Failure> {
    check_in((bench, puppet), protocol, &Dialect::default(), orders, worth)
}

fn check_in(
    (bench, puppet): (&Bench, &Executable),
    protocol: Protocol,
    dialect: &Dialect,
    orders: &str,
    worth: f64,
) -> Result<Checked, Failure> {
    // One file on disk and two in memory, as in a real judging.
    let path = bench.data.path().join("stored");
    fs::write(&path, "answer").unwrap();
    let answer = &Content::from_path(&path).unwrap();
    let [input, output] = &["input", "output"].map(Content::from_bytes);
    let case = Case { input, answer, output, args: &split(orders), dialect };
    bench.runner.check(puppet, protocol, &case)?.out_of(worth)
}

fn assert_follows_the_checker_protocols(name: &str, text: &str) {
    let bench = Bench::new();
    let puppet = (&bench, &bench.build(name, text));
    for &(protocol, orders, marks, wrong) in VERDICTS {
        let checked = check(puppet, protocol, orders, 20.0).unwrap();
        assert_eq!((checked.marks, checked.wrong), (marks, wrong), "{orders}");
    }
    for &(protocol, orders, clause) in FAILURES {
        assert_eq!(fault(check(puppet, protocol, orders, 20.0)), clause);
    }
    for &(protocol, orders, user, admin) in MESSAGES {
        let checked = check(puppet, protocol, orders, 20.0).unwrap();
        let for_user = checked.for_user.map(|it| it.to_string());
        assert_eq!((for_user.as_deref(), checked.for_admin.as_deref()), (user, admin));
    }
    // A sample is worth nothing, so its score says only that it passed.
    for (protocol, orders) in [(Icpc, "score=5;exit=42"), (Testlib, "err=points 5;exit=7")] {
        assert_eq!(check(puppet, protocol, orders, 0.0).unwrap().marks, 1.0);
    }
}

#[test]
fn rust_checkers_follow_each_protocol() {
    assert_follows_the_checker_protocols("puppet.rs", PUPPET);
}

#[test]
fn points_and_files_mean_what_the_checkers_judge_takes_them_for() {
    let bench = Bench::new();
    let puppet = (&bench, &bench.build("puppet.rs", PUPPET));
    let cases = [
        (Testlib, CheckerPoints::Share, "err=points 0.5;exit=7", 0.5),
        (Testlib, CheckerPoints::Percent, "err=points 1;exit=7", 0.01),
        (Testlib, CheckerPoints::Percent, "err=points 100.0;exit=7", 1.0),
        (Testlib, CheckerPoints::ShareOrPercent, "err=points 1;exit=7", 1.0),
        (Testlib, CheckerPoints::ShareOrPercent, "err=points 2;exit=7", 0.02),
        (Testlib, CheckerPoints::ShareOrPercent, "err=partially correct (1);exit=1", 1.0),
        (Icpc, CheckerPoints::Ignored, "score=999;exit=42", 1.0),
    ];
    for (protocol, points, orders, marks) in cases {
        let checked = check_in(puppet, protocol, &Dialect { points, files: None }, orders, 20.0);
        assert_eq!(checked.unwrap().marks, marks, "{points}: {orders}");
    }
    let files = Some(vec![CheckerFile::Answer, CheckerFile::Output]);
    let checked = check_in(puppet, Testlib, &Dialect { files, ..Dialect::default() }, "show=", 1.0);
    assert_eq!(checked.unwrap().for_admin.as_deref(), Some("answer output <"));
}

#[test]
#[ignore = "needs g++"]
fn cpp_checkers_follow_each_protocol() {
    assert_follows_the_checker_protocols("puppet.cpp", include_str!("fixtures/puppet.cpp"));
}

#[test]
fn a_confined_checker_cannot_change_its_files() {
    let bench = Bench::new();
    let checked = check((&bench, &bench.build("puppet.rs", PUPPET)), Testlib, "spoil=", 1.0);
    let unconfined = bench.runner.abilities().confinement.is_err();
    assert_eq!(checked.unwrap().for_admin, Some(unconfined.to_string()));
}

#[test]
fn validators_follow_each_protocol() {
    let bench = Bench::new();
    let puppet = bench.build("puppet.rs", PUPPET);
    let cases = [
        (Icpc, "exit=42", None),
        (Icpc, "exit=0", Some("the validator exited with status 0, not 42")),
        (Icpc, "show=;exit=43", Some("<input")),
        (Icpc, "out=line 2: too big;exit=1", Some("line 2: too big")),
        (Testlib, "exit=0", None),
        (Testlib, "exit=42", Some("the validator exited with status 42, not 0")),
        (Cms, "show=;exit=1", Some("input <input")),
    ];
    for (protocol, orders, reason) in cases {
        let input = Content::from_bytes("input");
        let found = bench.runner.validate(&puppet, protocol, &input, &split(orders)).unwrap();
        assert_eq!(found.as_deref(), reason, "{orders}");
    }
}
