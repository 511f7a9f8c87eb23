//! Setting a contest up.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;
use serde::Deserialize;

use super::contest_form::{self, AUDIENCES, COUNTINGS, INPUTS, PERIODS};
use crate::app::{App, Teacher};
use crate::domain::{Audience, ContestRules, Right, Scoring};
use crate::web::Shared;
use crate::web::extract::{Path, Query};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::contests::{ContestHeader, contest_header};
use crate::web::pages::done::Done;
use crate::web::pages::fields::{Fields, or_blank};
use crate::web::pages::reader::{Local, Translate};
use crate::web::pages::widgets::{FEEDBACK_COST, FEEDBACK_LEVELS, Sentence};
use crate::web::pages::{Reply, Routes, go_to};

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/new-contest", get(show_new_contest).post(create_contest))
        .route("/contests/{contest}/settings", get(edit_contest).post(save_contest))
        .route("/contests/{contest}/copy", get(show_copy))
}

#[derive(Template)]
#[template(path = "admin/contest_settings.html")]
struct SettingsPage<'a> {
    chrome: Chrome,
    /// None for a new contest.
    header: Option<ContestHeader>,
    form: &'a Fields,
    /// Slugs and titles, the chosen ones first and in their order.
    problems: Vec<(String, String)>,
    groups: Vec<(String, Option<u32>)>,
}

impl SettingsPage<'_> {
    /// A chosen problem's number in the contest's order.
    fn place_of(&self, slug: &str) -> String {
        or_blank(self.form.all("problems").iter().position(|it| it == slug).map(|it| it + 1))
    }
}

async fn settings_page(
    app: &App,
    chrome: Chrome,
    teacher: &Teacher,
    slug: Option<&str>,
    form: Fields,
) -> Reply {
    let header = match slug {
        Some(slug) => {
            app.catalog.contest_with(teacher.actor(), Right::OwnContest, slug)?;
            Some(contest_header(app, teacher.actor(), slug).await?)
        }
        None => None,
    };
    let mut problems = app.problems.for_contests(teacher, form.all("problems"));
    // One that its owners have hidden must stay ticked, or saving would take it out.
    let unknown = Vec::from_iter(
        form.all("problems").iter().filter(|slug| problems.iter().all(|(it, _)| it != *slug)),
    );
    problems.extend(unknown.into_iter().map(|slug| (slug.clone(), slug.clone())));
    problems.sort_by_key(|(slug, _)| {
        form.all("problems").iter().position(|it| it == slug).unwrap_or(usize::MAX)
    });
    let classes = app.accounts.classes(teacher, false).await?;
    let mut groups = Vec::from_iter(classes.into_iter().map(|it| (it.name, Some(it.size))));
    // So must a chosen group that is not in the list, or saving would open the contest to all.
    let empty: Vec<_> =
        form.all("groups").iter().filter(|name| groups.iter().all(|(it, _)| it != *name)).collect();
    groups.extend(empty.into_iter().map(|name| (name.clone(), None)));
    // A browser sends them in this order, and another order would pass for a change.
    groups.sort_by_key(|(name, _)| {
        form.all("groups").iter().position(|it| it == name).unwrap_or(usize::MAX)
    });
    form.show(SettingsPage { chrome, header, form: &form, problems, groups })
}

#[derive(Deserialize)]
struct Purpose {
    #[serde(default)]
    homework: bool,
    group: Option<String>,
}

async fn show_new_contest(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Query(purpose): Query<Purpose>,
) -> Reply {
    let mut form = Fields::from_iter([("attempts", "false"), ("owners", &teacher.name)]);
    form.set("groups", Vec::from_iter(purpose.group));
    if purpose.homework {
        form.add("scoreboard", Audience::Own.as_str());
    }
    settings_page(&app, chrome, &teacher, None, form).await
}

#[derive(Template)]
#[template(path = "admin/contest_copy.html")]
struct CopyPage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    form: &'a Fields,
}

#[derive(Deserialize)]
struct NewStart {
    starts_at: Option<String>,
}

/// It asks for the new start, and then shows the form for a new contest with all else filled in.
async fn show_copy(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
    Query(NewStart { starts_at }): Query<NewStart>,
) -> Reply {
    let original = app.catalog.contest_with(teacher.actor(), Right::OwnContest, &slug)?;
    let mut form = Fields::from_iter(starts_at.map(|it| ("starts_at", it)));
    if form.is_on("starts_at") {
        match contest_form::read_start(&form, &original.rules.time_zone) {
            Ok(start) => {
                let copy =
                    contest_form::fill(&app.contests.rules_for_copy(&teacher, &slug, start)?);
                return settings_page(&app, chrome, &teacher, None, copy).await;
            }
            Err(error) => form = form.failed(error)?,
        }
    }
    form.show(CopyPage {
        chrome,
        header: contest_header(&app, teacher.actor(), &slug).await?,
        form: &form,
    })
}

async fn create_contest(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    mut form: Fields,
) -> Reply {
    contest_form::order_problems(&mut form);
    match async {
        app.contests.create(&teacher, form.get("slug"), contest_form::read(&form, None)?).await
    }
    .await
    {
        Ok(contest) => go_to(format!("/contests/{}", contest.slug)),
        Err(error) => settings_page(&app, chrome, &teacher, None, form.failed(error)?).await,
    }
}

async fn edit_contest(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
) -> Reply {
    let form = contest_form::fill(
        &app.catalog.contest_with(teacher.actor(), Right::OwnContest, &slug)?.rules,
    )
    .for_editing();
    settings_page(&app, chrome, &teacher, Some(&slug), form).await
}

async fn save_contest(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
    mut form: Fields,
) -> Reply {
    contest_form::order_problems(&mut form);
    let revise = |present: &ContestRules| {
        form.rebase(contest_form::fill(present))?;
        contest_form::read(&form, Some(present))
    };
    match app.contests.update(&teacher, &slug, revise).await {
        Ok(_) if app.catalog.contest_with(teacher.actor(), Right::OwnContest, &slug).is_err() => {
            Done::Saved.at("/contests")
        }
        Ok(_) => Done::saved_if(form.has_changes()).at(format!("/contests/{slug}/settings")),
        Err(error) => settings_page(&app, chrome, &teacher, Some(&slug), form.failed(error)?).await,
    }
}
