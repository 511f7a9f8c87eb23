//! `outjudge new`: a small working package for a setter to start from.

use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

use super::Outcome;
use crate::domain::check_slug;

/// Each file's path in the package, and its text. `problem.yaml` is made apart, for its title.
const FILES: [(&str, &str); 11] = [
    ("outjudge.yaml", include_str!("starter/outjudge.yaml")),
    ("statement/problem.en.md", include_str!("starter/statement.md")),
    ("solution/solution.en.md", include_str!("starter/editorial.md")),
    ("submissions/accepted/solver.rs", include_str!("starter/solver.rs")),
    ("input_validators/validator.rs", include_str!("starter/validator.rs")),
    ("generators/generator.rs", include_str!("starter/generator.rs")),
    ("data/sample/1.in", "2\n1 2\n10 -4\n"),
    ("data/sample/1.ans", "3\n6\n"),
    ("data/secret/1.in", "3\n0 0\n7 35\n123 877\n"),
    ("data/secret/2.in", "3\n-5 5\n-20 -22\n1 -1000\n"),
    ("data/secret/3.in", "2\n2000000000 2000000000\n-2000000000 -2000000000\n"),
];

/// The built-in optimisation problem, with smaller inputs. Its statement is made apart too.
const OPTIMISATION: [(&str, &str); 8] = [
    ("outjudge.yaml", include_str!("starter/optimisation.yaml")),
    ("score.rs", include_str!("../../problems/round-trip/score.rs")),
    ("solver.rs", include_str!("../../problems/round-trip/solver.rs")),
    ("validator.rs", include_str!("../../problems/round-trip/validator.rs")),
    ("editorial.md", include_str!("../../problems/round-trip/editorial.md")),
    ("tests/sample.in", include_str!("../../problems/round-trip/tests/sample.in")),
    ("tests/1.in", include_str!("../../problems/round-trip/tests/1-village.in")),
    ("tests/2.in", include_str!("../../problems/round-trip/tests/2-valley.in")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name in URLs, and that of the new folder
    slug: String,
    /// Write an optimisation problem, which has a scorer and no right answers
    #[arg(long, alias = "optimization")]
    optimisation: bool,
}

pub fn run(Args { slug, optimisation }: Args) -> Outcome {
    check_slug(&slug)?;
    fs::create_dir(&slug).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => format!("{slug} exists already, and was left as it is"),
        _ => format!("cannot create the folder {slug}: {error}"),
    })?;
    if let Err(error) = write_package(&slug, optimisation) {
        // The folder is our own, and half a package would block the next try.
        drop(fs::remove_dir_all(&slug));
        return Err(format!("cannot write the package {slug}: {error}").into());
    }
    println!("Wrote a package in the folder {slug}. Edit it, then run: outjudge check {slug}");
    Ok(ExitCode::SUCCESS)
}

fn write_package(slug: &str, is_optimisation: bool) -> io::Result<()> {
    let (files, path, text, title) = match is_optimisation {
        true => (
            &OPTIMISATION[..],
            "statement.md",
            include_str!("../../problems/round-trip/statement.md"),
            "Round Trip",
        ),
        false => (&FILES[..], "problem.yaml", include_str!("starter/problem.yaml"), "TITLE"),
    };
    let titled = text.replacen(title, &title_of(slug), 1);
    for (path, text) in files.iter().copied().chain([(path, &*titled)]) {
        let path = Path::new(slug).join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    Ok(())
}

fn title_of(slug: &str) -> String {
    let mut title = slug.replace(['-', '_'], " ");
    // A slug is ASCII, and never empty.
    title[..1].make_ascii_uppercase();
    title
}
