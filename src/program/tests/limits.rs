use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use super::{Bench, fault, reentry, text_of};
use crate::archive::Content;
use crate::domain::{Limits, Protocol};
use crate::program::Failure;

const GLUTTON: &str = include_str!("fixtures/glutton.rs");
const LIMITS: Limits = Limits { time_ms: 2000, memory_mib: 64 };

#[test]
fn each_excess_and_crash_is_named() {
    let bench = Bench::new();
    let glutton = bench.build("glutton.rs", GLUTTON);
    let brief = Limits { time_ms: 20, ..LIMITS };
    let cases = [
        ("spin", brief, "ran out of time (over 0.2 s of CPU time)"),
        ("sleep", brief, "ran out of time (still running after 1.2 s)"),
        ("32 MiB", Limits { memory_mib: 30, ..LIMITS }, "ran out of memory (over 30 MiB)"),
        ("hoard", LIMITS, "ran out of memory (over 64 MiB)"),
        ("terabyte", LIMITS, "ran out of memory (over 64 MiB)"),
        ("recurse", LIMITS, "ran out of memory (over 64 MiB)"),
        ("threads", Limits::default(), "started too many threads (over 256)"),
        ("litter", LIMITS, "made too many files (over 1000)"),
        ("abort", LIMITS, "crashed with an abort"),
        ("segfault", LIMITS, "crashed with a segmentation fault"),
    ];
    for (input, limits, clause) in cases {
        assert_eq!(fault(bench.solve(&glutton, input, limits)), clause, "{input}");
    }
    // A validator's cap is the small one.
    for input in ["flood", "fill"].map(Content::from_bytes) {
        let result = bench.runner.validate(&glutton, Protocol::Icpc, &input, &[]);
        assert_eq!(fault(result), "wrote too much output (over 8 MiB)");
    }
    let is_empty = || fs::read_dir(&bench.runner.scratch).unwrap().count() == 0;
    eventually("the idle workspace is gone", || is_empty().then_some(()));
}

#[test]
#[ignore = "needs Python"]
fn python_is_held_to_the_same_limits() {
    let (bench, (name, text)) = (Bench::new(), super::guards::IN_PYTHON);
    let glutton = bench.build(name, text);
    let brief = Limits { time_ms: 50, ..LIMITS };
    let cases = [
        ("spin", brief, "ran out of time (over 0.5 s of CPU time)"),
        ("sleep", brief, "ran out of time (still running after 1.5 s)"),
        ("hoard", LIMITS, "ran out of memory (over 64 MiB)"),
        ("terabyte", LIMITS, "ran out of memory (over 64 MiB)"),
        ("threads", Limits::default(), "started too many threads (over 256)"),
        ("litter", LIMITS, "made too many files (over 1000)"),
    ];
    for (input, limits, clause) in cases {
        assert_eq!(fault(bench.solve(&glutton, input, limits)), clause, "{input}");
    }
    let result =
        bench.runner.validate(&glutton, Protocol::Icpc, &Content::from_bytes("flood"), &[]);
    assert_eq!(fault(result), "wrote too much output (over 8 MiB)");
}

#[test]
fn a_panic_shows_through_a_flood_of_debugging_lines() {
    let bench = Bench::new();
    let message = fault(bench.solve(&bench.build("glutton.rs", GLUTTON), "panic", LIMITS));
    assert!(message.starts_with("crashed with exit status 101: debugging\n"), "{message}");
    assert!(message.contains("panicked at glutton.rs:") && message.contains("no answer"));
    assert!(message.len() < 4000 && !message.contains('\0'));
}

#[test]
fn memory_is_the_programs_own_resident_size() {
    let bench = Bench::new();
    let glutton = bench.build("glutton.rs", GLUTTON);
    let _ours = std::hint::black_box(vec![1u8; 100 << 20]);
    let used = bench.solve(&glutton, "32 MiB", LIMITS).unwrap().memory_kib;
    assert!((32 << 10..40 << 10).contains(&used), "{used} KiB");
    for input in ["deep", "big stack"] {
        assert_eq!(text_of(&bench.solve(&glutton, input, LIMITS).unwrap().answer), "20000");
    }
}

