//! The list of all problems, and each one's texts and statistics.

use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::routing::get;

use crate::app::{
    Admin, App, Error, Page, PageQuery, ProblemChanges, ProblemQuery, ProblemSettings, Problems,
    Result, Teacher, TestTally, UploadKind,
};
use crate::domain::UNTIMED;
use crate::domain::{Contest, Policy, Practice, Problem, Size, TextOrigin};
use crate::store::EarlierText;
use crate::web::Shared;
use crate::web::body::{Part, read_parts};
use crate::web::extract::{Path, Query};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::done::Done;
use crate::web::pages::fields::{Fields, or_blank, tick};
use crate::web::pages::problem_list::filters_of;
use crate::web::pages::reader::{Local, Translate};
use crate::web::pages::widgets::{FEEDBACK_COST, FEEDBACK_LEVELS, InUrl, Widget};
use crate::web::pages::{Reply, Routes, show};
use crate::web::uploads::read_files;

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/problems", get(list_problems).post(store_headers))
        .route("/admin/problems/{slug}", get(edit_problem).post(save_problem))
        .route("/admin/problems/{slug}/texts", get(list_earlier_texts).post(restore_text))
        .route("/admin/problems/{slug}/statistics", get(show_statistics))
}

#[derive(Template)]
#[template(path = "admin/problems.html")]
struct ProblemsPage<'a> {
    chrome: Chrome,
    policy: Policy<'a>,
    page: Page<Arc<Problem>>,
    filters: Fields,
    headers: Vec<String>,
    form: &'a Fields,
}

impl ProblemsPage<'_> {
    /// A badge's class and text, and what it means for users.
    fn state_of(&self, problem: &Problem) -> (&'static str, &'static str, String) {
        let titles = |contests: Vec<&Contest>| {
            let title = |it: &&Contest| match self.policy.actor.sees_contest(it) {
                true => it.rules.title.clone(),
                false => "another teacher's contest".into(),
            };
            Vec::from_iter(contests.iter().map(title)).join(", ")
        };
        let running = self
            .policy
            .catalog
            .contests_with(problem)
            .filter(|it| it.locks_practice(self.policy.now));
        match (self.policy.practice(problem), titles(running.collect())) {
            (Practice::Unpublished, _) => ("pending", "Not published", String::new()),
            (Practice::Closed, _) => {
                ("missing", "Closed", "It is seen only in its contests.".into())
            }
            (Practice::Hidden, _) => ("missing", "Hidden", "It opens with a contest.".into()),
            (Practice::Reserved(next), _) => (
                "missing",
                "Reserved",
                format!("Practice is shut until {} is over.", titles(vec![next])),
            ),
            (_, running) if !running.is_empty() => {
                ("pending", "In a contest", format!("Practice is locked by {running}."))
            }
            (Practice::OpenedBy(contests), _) => (
                "accepted",
                "Open after a contest",
                format!("Whoever could enter {} can practise.", titles(contests)),
            ),
            (Practice::Open, _) => ("accepted", "Shown", String::new()),
        }
    }
}

