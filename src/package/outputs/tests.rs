use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Matcher, Sent, Target, open_archives};
use crate::archive::{ArchiveError, Bounds, Budget, Content, Entry, Scratch, write_zip};
use crate::domain::Hash;

/// The input of test `x` is `in:x`.
fn matcher(tests: &str) -> Matcher {
    Matcher::new(tests.split(' ').map(|name| Target {
        name,
        sample: name.starts_with("sample-"),
        input: Hash::of(format!("in:{name}")),
    }))
}

/// `name`, `name=content` or `name@slot`. The content is the name unless it is given.
fn sent(file: &str) -> Sent {
    let (file, slot) = file.split_once('@').map_or((file, None), |(file, to)| (file, Some(to)));
    let (name, content) = file.split_once('=').unwrap_or((file, file));
    Sent { name: name.into(), slot: slot.map(Into::into), content: Content::from_bytes(content) }
}

/// `test<file ... | ignored ...`, or the causes of the refusal.
fn outcome(tests: &str, files: &str) -> String {
    let names: Vec<_> = tests.split(' ').collect();
    match matcher(tests).assign(files.split(", ").map(sent).collect()) {
        Err(causes) => Vec::from_iter(causes.iter().map(ToString::to_string)).join(" "),
        Ok(found) => {
            let outputs = found.outputs.iter();
            let outputs = outputs.map(|each| format!("{}<{}", names[each.test], each.file_name));
            Vec::from_iter(outputs.chain(["|".into()]).chain(found.ignored)).join(" ")
        }
    }
}

#[test]
fn the_names_that_people_give_find_their_test() {
    let numbers = "sample-1 1 2 10";
    let groups = "sample-1 subtask1-1 subtask1-2 subtask2-1 big-02 grupp3-022-3-02-sg_2";
    for (tests, test, files) in [
        (numbers, "1", "1.out, 1.ans, 1.txt, 1.out.txt, 1.OUT, 01.out, 1, 1.sol, 1.ok, 1.in.out"),
        (numbers, "1", "output1.txt, output_001.txt, Answer 1.txt, test1.out, case-01.res, O.1"),
        (numbers, "1", "1 (2).out, 1(2).out, 1.out (2), 1.out (2).txt, 1 - Copy.out, 1 copy 2.out"),
        (numbers, "1", r"run2\out\1.txt, 1/output.txt, out/1.in, tests/01.a, data/secret/1.ans"),
        (numbers, "1", "my-game-1.out, game.out.1, game.out1, game.ou1, 1_final.txt, output1"),
        (numbers, "10", "10.out, output_010.txt"),
        (numbers, "sample-1", "sample-1.out, Sample1.txt, data/sample/1.ans, examples/out/01.txt"),
        (numbers, "sample-1", "sample.out, sampleoutput1.txt, game.dummy.out.1, sample_1_out.txt"),
        (groups, "subtask1-1", "subtask1-1.out, data/secret/subtask1/1.ans, 1-1.out, group1/1.out"),
        (groups, "subtask2-1", "subtask2.zip/1.out, out/subtask2/subtask2-1.out, Subtask2_01.txt"),
        (groups, "big-02", "big/2.out, big2.out, big/out/02.txt"),
        (groups, "grupp3-022-3-02-sg_2", "secret/grupp3/022-3-02-sg_2.ans, 022-3-02-sg_2.out"),
        ("qaly-05 qaly-06", "qaly-05", "5.out, qaly/qaly-05.out, qaly/output5.txt"),
        ("data1 data2", "data1", "data1.out, 1.out, output1.txt, data/secret/data1.ans"),
        ("sample-01 02 03", "sample-01", "tests/01.a"),
        ("1 01 a A", "01", "01.out, 1/01.out, output01.txt"),
        ("1 01 a A", "A", "A.out, data/A.ans"),
        ("x.1a x.1b", "x.1a", "x.out.1a, x.1a.out, 1a.out"),
        ("in-order no-answer", "in-order", "in-order.out, in-order.ans"),
        ("é1 e1", "é1", "E\u{301}1.out"),
    ] {
        for file in files.split(", ") {
            assert_eq!(outcome(tests, file), format!("{test}<{file} |"));
        }
    }
}

#[test]
fn other_files_match_nothing() {
    let files = "1.in, 1.in.txt, input1.txt, I.1, in/1.txt, 1.txt=in:1, 1=in:1, 1.cpp, 1.exe, 1.log, \
        1=\x7fELF, main1, 3.out, 1b.out, 1_v2.out, output (1).txt, sample-2.out, sample/2.out, \
        big/1.out, small-7.out, data/invalid_output/1.ans";
    for file in files.split(", ") {
        let outcome = outcome("sample-1 1 2 big-7", file);
        assert!(outcome.starts_with("No file matches a test"), "{file}: {outcome}");
        assert!(outcome.ends_with("expected are `1.out`, `2.out`, `big-7.out`."), "{outcome}");
    }
}

#[test]
fn a_work_folder_gives_only_its_outputs() {
    for (files, expected) in [
        ("1.in, 2.out, 1.out, main.py, .DS_Store", "1<1.out 2<2.out | 1.in main.py"),
        ("sample-1.ans, sample-1.out", "sample-1<sample-1.out | sample-1.ans"),
        ("sample-1.ans, x@sample-1", "sample-1<x | sample-1.ans"),
        ("1.txt=in:1, 1.out, notes1.txt, 1", "1<1.out | 1.txt notes1.txt 1"),
        ("in/1.txt, out/1.txt", "1<out/1.txt | in/1.txt"),
        ("inputs/1.in=in:1, inputs/1.txt", "1<inputs/1.txt | inputs/1.in"),
        ("1.out=5, copy/1.txt=5", "1<1.out |"),
        ("1.out=in:1, 1.in=in:2@2", "1<1.out 2<1.in |"),
    ] {
        assert_eq!(outcome("sample-1 1 2", files), expected);
    }
}

