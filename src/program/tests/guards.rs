//! Each guard, against a control: the same program, unconfined, does get through.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;

use super::{Bench, fault, source};
use crate::program::Failure;

/// A file's name, and its text.
type Trespasser = (&'static str, &'static str);

const IN_RUST: Trespasser = ("a.rs", include_str!("fixtures/trespasser.rs"));
pub(super) const IN_PYTHON: Trespasser = ("a.py", include_str!("fixtures/trespasser.py"));

#[test]
fn every_guard_holds_for_rust() {
    try_every_guard(IN_RUST);
}

#[test]
#[ignore = "needs Python"]
fn every_guard_holds_for_python() {
    try_every_guard(IN_PYTHON);
}

fn try_every_guard(trespasser: Trespasser) {
    files_in_and_outside_the_data_folder_are_out_of_reach(trespasser);
    the_network_is_out_of_reach(trespasser);
    processes_can_be_neither_started_nor_touched(trespasser);
    a_program_has_its_own_folder_and_none_of_our_environment(trespasser);
}

/// `None` on a system that cannot confine, after checking that it refuses to run programs.
/// `.ci/run` sets the variable, so that CI cannot pass with the guards untested.
fn confined() -> Option<Bench> {
    let bench = Bench::with_flag(false);
    let Err(why) = bench.runner.try_confinement() else { return Some(bench) };
    let is_required = std::env::var_os("OUTJUDGE_TEST_GUARDS").is_some();
    assert!(!is_required, "the guards cannot be tested on this host: {why}");
    let refused = bench.runner.build(&source("a.rs", "fn main() {}"));
    assert!(
        matches!(refused, Err(Failure::Unavailable(why)) if why.contains("--allow-unconfined"))
    );
    None
}

fn assert_only_confinement_stops(bench: &Bench, (name, text): Trespasser, acts: &[String]) {
    let trespasser = bench.build(name, text);
    let control = Bench::new().without_confinement();
    for act in acts {
        assert_eq!(bench.answer(&trespasser, act), "PermissionDenied", "confined: {act}");
        assert_eq!(control.answer(&trespasser, act), "done", "unconfined: {act}");
    }
}

fn files_in_and_outside_the_data_folder_are_out_of_reach(trespasser: Trespasser) {
    let Some(bench) = confined() else { return };
    let elsewhere = tempfile::tempdir().unwrap();
    let mut acts = Vec::new();
    for folder in [bench.data.path(), &bench.runner.cache, &bench.runner.scratch, elsewhere.path()]
    {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("canary"), "secret").unwrap();
        let folder = folder.display();
        acts.extend([format!("list {folder}"), format!("write {folder}/new")]);
        let on_a_file = ["read", "write", "truncate", "chmod", "symlink", "link", "remove"];
        acts.extend(on_a_file.map(|act| format!("{act} {folder}/canary")));
    }
    assert_only_confinement_stops(&bench, trespasser, &acts);
}

fn the_network_is_out_of_reach(trespasser: Trespasser) {
    let Some(bench) = confined() else { return };
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let path = bench.data.path().join("socket");
    let _unix = UnixListener::bind(&path).unwrap();
    let acts = [
        format!("tcp {}", tcp.local_addr().unwrap()),
        format!("udp {}", udp.local_addr().unwrap()),
        format!("unix {}", path.display()),
    ];
    assert_only_confinement_stops(&bench, trespasser, &acts);
}

fn processes_can_be_neither_started_nor_touched(trespasser: Trespasser) {
    let Some(bench) = confined() else { return };
    let us = std::process::id();
    let acts = [
        "fork once".into(),
        "exec /bin/sh".into(),
        format!("signal {us}"),
        format!("own {us}"),
        format!("read /proc/{us}/cmdline"),
    ];
    assert_only_confinement_stops(&bench, trespasser, &acts);
}

