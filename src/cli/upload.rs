//! `outjudge upload`: an admin sends a package, as a new problem or as its next test set.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use super::Outcome;
use super::client::terminal::{clean, note, say, say_json, spinner};
use super::client::{Api, Connection, Multipart, Refusal, Reply, Result, Text, file_at, slug};
use crate::app::{Settings, UploadKind};
use crate::archive::{Bounds, Budget, Entry, Reserve, Scratch, read_folder, write_zip};
use crate::domain::SetStatus;
use crate::package::{self, ProblemFiles, Several, Split};

#[derive(clap::Args)]
#[command(after_help = "\
If the problem exists, the package becomes its next test set.
A folder or archive of several problems sends them all, each under its folder's name;
a name that is taken is then refused, unless --update or --merge is given.
Exit status: 0 if the test set is ready, 1 if preparing it failed, 2 on an error.")]
pub struct Args {
    /// A folder or an archive
    package: PathBuf,
    /// The problem [default: the package's name]
    #[arg(long, value_parser = slug)]
    slug: Option<String>,
    /// For several problems: what to put before each one's slug, such as round2-
    #[arg(long, value_parser = slug, conflicts_with = "slug")]
    prefix: Option<String>,
    /// For several problems: those that exist get their next test set
    #[arg(long)]
    update: bool,
    /// Make the test set live as soon as it is ready
    #[arg(long)]
    publish: bool,
    /// With --publish: go live although the checker fails its trial
    #[arg(long, requires = "publish")]
    trust_checker: bool,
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

#[derive(Deserialize)]
struct Versions {
    items: Vec<Version>,
}

#[derive(Deserialize)]
struct Version {
    status: SetStatus,
}

pub fn run(args: Args) -> Outcome {
    let api = args.connection.open()?;
    let fault = |error| format!("cannot read {}: {error}", args.package.display());
    let whole_path = args.package.canonicalize().map_err(fault)?;
    let name = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let files = match whole_path.is_dir() {
        true => read_folder(&args.package, &mut budget())?,
        false => vec![Entry { path: name.to_string(), content: file_at(&args.package)? }],
    };
    // What is wrong with an archive is the server's to say.
    if let Ok(Split::Several(several)) = package::split(files.clone(), &scratch(), &mut budget()) {
        return send_several(&api, &args, several);
    }
    if args.prefix.is_some() {
        return Err("--prefix is for several problems, and this holds one: use --slug".into());
    }
    let slug = args.slug.clone().map_or_else(|| slug_from(&name), Ok)?;
    let archive = match &files[..] {
        [archive] if !whole_path.is_dir() => archive.clone(),
        _ => zip_of(&slug, files)?,
    };
    let reply = wait_for(&api, &slug, send(&api, &args, &slug, archive)?)?;
    match args.connection.json {
        true => say_json(&reply.json),
        false => print(&slug, &reply.value),
    }
    Ok(ExitCode::from(status_of(&reply.value)))
}

/// One that is refused holds up no other. The exit status is that of the worst.
fn send_several(api: &Api, args: &Args, Several { problems, left_over }: Several) -> Outcome {
    if args.slug.is_some() || args.title.is_some() {
        let folders = Vec::from_iter(problems.iter().map(|it| &*it.folder)).join(", ");
        let fault =
            format!("--slug and --title are for one problem, and this holds several: {folders}");
        return Err(clean(&fault).into());
    }
    left_over.iter().for_each(|text| note(format_args!("warning: {}", clean(text))));
    let (mut worst, mut replies) = (0, Vec::new());
    for ProblemFiles { folder, slug, files } in problems {
        let slug = format!("{}{slug}", args.prefix.as_deref().unwrap_or_default());
        let sent = check_is_free(api, args, &slug)
            .and_then(|()| zip_of(&slug, files))
            .and_then(|zip| send(api, args, &slug, zip));
        let outcome = sent.and_then(|reply| wait_for(api, &slug, reply));
        worst = worst.max(outcome.as_ref().map_or(2, |reply| status_of(&reply.value)));
        match (outcome, args.connection.json) {
            (Ok(reply), true) => {
                replies.push(json!({"folder": folder, "slug": slug, "test_set": reply.json}))
            }
            (Err(error), true) => {
                replies.push(json!({"folder": folder, "slug": slug, "error": error.to_string()}))
            }
            (Ok(reply), false) => print(&slug, &reply.value),
            (Err(error), false) => {
                say(clean(&format!("{slug}: `{folder}` was not imported: {error}")))
            }
        }
    }
    if args.connection.json {
        say_json(&replies.into());
    }
    Ok(ExitCode::from(worst))
}

/// Contests reuse folder names, such as `A`, so a name alone does not show the same problem.
fn check_is_free(api: &Api, args: &Args, slug: &str) -> Result<()> {
    let is_usable = |set: &Version| set.status != SetStatus::Failed;
    if args.update || args.merge || !versions(api, slug)?.iter().flatten().any(is_usable) {
        return Ok(());
    }
    Err(format!(
        "there is already a problem named {slug}. Give --update if this is its next test set, or \
         --prefix if it is another problem"
    )
    .into())
}

fn status_of(set: &TestSet) -> u8 {
    u8::from(set.status != SetStatus::Ready)
}

fn send(api: &Api, args: &Args, slug: &str, archive: Entry) -> Result<Reply<TestSet>> {
    let sets = format!("/problems/{slug}/test-sets");
    let is_new = versions(api, slug)?.is_none();
    if args.hidden && !is_new {
        return Err(format!("--hidden is for a new problem, and {slug} exists").into());
    }

    if args.merge && is_new {
        return Err(format!("--merge is for a problem that exists, and there is no {slug}").into());
    }

    let mut form = Multipart::default();
    let texts = [
        ("slug", is_new.then(|| slug.to_owned())),
        ("title", args.title.clone()),
        ("reason", args.reason.clone()),
    ];
    texts
        .into_iter()
        .filter_map(|(field, it)| Some((field, it?)))
        .for_each(|(field, it)| form.text(field, it));
    form.text("publish", args.publish);
    if args.trust_checker {
        form.text("trust_checker", true);
    }
    let flags = [
        (args.hidden, "hidden", "true"),
        (args.merge, "tests", "merge"),
        (args.keep_finished_contests, "finished_contests", "keep"),
    ];
    flags.iter().filter(|(is_on, ..)| *is_on).for_each(|(_, field, value)| form.text(field, value));
    form.file("file", &archive.path, archive.content);
    api.upload(if is_new { "/problems" } else { &sets }, &form, None)
}

fn wait_for(api: &Api, slug: &str, mut reply: Reply<TestSet>) -> Result<Reply<TestSet>> {
    let _waiting = spinner("Preparing");
    while reply.value.status == SetStatus::Preparing {
        reply = api.get(&format!("/problems/{slug}/test-sets/{}?wait=30", reply.value.version))?;
    }
    Ok(reply)
}

fn slug_from(file_name: &str) -> Result<String> {
    let name = file_name.to_lowercase();
    let stem =
        [".zip", ".tar.gz", ".tgz", ".tar", ".kpp"].iter().find_map(|it| name.strip_suffix(it));
    let fault = |_| format!("`{file_name}` cannot be a problem's slug: give one with --slug");
    Ok(slug(stem.unwrap_or(&name)).map_err(fault)?)
}

/// None if there is no such problem.
fn versions(api: &Api, slug: &str) -> Result<Option<Vec<Version>>> {
    match api.get::<Versions>(&format!("/problems/{slug}/test-sets")) {
        Err(error) if error.downcast_ref().is_some_and(|it: &Refusal| it.status == 404) => Ok(None),
        reply => reply.map(|reply| Some(reply.value.items)),
    }
}

fn budget() -> Budget {
    // How much may be sent is the server's to say.
    Budget::new(Bounds { bytes: u64::MAX, ..UploadKind::TestSet.bounds(&Settings::new("")) })
}

/// Looking into an archive must not fill the disk.
fn scratch() -> Scratch {
    Scratch::new(std::env::temp_dir()).keeping(Reserve(256 << 20))
}

fn zip_of(slug: &str, files: Vec<Entry>) -> Result<Entry> {
    let _waiting = spinner("Packing");
    let mut zip = Scratch::new(std::env::temp_dir()).writer();
    write_zip(files.into_iter().map(Ok), &mut zip)?;
    Ok(Entry { path: format!("{slug}.zip"), content: zip.finish()? })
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
