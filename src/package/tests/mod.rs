mod adapters;
mod bad;
mod corpus;
mod export;
mod icpc;
mod keys;
mod languages;
mod other_judges;
mod plain;
mod reading;
mod rejections;

use super::{Package, PackageError, read};
use crate::archive::{Bounds, Budget, Content, Entry, Scratch, write_zip};

const BOUNDS: Bounds = Bounds { bytes: 1 << 30, entries: 50_000, flag: "--max-test-set" };

type Files<'a> = &'a [(&'a str, &'a str)];

/// `bare` lists files, by spaces, that hold their own path. `a.{in,ans}` is short for two.
fn entries(bare: &str, files: Files) -> Vec<Entry> {
    let paths = bare.split_whitespace().flat_map(|word| match word.split_once('{') {
        Some((base, ends)) => {
            ends.trim_end_matches('}').split(',').map(|end| format!("{base}{end}")).collect()
        }
        None => vec![word.to_owned()],
    });
    let bare = paths.map(|path| entry(&path, &path));
    bare.chain(files.iter().map(|(path, text)| entry(path, text))).collect()
}

fn entry(path: &str, bytes: impl AsRef<[u8]>) -> Entry {
    Entry { path: path.to_owned(), content: Content::from_bytes(bytes) }
}

fn zipped(path: &str, entries: Vec<Entry>) -> Entry {
    let mut bytes = Vec::new();
    write_zip(entries.into_iter().map(Ok), &mut bytes).unwrap();
    entry(path, bytes)
}

/// Fixtures are small enough never to need a scratch folder.
fn try_read(entries: Vec<Entry>) -> Result<Package, PackageError> {
    read(entries, crate::package::Extent::Whole, &Scratch::new("unused"), &mut Budget::new(BOUNDS))
}

#[track_caller]
fn package(bare: &str, files: Files) -> Package {
    try_read(entries(bare, files)).unwrap()
}

#[track_caller]
fn assert_refused(bare: &str, files: Files, reasons: &[&str]) {
    match try_read(entries(bare, files)) {
        Ok(package) => panic!("not refused for {reasons:?}: {:?}", package.report),
        Err(error) => assert_mentions(&error.to_string(), reasons),
    }
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in: {text}");
    }
}

fn text(content: &Content) -> String {
    String::from_utf8(content.head(u64::MAX).unwrap()).unwrap()
}

/// `*` marks a sample, and `?` a test without an answer.
fn names(package: &Package) -> String {
    let names = package.tests.iter().map(|test| {
        let (sample, open) =
            (if test.sample { "*" } else { "" }, if test.answer.is_none() { "?" } else { "" });
        format!("{sample}{}{open}", test.name)
    });
    names.collect::<Vec<_>>().join(" ")
}

/// `name=points/aggregation/tests`, then `<` before each required group and `!` before `on_reject`.
fn groups(package: &Package) -> String {
    let groups = package.groups.iter().map(|group| {
        let tests = package.tests.iter().filter(|test| test.group.as_ref() == Some(&group.name));
        let requires: String = group.requires.iter().flat_map(|name| ["<", name]).collect();
        let cost = Some(group.on_reject).filter(|it| !it.is_default());
        let cost = cost.map_or(String::new(), |it| format!("!{it}"));
        format!(
            "{}={}/{}/{}{requires}{cost}",
            group.name,
            group.points,
            group.aggregation,
            tests.count()
        )
    });
    groups.collect::<Vec<_>>().join(" ")
}

fn weights(package: &Package) -> Vec<f64> {
    package.tests.iter().map(|test| test.weight).collect()
}

fn rule(package: &Package) -> String {
    super::rules::describe(package.rule.unwrap())
}

fn report(package: &Package) -> String {
    package.report.iter().map(|note| format!("{}: {}\n", note.kind, note.text)).collect()
}

fn attachments(package: &Package) -> Vec<&str> {
    package.attachments.iter().map(|file| file.path.as_str()).collect()
}

fn solvers(package: &Package) -> Vec<&str> {
    package.programs.solvers.iter().map(|source| source.name.as_str()).collect()
}
