//! `outjudge upload`: an admin sends a package, as a new problem or as its next test set.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Outcome;
use super::client::terminal::{say, say_json, spinner};
use super::client::{Api, Connection, Multipart, Refusal, Reply, Result, Text, file_at, slug};
use crate::app::{Settings, UploadKind};
use crate::archive::{Budget, Content, Scratch, read_folder, write_zip};
use crate::domain::SetStatus;

#[derive(clap::Args)]
#[command(after_help = "\
If the problem exists, the package becomes its next test set.
Exit status: 0 if the test set is ready, 1 if preparing it failed, 2 on an error.")]
pub struct Args {
    /// A folder or an archive
    package: PathBuf,
    /// The problem [default: the package's name]
    #[arg(long, value_parser = slug)]
    slug: Option<String>,
    /// Make the test set live as soon as it is ready
    #[arg(long)]
    publish: bool,
    /// Keep the tests that the package lacks; an answer can then come alone
    #[arg(long)]
    merge: bool,
    /// With --publish: leave the results of contests that are over as they are
    #[arg(long, requires = "publish")]
    keep_finished_contests: bool,
    /// For a new problem: let only contests show it
    #[arg(long)]
    hidden: bool,
    /// The problem's title, in place of the package's
    #[arg(long)]
    title: Option<String>,
    /// What to tell users whose submissions are rejudged
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Deserialize)]
struct TestSet {
    version: u32,
    status: SetStatus,
    live: bool,
    errors: Vec<Text>,
    warnings: Vec<Text>,
    tests: Vec<IgnoredAny>,
}

pub fn run(args: Args) -> Outcome {
    let api = args.connection.open()?;
    let fault = |error| format!("cannot read {}: {error}", args.package.display());
    let whole_path = args.package.canonicalize().map_err(fault)?;
    let name = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let slug = args.slug.map_or_else(|| slug_from(&name), Ok)?;
    let sets = format!("/problems/{slug}/test-sets");
    let is_new = !exists(&api, &sets)?;
    if args.hidden && !is_new {
        return Err(format!("--hidden is for a new problem, and {slug} exists").into());
    }

    if args.merge && is_new {
        return Err(format!("--merge is for a problem that exists, and there is no {slug}").into());
    }

    let mut form = Multipart::default();
    let texts =
        [("slug", is_new.then(|| slug.clone())), ("title", args.title), ("reason", args.reason)];
    texts
        .into_iter()
        .filter_map(|(field, it)| Some((field, it?)))
        .for_each(|(field, it)| form.text(field, it));
    form.text("publish", args.publish);
    let flags = [
        (args.hidden, "hidden", "true"),
        (args.merge, "tests", "merge"),
        (args.keep_finished_contests, "finished_contests", "keep"),
    ];
    flags.iter().filter(|(is_on, ..)| *is_on).for_each(|(_, field, value)| form.text(field, value));
    match whole_path.is_dir() {
        true => form.file("file", &format!("{slug}.zip"), zip_of(&args.package)?),
        false => form.file("file", &name, file_at(&args.package)?),
    }
    let mut reply: Reply<TestSet> =
        api.upload(if is_new { "/problems" } else { &sets }, &form, None)?;
    let waiting = spinner("Preparing");
    while reply.value.status == SetStatus::Preparing {
        reply = api.get(&format!("{sets}/{}?wait=30", reply.value.version))?;
    }
    drop(waiting);

    match args.connection.json {
        true => say_json(&reply.json),
        false => print(&slug, &reply.value),
    }
    Ok(ExitCode::from(u8::from(reply.value.status != SetStatus::Ready)))
}

fn slug_from(file_name: &str) -> Result<String> {
    let name = file_name.to_lowercase();
    let stem =
        [".zip", ".tar.gz", ".tgz", ".tar", ".kpp"].iter().find_map(|it| name.strip_suffix(it));
    let fault = |_| format!("`{file_name}` cannot be a problem's slug: give one with --slug");
    Ok(slug(stem.unwrap_or(&name)).map_err(fault)?)
}

fn exists(api: &Api, path: &str) -> Result<bool> {
    match api.get::<IgnoredAny>(path) {
        Err(error) if error.downcast_ref().is_some_and(|it: &Refusal| it.status == 404) => {
            Ok(false)
        }
        reply => reply.map(|_| true),
    }
}

fn zip_of(folder: &Path) -> Result<Content> {
    let _waiting = spinner("Packing");
    let mut bounds = UploadKind::TestSet.bounds(&Settings::new(""));
    // How much may be sent is the server's to say.
    bounds.bytes = u64::MAX;
    let entries = read_folder(folder, &mut Budget::new(bounds))?;
    let mut zip = Scratch::new(std::env::temp_dir()).writer();
    write_zip(entries.into_iter().map(Ok), &mut zip)?;
    Ok(zip.finish()?)
}

fn print(slug: &str, set: &TestSet) {
    // A compiler's message has lines of its own.
    for (kind, texts) in [("warning", &set.warnings), ("error", &set.errors)] {
        for text in texts {
            let lines = text.0.lines().map(|line| Text(line.into()).to_string());
            say(format_args!("{kind}: {}", Vec::from_iter(lines).join("\n    ")));
        }
    }
    let state = match set.status {
        SetStatus::Ready if set.live => "is live",
        SetStatus::Ready => "is ready, and not published",
        _ => "failed",
    };
    say(format_args!("{slug}: test set {} ({} tests) {state}.", set.version, set.tests.len()));
}
