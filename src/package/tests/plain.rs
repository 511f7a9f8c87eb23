use super::*;
use crate::domain::Protocol;

#[test]
fn every_naming_is_paired() {
    // The files, the tests' names, and the first test's answer.
    let cases = [
        ("10.{in,out} 2.{in,out} 1.{in,out}", "1 2 10", "1.out"),
        ("1.{in,ans} 2.{in,sol} 3.{in,ok} 4.{IN,OUT}", "1 2 3 4", "1.ans"),
        ("I.1 O.1 I.10 O.10 I.2 O.2", "1 2 10", "O.1"),
        ("01 01.a 02 02.a 03", "01 02 03?", "01.a"),
        ("input/input0.txt output/output0.txt", "0", "output/output0.txt"),
        ("input/input{00.txt,01.txt} output/output{00.txt,01.txt}", "00 01", "output/output00.txt"),
        ("input1.txt output1.txt", "1", "output1.txt"),
        ("input_001.txt answer_001.txt", "001", "answer_001.txt"),
        ("in/{x.txt,y_ans.txt} out/{x.txt,y_ans.txt}", "x y_ans", "out/x.txt"),
        ("in/1.in out/1.in", "1", "out/1.in"),
        ("inputs/1.in outputs/1.out", "1", "outputs/1.out"),
        (
            "n.{in.1a,out.1a,in.1b,out.1b} n.dummy.{in.1,out.1}",
            "*n.dummy.1 n.1a n.1b",
            "n.dummy.out.1",
        ),
        ("n.{in.1o,out.1o,in.1p,out.1p}", "n.1o n.1p", "n.out.1o"),
        ("n.{in1,out1,in2,ou2,in3,ans3}", "n.1 n.2 n.3", "n.out1"),
        ("n.1a.{in,out} n.02.01.{in,out}", "n.1a n.02.01", "n.1a.out"),
        ("n.07-124.{in,sol} n.01p.{in,sol}", "*n.01p n.07-124", "n.01p.sol"),
        (
            "n_input.txt n_validation_input.txt n_sample_{input.txt,output.txt}",
            "*n_sample n? n_validation?",
            "n_sample_output.txt",
        ),
        (
            "n_sample_ts1_{input.txt,output.txt} ts1_{input.txt,output.txt}",
            "*n_sample_ts1 ts1",
            "n_sample_ts1_output.txt",
        ),
        (
            "p/tests/data1.{in,out} p/README.txt __MACOSX/p/._data1.in p/.DS_Store",
            "data1",
            "p/tests/data1.out",
        ),
        ("samples/1.{in,out} tests/1.{in,out}", "*sample-1 1", "samples/1.out"),
        (
            "data/sample/1.{in,ans} data/secret/big/02.{in,ans} data/secret/1.{in,ans}",
            "*sample-1 1 big-02",
            "data/sample/1.ans",
        ),
        ("1/{input.txt,output.txt} 2/{input.txt,output.txt}", "1 2", "1/output.txt"),
        ("input.txt output.txt", "1", "output.txt"),
        ("1.in.txt 1.out.txt 2.txt 2.ans", "1 2", "1.out.txt"),
        ("SUM.IN sum.out a.out input.py 1.in.bak", "SUM", "sum.out"),
        ("all_in_one.{in,out} тест1.{in,out}", "all_in_one тест1", "all_in_one.out"),
    ];
    for (files, expected, answer) in cases {
        let package = package(files, &[]);
        assert_eq!(names(&package), expected, "{files}");
        assert_eq!(text(package.tests[0].answer.as_ref().unwrap()), answer);
        assert!(package.plain && package.rule.is_none() && package.groups.is_empty());
    }
}

#[test]
fn a_folder_of_inputs_needs_no_endings() {
    let package = package("small.txt large.txt README.txt fizz.rs", &[]);
    assert_eq!(names(&package), "large? small?");
    assert_eq!(solvers(&package), ["fizz.rs"]);
}

