//! Several problems in one upload, lone documents, figures and dead links.

use super::*;
use crate::archive::unpack;
use crate::package::{Split, split};

/// The slugs of the problems, each with its tests. Empty where there is only one.
fn problems(files: Vec<Entry>) -> String {
    let Split::Several(several) =
        split(files, &Scratch::new("unused"), &mut Budget::new(BOUNDS)).unwrap()
    else {
        return String::new();
    };
    let each = several.problems.into_iter().map(|problem| {
        let tests = try_read(problem.files).map_or("refused".into(), |package| names(&package));
        format!("{}: {tests}", problem.slug)
    });
    Vec::from_iter(each.chain(several.left_over)).join("; ")
}

#[test]
fn folders_with_their_own_statement_solver_or_mark_are_problems() {
    for (files, expected) in [
        ("a/{1.in,statement.md} b/{2.in,problem.pdf}", "a: 1?; b: 2?"),
        ("c/a/{1.in,sol.cpp} c/b/{tests/2.in,src/main.rs}", "a: 1?; b: 2?"),
        ("A/{1.in,A.pdf} B/{2.in,B-English.md} C/3.in", "a: 1?; b: 2?; c: 3?"),
        ("easy/{1.in,statement.md} hard/{2.out,statement.md}", "easy: 1?; hard: refused"),
        ("a/{problem.yaml,data/secret/1.in} b/{2.in,statement.md}", "a: refused; b: 2?"),
        ("Größe.1/{1.in,sol.rs} ягоды/{2.in,sol.rs}", "gro-e-1: 1?; problem: 2?"),
        (
            "d1/a/{1.in,sol.rs} d1/b/{2.in,sol.rs} d2/a/{3.in,sol.rs} d2/c/{4.in,sol.rs}",
            "d1-a: 1?; b: 2?; d2-a: 3?; c: 4?",
        ),
        (
            "all.pdf a/{1.in,statement.md} b/{2.in,statement.md} c/statement.md",
            "a: 1?; b: 2?; In no problem's folder, and not used: `all.pdf`, `c/statement.md`.",
        ),
    ] {
        assert_eq!(problems(entries(files, &[])), expected, "{files}");
        assert_refused(files, &[], &["several problems"]);
    }
}

#[test]
fn archives_in_an_archive_can_be_problems() {
    let inner = |name, test: &str| zipped(name, entries(test, &[("p/problem.yaml", "")]));
    let files =
        vec![inner("c/A.zip", "p/data/secret/1.in"), inner("c/B.zip", "p/data/secret/2.in")];
    assert_eq!(problems(vec![zipped("contest.zip", files.clone())]), "a: 1?; b: 2?");
    assert_mentions(&try_read(files).unwrap_err().to_string(), &["several problems"]);
}

#[test]
fn the_folders_of_one_problem_stay_one_problem() {
    for files in [
        "small/1.in large/1.in",
        "statement.md solver.rs small/1.in large/1.in",
        "small/{1.in,solution.cpp} large/{1.in,solution.cpp}",
        "subtask1/{1.in,sol.rs} subtask2/{1.in,sol.rs}",
        "statement.md trees/{1.in,sol.rs} paths/{1.in,sol.rs}",
        "trees/{1.in,README.md} paths/{1.in,README.md}",
        "en/statement.md ru/statement.md tests/1.in",
        "en/{statement.md,sample.in} ru/{statement.md,sample.in} tests/1.in",
        "alice/main.rs bob/main.rs 1.in",
        "1/{input.txt,1.pdf} 2/{input.txt,2.pdf}",
    ] {
        assert_eq!(problems(entries(files, &[])), "", "{files}");
        assert!(package(files, &[]).plain);
    }
    let copies = [("x/statement.md", "Add."), ("y/statement.md", "Add.")];
    assert_eq!(names(&package("x/1.in y/1.in", &copies)), "x-1? y-1?");
}

#[test]
fn a_lone_document_is_the_statement() {
    // The files, the text that is the statement, and whether a PDF is.
    for (files, statement, has_pdf) in [
        ("statements.pdf", None, true),
        ("README.pdf solution.pdf 1.pdf", None, true),
        ("A.md README.md LICENSE.md", Some("A.md"), false),
        ("docs/sum.md docs/sum.pdf", Some("docs/sum.md"), true),
        ("sum-English.md sum-Dutch.md", Some("sum-English.md"), false),
        ("statement.pdf README.md", None, true),
        ("analysis.pdf hints.md Answers.pdf solutions/a.pdf venv/x/README.md", None, false),
    ] {
        let package = package(&format!("1.in {files}"), &[]);
        assert_eq!(package.statement.as_deref(), statement, "{files}");
        assert_eq!(attachments(&package) == ["statement.pdf"], has_pdf, "{files}");
    }
    for files in ["1.in a.md b.pdf", "1.in a.docx"] {
        assert_mentions(&report(&package(files, &[])), &["warning: There is no statement"]);
    }
}