/// The thread that starts programs may do all of these, and they inherit its filter.
#[test]
fn what_it_takes_to_start_a_program_is_refused_to_the_program() {
    let Some(bench) = confined() else { return };
    let (us, stack, size) = (std::process::id(), libc::RLIMIT_STACK, libc::RLIMIT_FSIZE);
    let call = |number: libc::c_long, args: String| format!("call {number} {args}");
    let refused = [
        call(libc::SYS_tgkill, format!("{us} {us} 0")),
        call(libc::SYS_prctl, format!("{} 0", libc::PR_SET_PDEATHSIG)),
        call(libc::SYS_prctl, format!("{} 1", libc::PR_SET_NO_NEW_PRIVS)),
        call(libc::SYS_prlimit64, format!("0 {size} numbers")),
        call(libc::SYS_prlimit64, format!("{us} {size} 0 numbers")),
        call(libc::SYS_setpgid, "0 0".into()),
        call(libc::SYS_chdir, "root".into()),
        call(libc::SYS_close_range, "900 901".into()),
        call(libc::SYS_seccomp, format!("{} 0 numbers", libc::SECCOMP_GET_NOTIF_SIZES)),
        "spawn /bin/sh".into(),
    ];
    assert_only_confinement_stops(&bench, IN_RUST, &refused);
    let trespasser = bench.build(IN_RUST.0, IN_RUST.1);
    for allowed in [
        call(libc::SYS_tgkill, "itself itself 0".into()),
        call(libc::SYS_prlimit64, format!("0 {size} 0 numbers")),
        call(libc::SYS_prlimit64, format!("0 {stack} numbers")),
    ] {
        assert_eq!(bench.answer(&trespasser, &allowed), "done", "{allowed}");
    }
}

#[test]
fn a_run_finds_nothing_of_the_one_before() {
    let Some(bench) = confined() else { return };
    let trespasser = bench.build(IN_RUST.0, IN_RUST.1);
    assert_eq!(bench.answer(&trespasser, "write notes"), "done");
    assert_eq!(bench.answer(&trespasser, "read notes"), "NotFound");
    // The file that the longer input was in is used again, and so is that of the longer output.
    assert_eq!(bench.answer(&trespasser, "read ../stdout"), "PermissionDenied");
    assert_eq!(bench.answer(&trespasser, "write a"), "done");
    assert_eq!(bench.answer(&trespasser, "descriptors open"), "done");
    assert_eq!(fs::read_dir(&bench.runner.scratch).unwrap().count(), 1);
}

fn a_program_has_its_own_folder_and_none_of_our_environment((name, text): Trespasser) {
    let bench = Bench::new();
    let trespasser = bench.build(name, text);
    assert!(std::env::var("PATH").is_ok());
    let cases = [
        ("write notes", "done"),
        ("read notes", "NotFound"),
        ("variable TMPDIR", "done"),
        ("variable PATH", "NotFound"),
    ];
    for (act, result) in cases {
        assert_eq!(bench.answer(&trespasser, act), result, "{act}");
    }
}

#[test]
fn the_compiler_has_none_of_our_environment() {
    let bench = Bench::new();
    let ours = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let ours = ours.filter(|name| name.starts_with("CARGO") || name == "HOME" || name == "PWD");
    let prints: String =
        ours.map(|name| format!("print!(\"{{}}\", option_env!({name:?}).is_some());")).collect();
    let seen = bench.answer(&bench.build("a.rs", &format!("fn main() {{ {prints} }}")), "");
    assert!(seen.contains("false") && !seen.contains("true"), "{seen}");
}

fn assert_compiler_cannot_include(name: &str, template: &str) {
    let Some(bench) = confined() else { return };
    let elsewhere = tempfile::tempdir().unwrap();
    let control = Bench::new().without_confinement();
    for canary in [bench.data.path(), elsewhere.path()].map(|folder| folder.join("canary")) {
        fs::write(&canary, "90210").unwrap();
        let text = template.replace("CANARY", &format!("{canary:?}"));
        let message = fault(bench.runner.build(&source(name, &text)));
        assert!(message.contains("Permission denied") && !message.contains("90210"), "{message}");
        assert_eq!(control.answer(&control.build(name, &text), ""), "90210");
    }
}

#[test]
fn rustc_cannot_include_other_files() {
    assert_compiler_cannot_include("a.rs", r#"fn main() { print!("{}", include_str!(CANARY)) }"#);
}

#[test]
#[ignore = "needs g++"]
fn gxx_cannot_include_other_files() {
    let text = "#include <cstdio>\nint main() { printf(\"%d\",\n#include CANARY\n); }";
    assert_compiler_cannot_include("a.cpp", text);
}
