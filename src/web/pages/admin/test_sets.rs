//! Uploading, watching and publishing test sets.

use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::routing::get;

use super::batch;
use super::set_settings::{OBJECTIVES, PART_MARKS, SCALES};
use crate::app::{
    App, Created, Error, Impact, ProblemSettings, PublishOptions, Result, SetVersion, Target,
    Teacher, TestSetView, UploadKind,
};
use crate::domain::{NoteKind, PartMarks, ProgramRole, SetStatus, Size};
use crate::store::FinishedContests;
use crate::web::Shared;
use crate::web::body::read_parts;
use crate::web::extract::{Path, Query, Wait};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::fields::{Fields, or_blank, tick};
use crate::web::pages::reader::{Local, Translate};
use crate::web::pages::widgets::{Bytes, InUrl, Number, Sentence, Widget};
use crate::web::pages::{Reply, Routes, go_to, show};
use crate::web::uploads::test_set_from;

const PROTOCOLS: [(&str, &str); 6] = [
    ("", "Recognise it"),
    ("icpc", "ICPC: exit 42 or 43"),
    ("testlib", "testlib"),
    ("cms", "CMS"),
    ("terry", "Terry"),
    ("scorer", "Scorer: prints a value"),
];

/// An upload need not choose.
fn or_unsaid(choices: &[(&'static str, &'static str)]) -> Vec<(&'static str, &'static str)> {
    [("", "As the package says, or as usual")].iter().chain(choices).copied().collect()
}

const TESTS_MODES: [(&str, &str); 2] = [
    ("merge", "Merge: the tests that I do not send stay"),
    ("replace", "Replace: the tests that I do not send are dropped"),
];
const FINISHED_CONTESTS: [(&str, &str); 2] =
    [("keep", "Keep their results as they are"), ("regrade", "Judge them again on this version")];
/// A longer table of totals helps nobody; the API has them all.
const SHOWN_TOTALS: usize = 500;
/// How much of a test's files its page shows.
const SHOWN_BYTES: u64 = 16 << 10;

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/new-problem", get(show_new_problem).post(create_problem))
        .route("/admin/problems/{slug}/test-sets", get(list_test_sets).post(create_test_set))
        .route(
            "/admin/problems/{slug}/test-sets/{version}",
            get(show_test_set).post(publish_test_set),
        )
        .route(
            "/admin/problems/{slug}/test-sets/{version}/tests/{test}",
            get(show_test).post(replace_test_files),
        )
}

#[derive(Template)]
#[template(path = "admin/new_problem.html")]
struct NewProblemPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
}

#[derive(Template)]
#[template(path = "admin/test_sets.html")]
struct TestSetsPage<'a> {
    chrome: Chrome,
    problem: ProblemSettings,
    versions: Vec<SetVersion>,
    form: &'a Fields,
}

impl TestSetsPage<'_> {
    fn bases(&self) -> Vec<(String, String)> {
        let each = self
            .versions
            .iter()
            .map(|set| (set.version.to_string(), format!("Version {}", set.version)));
        [(String::new(), "The live version".into())].into_iter().chain(each).collect()
    }
}

#[derive(Template)]
#[template(path = "admin/test_set.html")]
struct TestSetPage {
    chrome: Chrome,
    problem: ProblemSettings,
    set: TestSetView,
    /// For a set that could be published.
    impact: Option<Impact>,
    /// What the preview takes to happen to the contests that are over.
    finished_contests: FinishedContests,
}

impl TestSetPage {
    fn is_changing(&self) -> bool {
        self.set.status == SetStatus::Preparing
            || self.impact.as_ref().is_some_and(|impact| !impact.done)
    }

    /// Those that the preview does not repeat.
    fn warnings(&self) -> impl Iterator<Item = &String> {
        let previewed = self.impact.as_ref().map_or(&[][..], |impact| &impact.warnings);
        self.set.warnings.iter().filter(|warning| !previewed.contains(warning))
    }

    /// The rest of the import report, by kind.
    fn report(&self) -> Vec<(NoteKind, Vec<&str>)> {
        let texts =
            |kind| self.set.report.iter().filter(move |it| it.kind == kind).map(|it| &*it.text);
        let kinds =
            NoteKind::ALL.iter().rev().map(|kind| (*kind, texts(*kind).collect::<Vec<_>>()));
        kinds.filter(|(kind, notes)| *kind != NoteKind::Warning && !notes.is_empty()).collect()
    }

    fn has_checker(&self) -> bool {
        self.set.programs.iter().any(|program| program.role == ProgramRole::Checker)
    }
}

#[derive(Template)]
#[template(path = "admin/test.html")]
struct TestPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
    problem: ProblemSettings,
    version: u32,
    name: String,
    /// A heading, the file's name, its size and its start.
    files: Vec<(&'static str, String, u64, String)>,
}

#[derive(serde::Deserialize)]
struct Base {
    base: Option<u32>,
}

#[derive(serde::Deserialize)]
struct Choice {
    finished_contests: Option<FinishedContests>,
}

