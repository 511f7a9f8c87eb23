use std::collections::HashMap;
use std::fs;

use super::reentry::without_banner;
use super::{Bench, INTEGER_SOLVER, fault, runner_in, source, text_of};
use crate::archive::Content;
use crate::domain::{Hash, Protocol};
use crate::program::compile::Build;
use crate::program::itself::Itself;
use crate::program::languages::compiler_of;
use crate::program::toolchain::Linking;
use crate::program::{BUILTINS, Failure, is_builtin};

const HELLO: &str = r#"fn main() { println!("hello") }"#;

#[test]
fn concurrent_builds_share_one_file_and_later_ones_need_no_compiler() {
    let bench = Bench::new();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(bench.answer(&bench.build("my 1.rs", HELLO), ""), "hello\n"));
        }
    });
    // The first runner takes its idle folders with it.
    let Bench { runner, data } = bench;
    drop(runner);
    let bench = Bench { runner: runner_in(data.path(), true), data };
    assert_eq!(fs::read_dir(&bench.runner.cache).unwrap().count(), 2, "a program and its hash");
    assert_eq!(fs::read_dir(&bench.runner.scratch).unwrap().count(), 0);

    // A compiler would have made the scratch folder again.
    fs::remove_dir(&bench.runner.scratch).unwrap();
    bench.build("my 1.rs", HELLO);
    assert!(!bench.runner.scratch.exists());
}

#[test]
fn compile_errors_name_the_admins_file_and_are_bounded() {
    let text = format!("fn main() {{\n{}}}", "let _: u8 = \"text\";\n".repeat(200));
    let message = fault(Bench::new().runner.build(&source("solver.rs", &text)));
    assert!(message.starts_with("did not compile: error[E0308]"), "{message}");
    assert!(message.contains("--> solver.rs:2:13") && message.len() < 4000, "{message}");
}

#[test]
fn code_for_either_recent_edition_builds() {
    let bench = Bench::new();
    let older = r#"fn main() { let gen = 1; print!("{gen}") }"#;
    let newer = r#"fn main() { if let Some(n) = Some(1) && n > 0 { print!("{n}") } }"#;
    for text in [older, newer] {
        assert_eq!(bench.answer(&bench.build("a.rs", text), ""), "1");
    }
}

#[test]
fn a_system_without_static_libraries_still_runs_programs() {
    let bench = Bench::new();
    let compiler = compiler_of(crate::domain::Language::Rust).unwrap();
    let build = Build { toolchain: compiler.find().unwrap(), compiler, linking: Linking::Dynamic };
    let solver = bench.runner.compile(&source("a.rs", HELLO), &build, Hash::of("key")).unwrap();
    assert_eq!(bench.answer(&solver, ""), "hello\n");
}

#[test]
fn names_that_leave_the_build_folder_are_refused() {
    let bench = Bench::new();
    let outside = bench.data.path().join("planted.h");
    for name in [outside.to_str().unwrap(), "a/../../../../../planted.h", "../../../../../../x.h"] {
        let mut program = source("a.rs", HELLO);
        program.headers.insert(name.into(), String::new());
        assert_eq!(
            fault(bench.runner.build(&program)),
            format!("has an unusable file name: {name}")
        );
    }
    assert!(fault(bench.runner.build(&source("../a.rs", HELLO))).contains("unusable file name"));
    assert!(fault(bench.runner.build(&source("a.java", ""))).contains("Rust, C++"));
    assert!(!outside.exists());
}

#[test]
#[ignore = "needs g++"]
fn cpp_builds_with_its_headers_and_threads() {
    let text = r#"#include <cstdio>
        #include <thread>
        #include <beside.h>
        #include "../common/above.h"
        int main() { std::thread([] { printf("%d", BESIDE + ABOVE); }).join(); }"#;
    let mut program = source("a.cc", text);
    program.headers.insert("beside.h".into(), "#define BESIDE 40".into());
    program.headers.insert("../common/above.h".into(), "#define ABOVE 2".into());
    let bench = Bench::new();
    assert_eq!(bench.answer(&bench.runner.build(&program).unwrap(), ""), "42");

    let message = fault(bench.runner.build(&source("b.cpp", "int main() { oops; }")));
    assert!(message.contains("\nb.cpp:1:14: error"), "{message}");
}