#[derive(Template)]
#[template(path = "admin/earlier_texts.html")]
struct EarlierTextsPage {
    chrome: Chrome,
    problem: ProblemSettings,
    page: Page<EarlierText>,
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

async fn problems_page(
    app: &App,
    chrome: Chrome,
    teacher: &Teacher,
    (query, page): (ProblemQuery, PageQuery),
    form: Fields,
) -> Reply {
    let (page, filters) = (app.problems.all(teacher, &query, &page)?, filters_of(query));
    let (policy, headers) =
        (app.catalog.policy(teacher.actor()), app.test_sets.header_names(teacher).await?);
    form.show(ProblemsPage { chrome, policy, page, filters, headers, form: &form })
}

async fn list_problems(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Query(query): Query<ProblemQuery>,
    Query(page): Query<PageQuery>,
) -> Reply {
    problems_page(&app, chrome, &teacher, (query, page), Fields::default()).await
}

async fn store_headers(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    request: Request,
) -> Reply {
    let files = read_files(&app, &admin, request).await?;
    match app.test_sets.store_headers(&admin, &files).await {
        Ok(_) => Done::Saved.at("/admin/problems"),
        Err(error) => {
            problems_page(
                &app,
                chrome,
                &admin.into(),
                Default::default(),
                Fields::default().failed(error)?,
            )
            .await
        }
    }
}

async fn list_earlier_texts(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply {
    let page = app.problems.earlier_texts(&teacher, &slug, &page).await?;
    show(EarlierTextsPage { chrome, problem: app.problems.settings(&teacher, &slug).await?, page })
}

async fn restore_text(
    State(app): Shared,
    teacher: Teacher,
    Path(slug): Path<String>,
    form: Fields,
) -> Reply {
    app.problems.restore_text(&teacher, &slug, form.required("text")?).await?;
    Done::Saved.at(format!("/admin/problems/{slug}/texts"))
}

async fn problem_page(chrome: Chrome, problem: ProblemSettings, form: Fields) -> Reply {
    let preview = Problems::render(&problem.slug, form.raw("statement")).await?;
    form.show(ProblemPage { chrome, problem, form: &form, preview })
}

async fn edit_problem(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
) -> Reply {
    let problem = app.problems.settings(&teacher, &slug).await?;
    let form = fill(&problem).for_editing();
    problem_page(chrome, problem, form).await
}

fn fill(problem: &ProblemSettings) -> Fields {
    Fields::from_iter([
        ("title", problem.title.clone()),
        ("statement", problem.statement.clone()),
        ("editorial", problem.editorial.clone()),
        ("language", or_blank(problem.language.as_ref())),
        ("credit", problem.credit.clone()),
        ("tags", problem.tags.join(", ")),
        ("owners", problem.owners.join(", ")),
        ("feedback", problem.feedback.to_string()),
        ("attempt_seconds", or_blank(problem.attempt_seconds.filter(|it| *it != UNTIMED))),
        ("untimed", tick(problem.attempt_seconds == Some(UNTIMED))),
        ("hidden", tick(problem.hidden)),
        ("closed", tick(problem.closed)),
        ("editorial_open", tick(problem.editorial_open)),
    ])
}

fn changes(form: &mut Fields, present: &ProblemSettings) -> Result<ProblemChanges> {
    form.rebase(fill(present))?;
    let attempt_seconds = match (form.optional("attempt_seconds")?, form.is_on("untimed")) {
        _ if !form.has_changed("attempt_seconds") && !form.has_changed("untimed") => None,
        (Some(_), true) => {
            return Err(Error::at(
                "attempt_seconds",
                "Leave this blank for attempts with no timer.",
            ));
        }
        (None, true) => Some(UNTIMED),
        (seconds, false) => Some(seconds.unwrap_or(0)),
    };
    Ok(ProblemChanges {
        title: form.change("title", |form, name| form.get(name).into()),
        statement: form.change("statement", Fields::text),
        editorial: form.change("editorial", Fields::text),
        language: form.change("language", |form, name| form.get(name).into()),
        translations: Default::default(),
        credit: form.change("credit", Fields::text),
        tags: form.change("tags", |form, name| form.list(name, ',')),
        feedback: form.change("feedback", Fields::optional).transpose()?.flatten(),
        owners: form.change("owners", Fields::names),
        attempt_seconds,
        hidden: form.change("hidden", Fields::is_on),
        closed: form.change("closed", Fields::is_on),
        editorial_open: form.change("editorial_open", Fields::is_on),
        remove_attachments: form.all("remove_attachment").to_vec(),
    })
}

async fn save_problem(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
    request: Request,
) -> Reply {
    let problem = app.problems.settings(&teacher, &slug).await?;
    let (_intake, parts) = read_parts(&app, &teacher, UploadKind::TestSet, request).await?;
    let mut form = Fields::from_parts(&parts, Size(u64::MAX))?;
    if form.get("action") == "preview" {
        return problem_page(chrome, problem, form).await;
    }
    let attachments = parts.into_iter().filter(|part| part.name == "attachment");
    let attachments: Vec<_> = attachments.map(Part::into_entry).collect();
    let changes_files = !attachments.is_empty() || form.is_on("remove_attachment");
    match app.problems.update(&teacher, &slug, |it| changes(&mut form, it), attachments).await {
        Ok(_) if app.catalog.own_problem(teacher.actor(), &slug).is_err() => {
            Done::Saved.at("/admin/problems")
        }
        Ok(_) => Done::saved_if(changes_files || form.has_changes())
            .at(format!("/admin/problems/{slug}")),
        Err(error) => problem_page(chrome, problem, form.failed(error)?).await,
    }
}

async fn show_statistics(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
) -> Reply {
    let problem = app.problems.settings(&teacher, &slug).await?;
    let tallies = match app.problems.test_tallies(&teacher, &slug).await {
        // It has no live tests yet.
        Err(Error::NotFound(_)) => Vec::new(),
        tallies => tallies?,
    };
    show(StatisticsPage { chrome, problem, tallies })
}