/// Gives the new set's address, or the form with its error.
async fn upload(
    app: &App,
    teacher: &Teacher,
    existing: Option<&str>,
    request: Request,
) -> Result<Result<String, Fields>> {
    existing.map(|slug| app.catalog.own_problem(teacher.actor(), slug)).transpose()?;
    let mut form = Fields::default();
    let imported = async {
        let (_intake, parts) = read_parts(app, teacher, UploadKind::TestSet, request).await?;
        form = Fields::from_parts(&parts, Size(1 << 20))?;
        let (new_slug, upload) = test_set_from(parts)?;
        let created = match existing {
            Some(slug) => {
                let imported =
                    app.test_sets.import(teacher.actor(), Target::Existing(slug), upload);
                Created::One { version: imported.await?.1 }
            }
            None => app.test_sets.create_problems(teacher, &new_slug, upload).await?,
        };
        Ok(match created {
            Created::One { version } => {
                format!("/admin/problems/{}/test-sets/{version}", existing.unwrap_or(&new_slug))
            }
            Created::Several { batch } => format!("/admin/new-problem?batch={batch}"),
        })
    };
    match imported.await {
        Ok(path) => Ok(Ok(path)),
        Err(error) => form.failed(error).map(Err),
    }
}

async fn show_new_problem(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Query(batch::Chosen { batch }): Query<batch::Chosen>,
) -> Reply {
    if let Some(id) = batch {
        return batch::page(&app, chrome, &teacher, id).await;
    }
    show(NewProblemPage { chrome, form: &Fields::from_iter([("publish", tick(true))]) })
}

async fn create_problem(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    request: Request,
) -> Reply {
    upload(&app, &teacher, None, request)
        .await?
        .map_or_else(|form| form.show(NewProblemPage { chrome, form: &form }), go_to)
}

async fn test_sets_page(
    app: &App,
    chrome: Chrome,
    teacher: &Teacher,
    slug: &str,
    form: Fields,
) -> Reply {
    let (problem, versions) =
        (app.problems.settings(teacher, slug).await?, app.test_sets.versions(teacher, slug).await?);
    form.show(TestSetsPage { chrome, problem, versions, form: &form })
}

async fn list_test_sets(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
    Query(Base { base }): Query<Base>,
) -> Reply {
    test_sets_page(&app, chrome, &teacher, &slug, Fields::from_iter([("base", or_blank(base))]))
        .await
}

async fn create_test_set(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
    request: Request,
) -> Reply {
    match upload(&app, &teacher, Some(&slug), request).await? {
        Ok(path) => go_to(path),
        Err(form) => test_sets_page(&app, chrome, &teacher, &slug, form).await,
    }
}

async fn show_test_set(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path((slug, version)): Path<(String, u32)>,
    Wait(timeout): Wait,
    Query(choice): Query<Choice>,
) -> Reply {
    let set = app.test_sets.get(&teacher, &slug, version, timeout).await?;
    let finished_contests = choice.finished_contests.unwrap_or(FinishedContests::Keep);
    let mut impact = None;
    if set.status == SetStatus::Ready {
        let (choice, timeout) = (Some(finished_contests), Duration::from_millis(300));
        let preview = app.test_sets.impact(&teacher, (&slug, version), choice, timeout).await?;
        // A live version can still be published for the finished contests that it left behind.
        let has_news = !preview.contests_kept.is_empty() || !preview.contests_regraded.is_empty();
        impact = (!set.live || has_news).then_some(preview);
    }
    let problem = app.problems.settings(&teacher, &slug).await?;
    show(TestSetPage { chrome, problem, set, impact, finished_contests })
}

async fn publish_test_set(
    State(app): Shared,
    teacher: Teacher,
    Path((slug, version)): Path<(String, u32)>,
    form: Fields,
) -> Reply {
    let options = PublishOptions {
        finished_contests: form.optional("finished_contests")?,
        previewed_against: form.optional("live")?,
        trust_checker: form.is_on("trust_checker"),
    };
    app.test_sets.publish(&teacher, &slug, version, options).await?;
    go_to(format!("/admin/problems/{slug}/test-sets/{version}"))
}

async fn show_test(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(test): Path<TestPath>,
) -> Reply {
    test_page(&app, chrome, &teacher, test, Fields::default()).await
}

async fn replace_test_files(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(test): Path<TestPath>,
    request: Request,
) -> Reply {
    match upload(&app, &teacher, Some(&test.0), request).await? {
        Ok(path) => go_to(path),
        Err(form) => test_page(&app, chrome, &teacher, test, form).await,
    }
}

/// The problem's slug, the version and the test's name.
type TestPath = (String, u32, String);

async fn test_page(
    app: &App,
    chrome: Chrome,
    teacher: &Teacher,
    (slug, version, name): TestPath,
    form: Fields,
) -> Reply {
    let mut files = Vec::new();
    for (heading, extension) in [("Input", "in"), ("Answer", "ans")] {
        let file = match app
            .test_sets
            .test_file(teacher, &slug, version, &format!("{name}.{extension}"))
            .await
        {
            // A set that failed, or is not ready yet, may have no answer to show.
            Err(Error::NotFound(_)) if !files.is_empty() => break,
            file => file?,
        };
        let start = String::from_utf8_lossy(&file.content.head(SHOWN_BYTES)?).into_owned();
        files.push((heading, file.name, file.content.size, start));
    }
    form.show(TestPage {
        chrome,
        form: &form,
        problem: app.problems.settings(teacher, &slug).await?,
        version,
        name,
        files,
    })
}