fn eventually<T>(what: &str, look: impl Fn() -> Option<T>) -> T {
    for _ in 0..6000 {
        if let Some(found) = look() {
            return found;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("gave up waiting until {what}");
}

/// The /proc entry of the glutton, once it sleeps.
fn sleeper(scratch: &Path) -> PathBuf {
    eventually("the program has started", || {
        let folder = fs::read_dir(scratch).ok()?.next()?.ok()?.path().join("work");
        folder.join("ready").exists().then_some(())?;
        Some(Path::new("/proc").join(fs::read_to_string(folder.join("pid")).ok()?))
    })
}

#[test]
fn stopping_kills_running_programs_and_refuses_new_ones() {
    let bench = Bench::new();
    let glutton = bench.build("glutton.rs", GLUTTON);
    let stopped = Failure::System("the judge is shutting down".into());
    thread::scope(|scope| {
        let running = scope.spawn(|| bench.solve(&glutton, "sleep", LIMITS));
        let process = sleeper(&bench.runner.scratch);
        bench.runner.stop();
        assert_eq!(running.join().unwrap().unwrap_err(), stopped);
        assert!(!process.exists());
    });
    assert_eq!(bench.solve(&glutton, "deep", LIMITS).unwrap_err(), stopped);
}

#[test]
fn programs_die_with_a_killed_server() {
    let bench = Bench::new();
    bench.build("a.rs", GLUTTON);
    let text = bench.data.path().join("a.rs");
    fs::write(&text, GLUTTON).unwrap();
    let [data, text] = [bench.data.path(), &text].map(|path| path.to_str().unwrap());
    let mut server = reentry::arguments(&["solve", data, text, "sleep"]);
    server.program = std::env::current_exe().unwrap();
    let mut server = server.command().stdout(Stdio::null()).spawn().unwrap();

    let process = sleeper(&bench.runner.scratch);
    assert!(process.exists());
    server.kill().unwrap();
    server.wait().unwrap();
    eventually("the program is gone", || (!process.exists()).then_some(()));
}

#[test]
fn a_lost_file_is_not_the_programs_fault() {
    let bench = Bench::new();
    let solver = bench.build("a.rs", "fn main() {}");
    fs::remove_dir_all(&bench.runner.cache).unwrap();
    assert!(matches!(bench.solve(&solver, "", LIMITS), Err(Failure::System(_))));
}

/// The /proc entry of the helper whose program sleeps, which is then killed from outside.
fn helper_of_a_sleeper(bench: &Bench, glutton: &crate::program::Executable) -> PathBuf {
    thread::scope(|scope| {
        let running = scope.spawn(|| bench.solve(glutton, "sleep", LIMITS));
        let process = sleeper(&bench.runner.scratch);
        let status = fs::read_to_string(process.join("status")).unwrap();
        let parent = status.lines().find_map(|line| line.strip_prefix("PPid:")).unwrap().trim();
        kill(&process);
        let killed = Failure::System("the program was killed from outside".into());
        assert_eq!(running.join().unwrap().unwrap_err(), killed);
        Path::new("/proc").join(parent)
    })
}

fn kill(process: &Path) {
    let id = process.file_name().unwrap().to_str().unwrap().parse().unwrap();
    let id = rustix::process::Pid::from_raw(id).unwrap();
    rustix::process::kill_process(id, rustix::process::Signal::KILL).unwrap();
}

#[test]
fn a_helper_is_used_again_and_ends_when_it_is_idle() {
    let bench = Bench::new();
    let glutton = bench.build("glutton.rs", GLUTTON);
    // On a busy machine a helper may have been idle for too long between two runs.
    let helper = eventually("one helper runs two programs", || {
        let first = helper_of_a_sleeper(&bench, &glutton);
        (helper_of_a_sleeper(&bench, &glutton) == first).then_some(first)
    });
    eventually("the helper is gone", || (!helper.exists()).then_some(()));
}

#[test]
fn a_helper_that_was_killed_while_idle_costs_no_run() {
    let bench = Bench::new();
    let glutton = bench.build("glutton.rs", GLUTTON);
    let helper = helper_of_a_sleeper(&bench, &glutton);
    kill(&helper);
    let has_threads = || fs::read_dir(helper.join("task")).is_ok_and(|tasks| tasks.count() > 1);
    let lives = || fs::read_to_string(helper.join("stat")).is_ok_and(|it| !it.contains(") Z "));
    eventually("the helper is dead", || (!lives() && !has_threads()).then_some(()));
    assert_eq!(text_of(&bench.solve(&glutton, "deep", LIMITS).unwrap().answer), "20000");
}