#[test]
fn names_are_made_safe_and_distinct() {
    let files = [
        ("a b?.in", ""),
        ("a_b_.in", ""),
        ("A.in", ""),
        ("a.in", ""),
        ("nul.in", ""),
        ("-x.in", ""),
    ];
    let mut names: Vec<_> = package("", &files).tests.into_iter().map(|test| test.name).collect();
    names.sort();
    assert_eq!(names, ["A", "_nul", "a-2", "a_b_", "a_b_-2", "x"]);
}

#[test]
fn every_unpaired_or_doubled_answer_is_listed() {
    let reasons =
        ["`2.out` is an answer without", "`3.ans` is an answer without", "`1.ans` and `1.out`"];
    assert_refused("1.{in,out,ans} 2.out 3.ans", &[], &reasons);
    assert_refused("p/output/{1.txt,2.txt}", &[], &["`output/2.txt` is an answer without"]);
    assert_refused("main.py", &[], &["no tests", "`main.py`"]);
    assert_refused("", &[], &["no tests"]);
    assert_refused("sample1.{in,out}", &[], &["no secret test"]);
}

#[test]
fn programs_and_prose_come_along() {
    let package = package(
        "1.in solution.rs generator.rs statement.pdf img/a.png 1.png editorial.md lib/testlib.h",
        &[
            ("statement.md", "\u{feff}# Sum\r\n\r\nAdd. ![](img/a.png) ![](1.in)\r\n"),
            ("checker.cpp", "#include <testlib.h>\n"),
            ("validator.rs", "fn main() { std::process::exit(42) }"),
            ("val.cpp", "int main() { assert(n <= 42); }"),
        ],
    );
    assert_eq!(package.title.as_deref(), Some("Sum"));
    assert_eq!(package.statement.as_deref(), Some("Add. ![](a.png) ![](1.in)\n"));
    assert_eq!(attachments(&package), ["a.png", "statement.pdf"]);
    assert_eq!(package.editorial.as_deref(), Some("editorial.md"));
    assert_eq!(solvers(&package), ["solution.rs"]);
    assert_eq!(package.programs.generator.unwrap().name, "generator.rs");
    let protocols: Vec<_> = package.programs.validators.iter().map(|it| it.protocol).collect();
    assert_eq!(protocols, [Protocol::Icpc, Protocol::Testlib]);
    let checker = package.programs.checker.unwrap();
    assert_eq!(
        (checker.protocol, &*checker.source.text),
        (Protocol::Testlib, "#include \"testlib.h\"\n")
    );
    assert_eq!(checker.source.headers["testlib.h"], "lib/testlib.h");
}

#[test]
fn programs_in_other_languages_are_reported() {
    let package = package("1.{in,out} solution.java checker.java", &[]);
    assert_mentions(
        &report(&package),
        &["ignored: Solvers that are not run: `solution.java` is not Rust"],
    );
    assert_mentions(&package.missing_checker.unwrap(), &["`checker.java` is not Rust"]);
}

#[test]
fn one_level_of_inner_archives_is_opened() {
    let read = |entries| try_read(entries).map(|package| names(&package));
    let tests = || entries("1.{in,out}", &[]);
    let hacker_cup = zipped("n_input.zip", entries("n_input.txt", &[]));
    assert_eq!(read([vec![hacker_cup], tests()].concat()).unwrap(), "1 n?");
    assert_eq!(read(vec![zipped("a.zip", tests()), zipped("b.zip", tests())]).unwrap(), "a-1 b-1");
    let halves =
        ["input", "output"].map(|side| zipped(&format!("{side}.zip"), entries("1.txt", &[])));
    assert_eq!(read(halves.to_vec()).unwrap(), "1");
    let deeper = zipped("a.zip", vec![zipped("b.zip", tests())]);
    assert_mentions(&read(vec![deeper]).unwrap_err().to_string(), &["`b.zip` is nested too deep"]);
}
