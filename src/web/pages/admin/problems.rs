//! The list of all problems, and each one's texts and statistics.

use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::routing::get;

use crate::app::{Admin, App, ProblemChanges, ProblemSettings, Result, TestTally, UploadKind};
use crate::domain::Catalog;
use crate::web::Shared;
use crate::web::body::read_parts;
use crate::web::extract::Path;
use crate::web::pages::chrome::Chrome;
use crate::web::pages::fields::{Fields, or_blank, tick};
use crate::web::pages::widgets::{FEEDBACK_COST, FEEDBACK_LEVELS, InUrl};
use crate::web::pages::{Reply, Routes, go_to, show};

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/problems", get(list_problems))
        .route("/admin/problems/{slug}", get(edit_problem).post(save_problem))
        .route("/admin/problems/{slug}/statistics", get(show_statistics))
}

#[derive(Template)]
#[template(path = "admin/problems.html")]
struct ProblemsPage {
    chrome: Chrome,
    catalog: Arc<Catalog>,
}

#[derive(Template)]
#[template(path = "admin/problem.html")]
struct ProblemPage<'a> {
    chrome: Chrome,
    problem: ProblemSettings,
    form: &'a Fields,
    preview: String,
}

#[derive(Template)]
#[template(path = "admin/statistics.html")]
struct StatisticsPage {
    chrome: Chrome,
    problem: ProblemSettings,
    tallies: Vec<TestTally>,
}

impl StatisticsPage {
    fn is_untried(&self) -> bool {
        self.tallies.iter().all(|test| test.outputs == 0)
    }
}

async fn list_problems(State(app): Shared, chrome: Chrome, _: Admin) -> Reply {
    show(ProblemsPage { chrome, catalog: app.catalog() })
}

async fn problem_page(chrome: Chrome, problem: ProblemSettings, form: Fields) -> Reply {
    let preview = App::render(&problem.slug, form.raw("statement")).await?;
    form.show(ProblemPage { chrome, problem, form: &form, preview })
}

async fn edit_problem(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(slug): Path<String>,
) -> Reply {
    let problem = app.problem_settings(&admin, &slug).await?;
    let form = Fields::from_iter([
        ("title", problem.title.clone()),
        ("statement", problem.statement.clone()),
        ("editorial", problem.editorial.clone()),
        ("credit", problem.credit.clone()),
        ("feedback", problem.feedback.to_string()),
        ("attempt_seconds", or_blank(problem.attempt_seconds)),
        ("hidden", tick(problem.hidden)),
    ]);
    problem_page(chrome, problem, form).await
}

fn changes(form: &Fields) -> Result<ProblemChanges> {
    let text = |name| Some(form.raw(name).replace("\r\n", "\n"));
    Ok(ProblemChanges {
        title: Some(form.get("title").into()),
        statement: text("statement"),
        editorial: text("editorial"),
        credit: text("credit"),
        feedback: form.optional("feedback")?,
        attempt_seconds: form.optional("attempt_seconds")?.or(Some(0)),
        hidden: Some(form.is_on("hidden")),
        remove_attachments: form.all("remove_attachment").to_vec(),
    })
}

async fn save_problem(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(slug): Path<String>,
    request: Request,
) -> Reply {
    let problem = app.problem_settings(&admin, &slug).await?;
    let (_intake, parts) = read_parts(&app, &admin, UploadKind::TestSet, request).await?;
    let (mut form, mut attachments) = (Fields::default(), Vec::new());
    for part in parts {
        match part.name.as_str() {
            "attachment" => attachments.push(part.into_entry()),
            name => form.add(name, part.text()?),
        }
    }
    if form.get("action") == "preview" {
        return problem_page(chrome, problem, form).await;
    }
    match async { app.update_problem(&admin, &slug, changes(&form)?, attachments).await }.await {
        Ok(_) => go_to(format!("/admin/problems/{slug}?saved")),
        Err(error) => problem_page(chrome, problem, form.failed(error)?).await,
    }
}

async fn show_statistics(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(slug): Path<String>,
) -> Reply {
    let (problem, tallies) =
        (app.problem_settings(&admin, &slug).await?, app.test_tallies(&admin, &slug).await?);
    show(StatisticsPage { chrome, problem, tallies })
}