#[test]
fn a_pdf_figure_that_cannot_be_drawn_is_published() {
    for name in ["fig", "fig.pdf", "fig.eps"] {
        let package =
            package("1.in fig.pdf", &[("sum.tex", &format!(r"\includegraphics{{{name}}}"))]);
        assert_eq!(attachments(&package), ["fig.pdf"]);
        assert_mentions(&report(&package), &["`fig.pdf` is a link and not a picture"]);
        assert_eq!(package.statement.unwrap().trim(), "![](fig.pdf)");
    }
}

fn tar_with_link(files: &str, link: &str, target: &str) -> Content {
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(0);
    for file in entries(files, &[]) {
        tar.append_data(&mut header, file.path, std::io::empty()).unwrap();
    }
    header.set_entry_type(tar::EntryType::Symlink);
    tar.append_link(&mut header, link, target).unwrap();
    Content::from_bytes(tar.into_inner().unwrap())
}

#[test]
fn a_dead_link_is_a_warning_unless_it_is_needed() {
    const ICPC: &str = "p/problem.yaml p/data/secret/1.{in,ans}";
    let read = |files, link: &str, target| {
        let tar = tar_with_link(files, &format!("p/{link}"), target);
        try_read(unpack("t", &tar, &Scratch::new("unused"), &mut Budget::new(BOUNDS)).unwrap())
    };
    for target in ["../../../../../x", "../x", "/x"] {
        for link in ["problem.pdf", "data/gen.sh", "tools", "submissions/accepted/a.rs"] {
            let package = read(ICPC, link, target).unwrap();
            assert_mentions(&report(&package), &["warning: Skipped, and not followed", link]);
            assert!(package.attachments.is_empty() && package.programs.solvers.is_empty());
        }
        for (files, link) in [
            (ICPC, "data/secret/2.in"),
            (ICPC, "data/secret/big"),
            (ICPC, "data/testdata.yaml"),
            (ICPC, "output_validator"),
            ("p/1.{in,out}", "checker.cpp"),
            ("p/small/1.{in,out}", "large"),
        ] {
            let refusal = read(files, link, target).unwrap_err().to_string();
            assert_mentions(&refusal, &["the package needs", link]);
        }
    }
    let inner = Entry { path: "tests.tar".into(), content: tar_with_link("1.in", "1.out", "/x") };
    assert_mentions(&try_read(vec![inner]).unwrap_err().to_string(), &["needs `1.out`"]);
}

#[test]
fn a_cms_generator_that_is_a_link_is_named_unless_it_is_echo_or_not_needed() {
    let read = |lines, link: &str, target, more: Files| {
        let tar = tar_with_link("t/task.yaml", &format!("t/gen/{link}"), target);
        let open = |archive| {
            unpack("t", &archive, &Scratch::new("unused"), &mut Budget::new(BOUNDS)).unwrap()
        };
        // `outjudge upload` packs a folder again.
        let mut files = open(zipped("t", open(tar)).content);
        files.extend(entries("t/gen/one.txt", &[&[("t/gen/GEN", lines)][..], more].concat()));
        try_read(files).map_err(|error| error.to_string())
    };
    let inputs = |package: Package| Vec::from_iter(package.tests.iter().map(|it| text(&it.input)));
    let echoed = read("#  G  P\n  17  2\n-5 1 # odd\n", "generatore.sh", "/bin/echo", &[]);
    assert_eq!(inputs(echoed.unwrap()), ["17 2\n", "-5 1\n"]);
    let copied = read("#COPY: gen/one.txt\n", "generatore.sh", "/bin/cat", &[]);
    assert_eq!(inputs(copied.unwrap()), ["t/gen/one.txt"]);

    let importer = [("t/gen/generatore.py", "import graph")];
    for (lines, link, target, more) in [
        ("1\n", "generatore.sh", "/bin/cat", &[][..]),
        ("-n 1\n", "generatore.sh", "/bin/echo", &[][..]),
        ("1\n", "generatore.py", "../../../x.py", &[][..]),
        ("1\n", "graph.py", "../../../x.py", &importer[..]),
    ] {
        let refusal = read(lines, link, target, more).unwrap_err();
        assert_mentions(&refusal, &[&format!("`gen/{link}`"), "a link", "put a copy"]);
        assert!(!refusal.contains("missing"), "{refusal}");
    }
}

#[test]
fn loose_files_count_towards_the_limit_as_an_archives_do() {
    let files = entries("1.{in,out}", &[]);
    for upload in [vec![zipped("a.zip", files.clone())], files] {
        let mut budget = Budget::new(Bounds { bytes: 8, ..BOUNDS });
        let refusal = split(upload, &Scratch::new("unused"), &mut budget).err().unwrap();
        assert_mentions(&refusal.to_string(), &["--max-test-set"]);
    }
}