#[test]
fn the_only_secret_test_takes_a_lone_file_of_any_name() {
    for (files, expected) in [
        ("whatever.xyz", "full<whatever.xyz |"),
        ("1.out", "full<1.out |"),
        ("full.in, mine.txt, a.out=\x7fELF, a.c", "full<mine.txt | full.in a.out a.c"),
        ("todo.txt, result.txt", "full<result.txt | todo.txt"),
        ("todo.txt, sample-1.out", "sample-1<sample-1.out | todo.txt"),
        ("sample-9.out", "No file matches a test"),
        ("one.txt, two.txt", "No file matches a test (sent: `one.txt`, `two.txt`)"),
        ("renamed.txt=in:full", "No file matches a test, since these are the inputs"),
    ] {
        let outcome = outcome("sample-1 full", files);
        assert!(outcome.starts_with(expected), "{files}: {outcome}");
    }
}

#[test]
fn two_readings_are_refused_with_every_cause() {
    for (tests, files, expected) in [
        ("1 2", "1.out, 1.txt", "`1.out` and `1.txt` differ, and both are for test `1`"),
        ("1 2", "1.out, 1.ans", "`1.out` and `1.ans` differ"),
        ("1 2", "1.out, x@1, y@9", "There is no test named `9`. `1.out` and `x` differ"),
        ("a-1 b-1", "1.out", "`1.out` could be for any of the tests `a-1`, `b-1`"),
        ("1 01", "001.out", "`001.out` could be for any of the tests `1`, `01`"),
        ("1 2", "output_000.txt, output_001.txt", "The files seem to be numbered from 0"),
        ("sample-1 1 2", "sample-1.ans, 1.in=in:1", "No file matches a test, since these are"),
    ] {
        let outcome = outcome(tests, files);
        assert!(outcome.starts_with(expected), "{files}: {outcome}");
    }
}

#[test]
fn a_refusal_stays_short() {
    let files = (0..500).map(|number| sent(&format!("{}/1.out={number}", "long".repeat(200))));
    let causes = matcher("1 2").assign(files.collect()).unwrap_err();
    let causes = Vec::from_iter(causes.iter().map(ToString::to_string));
    assert_eq!(causes.last().unwrap(), "There are 479 more faults like these.");
    assert!(causes.concat().len() < 8000);
}

fn zip(name: &str, files: Vec<Sent>) -> Sent {
    let entries =
        files.into_iter().map(|file| Ok(Entry { path: file.name, content: file.content }));
    let mut bytes = Vec::new();
    write_zip(entries, &mut bytes).unwrap();
    Sent { content: Content::from_bytes(bytes), ..sent(name) }
}

fn opened(files: Vec<Sent>, bytes: u64) -> Result<String, ArchiveError> {
    let folder = tempfile::tempdir().unwrap();
    let mut budget = Budget::new(Bounds { bytes, entries: 100, flag: "--limit" });
    let files = open_archives(files, &Scratch::new(folder.path()), &mut budget)?;
    let show = |file: Sent| file.name + &file.slot.map_or(String::new(), |to| format!("@{to}"));
    Ok(Vec::from_iter(files.into_iter().map(show)).join(" "))
}

#[test]
fn archives_are_replaced_by_their_files() {
    let work = zip("w.zip", vec![sent("1.out"), zip("inputs.zip", vec![sent("1.in")])]);
    assert_eq!(opened(vec![work.clone()], 9999).unwrap(), "1.out inputs.zip/1.in");
    let slots = vec![
        zip("a.zip@1", vec![sent("x"), sent("__MACOSX/._x")]),
        zip("b.zip@2", vec![sent("2.out"), sent("3.out")]),
        sent("Thumbs.db"),
        sent(""),
    ];
    assert_eq!(opened(slots, 9999).unwrap(), "a.zip/x@1 b.zip/2.out b.zip/3.out");
    let error = opened(vec![zip("deep.zip", vec![work])], 9999).unwrap_err().to_string();
    assert!(error.contains("`w.zip/inputs.zip`") && error.contains("one level"), "{error}");
}

#[test]
fn loose_and_packed_files_share_the_budget() {
    let files = || vec![sent("1.out=12345"), zip("a.zip", vec![sent("2.out=12345")])];
    assert!(opened(files(), 10).is_ok());
    assert!(matches!(opened(files(), 9), Err(ArchiveError::TooLarge(_))));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_expected_name_always_finds_its_own_test(
        names in prop::collection::btree_set("(0|1|a|A|é|in|out|sample|test|txt|[-_.]){1,4}", 2..12),
    ) {
        let names: Vec<_> = names.into_iter().filter(|name| !name.starts_with('.')).collect();
        let matcher = matcher(&names.join(" "));
        for (position, name) in names.iter().enumerate() {
            let found = matcher.assign(vec![sent(&format!("{name}.out"))]);
            prop_assert_eq!(found.map(|found| found.outputs[0].test), Ok(position));
        }
    }

    #[test]
    fn no_name_panics(files in prop::collection::vec(r"(0|1|İ|٣|out|sample|a|[-./\\ ()]){0,9}", 1..5)) {
        if let Ok(found) = matcher("sample-1 1 01 a-1").assign(files.iter().map(|file| sent(file)).collect()) {
            prop_assert!(found.outputs.is_sorted_by(|a, b| a.test < b.test));
        }
    }
}