#[test]
fn without_confinement_uploaded_programs_need_the_flag() {
    let refused =
        Bench::with_flag(false).without_confinement().runner.build(&source("a.rs", HELLO));
    assert!(
        matches!(refused, Err(Failure::Unavailable(why)) if why.contains("--allow-unconfined"))
    );

    let bench = Bench::with_flag(true).without_confinement();
    assert_eq!(bench.answer(&bench.build("a.rs", HELLO), ""), "hello\n");
}

#[test]
fn only_the_very_text_of_a_builtin_counts_as_one() {
    assert!(is_builtin(&source("mine.rs", &INTEGER_SOLVER.replace('\n', "\r\n"))));
    assert!(!is_builtin(&source("solver.rs", &format!("{INTEGER_SOLVER}fn more() {{}}\n"))));
}

#[test]
fn the_programs_in_each_archive_are_builtin_and_also_build_alone() {
    let bench = Bench::new();
    for builtin in BUILTINS {
        let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(builtin.archive));
        let files = Vec::from_iter(archive.entries().unwrap().map(Result::unwrap).map(|entry| {
            let name = entry.path().unwrap().file_name().unwrap().to_str().unwrap().to_owned();
            (name, std::io::read_to_string(entry).unwrap())
        }));
        let files_ending = |end| files.iter().filter(move |(name, _)| name.ends_with(end));
        assert!(files_ending(".rs").all(|(_, text)| is_builtin(&source("a.rs", text))));

        let results = ["", "// edited\n"].map(|edit| {
            let build = |text| bench.build("a.rs", &format!("{text}{edit}"));
            let programs = HashMap::<_, _>::from_iter(
                files_ending(".rs").map(|(name, text)| (&**name, build(text))),
            );
            let (validator, solver) = (&programs["validator.rs"], &programs["solver.rs"]);
            let input = match programs.get("generator.rs") {
                Some(it) => {
                    text_of(&bench.runner.generate(it, None, u64::MAX, &bench.scratch()).unwrap())
                }
                None => files_ending(".in").next().unwrap().1.clone(),
            };
            let input = Content::from_bytes(without_banner(&input));
            let validate = |input| bench.runner.validate(validator, Protocol::Icpc, input, &[]);
            let bad = Content::from_bytes("x");
            assert_eq!(validate(&input), Ok(None));
            assert!(validate(&bad).unwrap().unwrap().starts_with("line 1: "));
            (input.hash, without_banner(&bench.answer(solver, &text_of(&input))).to_owned())
        });
        assert_eq!(results[0], results[1]);
    }
}

#[test]
fn without_proc_the_binary_starts_a_copy_of_itself() {
    let mut bench = Bench::new();
    bench.runner.itself = Itself::held();
    let answer = bench.answer(&bench.build("a.rs", INTEGER_SOLVER), "1\n4\n");
    assert_eq!(without_banner(&answer), "Case 1: S\n");
}

#[cfg(unix)]
#[test]
fn builtins_run_after_the_binary_is_gone_from_disk() {
    let binary = std::env::current_exe().unwrap();
    let folder = tempfile::tempdir_in(binary.parent().unwrap()).unwrap();
    let [link, text] = ["outjudge", "solver.rs"].map(|name| folder.path().join(name));
    fs::hard_link(&binary, &link).unwrap();
    fs::write(&text, INTEGER_SOLVER).unwrap();

    let [data, text, doomed] = [folder.path(), &text, &link].map(|path| path.to_str().unwrap());
    let mut server = super::reentry::arguments(&["solve", data, text, "1 4", doomed]);
    server.program = link.clone();
    let output = server.command().output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(!link.exists());
}
