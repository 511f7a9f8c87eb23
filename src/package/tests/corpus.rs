use std::path::Path;

use super::export::{assert_round_trip, verify};
use super::*;
use crate::archive::{read_folder, unpack};

/// The folder holds the package's larger files.
fn corpus(name: &str) -> (Result<Package, PackageError>, tempfile::TempDir) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("../shared/corpus/packages/{name}.tar.gz"));
    let folder = tempfile::tempdir().unwrap();
    let (scratch, mut budget) = (Scratch::new(folder.path()), Budget::new(BOUNDS));
    let entries = unpack(name, &Content::from_path(&path).unwrap(), &scratch, &mut budget).unwrap();
    (read(entries, crate::package::Extent::Whole, &scratch, &mut budget), folder)
}

/// Name, title, samples, secret tests, rule, groups.
const CORPUS: [(&str, &str, usize, usize, &str, &str); 5] = [
    (
        "kattis-legacy-rmc2018-qaly",
        "Quality-Adjusted Life-Year",
        1,
        10,
        "tokens, any case, absolute tolerance 1e-3",
        "",
    ),
    (
        "kattis-legacy-po2018-rulltrappa",
        "Rulltrappa",
        3,
        52,
        "tokens, any case",
        "grupp1=40/all_or_nothing/5 grupp2=40/all_or_nothing/10 grupp3=20/all_or_nothing/37",
    ),
    (
        "kattis-2025-scoring",
        "Sample Scoring problem",
        1,
        6,
        "tokens, any case",
        "subtask1=30/min/3 subtask2=70/min/3",
    ),
    (
        "polygon-little-h-reboot",
        "Little H And Reboot",
        1,
        14,
        "tokens, absolute tolerance 1e-4, relative tolerance 1e-4",
        "",
    ),
    ("kattis-legacy-different", "A Different Problem", 1, 2, "tokens, any case", ""),
];

#[test]
#[ignore = "needs the corpus"]
fn real_packages_give_their_stated_results() {
    for (name, title, samples, secret, expected_rule, expected_groups) in CORPUS {
        let (package, _folder) = corpus(name);
        let package = package.unwrap();
        println!("{name}: {:?}\n{}", package.credit, report(&package));
        let count = |sample| package.tests.iter().filter(|test| test.sample == sample).count();
        assert_eq!(
            (package.title.as_deref(), count(true), count(false)),
            (Some(title), samples, secret)
        );
        assert_eq!((&*rule(&package), &*groups(&package)), (expected_rule, expected_groups));
        assert!(
            package.statement.is_some() && package.tests.iter().all(|test| test.answer.is_some())
        );
        assert_eq!(package.missing_checker.is_some(), name == "kattis-legacy-different");
        assert_eq!(assert_round_trip(&package).statement, package.statement);
    }
    assert_mentions(&corpus("kattis-draft-guess").0.unwrap_err().to_string(), &["interactive"]);
}

#[test]
#[ignore = "needs the corpus and verifyproblem (PyPI problemtools)"]
fn exports_of_real_packages_pass_verifyproblem() {
    for (name, ..) in CORPUS {
        let (package, _folder) = corpus(name);
        println!("{}", verify(&package.unwrap()).unwrap());
    }
}

fn built_in_problems() -> impl Iterator<Item = Package> {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).join("problems").read_dir().unwrap();
    let folders = folders.map(|item| item.unwrap().path()).filter(|path| path.is_dir());
    folders.map(|path| try_read(read_folder(&path, &mut Budget::new(BOUNDS)).unwrap()).unwrap())
}

#[test]
fn built_in_problems_are_complete_packages() {
    assert_ne!(built_in_problems().count(), 0);
    for package in built_in_problems() {
        assert!(package.statement.is_some() && !package.programs.solvers.is_empty());
        assert!(!report(&package).contains("warning"), "{}", report(&package));
        assert_round_trip(&package);
    }
}
