//! Setting a contest up.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::contest_form::{self, AUDIENCES, COUNTINGS, INPUTS, SCORINGS};
use crate::app::{Admin, App};
use crate::domain::ContestRules;
use crate::web::Shared;
use crate::web::extract::Path;
use crate::web::pages::chrome::Chrome;
use crate::web::pages::contests::{ContestHeader, contest_header};
use crate::web::pages::done::Done;
use crate::web::pages::fields::{Fields, or_blank};
use crate::web::pages::widgets::{FEEDBACK_COST, FEEDBACK_LEVELS, Sentence};
use crate::web::pages::{Reply, Routes, go_to};

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/new-contest", get(show_new_contest).post(create_contest))
        .route("/contests/{contest}/settings", get(edit_contest).post(save_contest))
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
    groups: Vec<(String, u32)>,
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
    admin: &Admin,
    slug: Option<&str>,
    form: Fields,
) -> Reply {
    let header = match slug {
        Some(slug) => Some(contest_header(app, admin.actor(), slug).await?),
        None => None,
    };
    let mut problems: Vec<_> =
        app.catalog.current().problems().map(|it| (it.slug.clone(), it.title.clone())).collect();
    problems.sort_by_key(|(slug, _)| {
        form.all("problems").iter().position(|it| it == slug).unwrap_or(usize::MAX)
    });
    let mut groups = app.accounts.groups(admin).await?;
    // A chosen group that has lost its members must stay ticked, or saving would open the contest to all.
    let empty: Vec<_> =
        form.all("groups").iter().filter(|name| groups.iter().all(|(it, _)| it != *name)).collect();
    groups.extend(empty.into_iter().map(|name| (name.clone(), 0)));
    // A browser sends them in this order, and another order would pass for a change.
    groups.sort_by_key(|(name, _)| {
        form.all("groups").iter().position(|it| it == name).unwrap_or(usize::MAX)
    });
    form.show(SettingsPage { chrome, header, form: &form, problems, groups })
}

async fn show_new_contest(State(app): Shared, chrome: Chrome, admin: Admin) -> Reply {
    settings_page(&app, chrome, &admin, None, Fields::from_iter([("attempts", "false")])).await
}

async fn create_contest(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    mut form: Fields,
) -> Reply {
    contest_form::order_problems(&mut form);
    match async {
        app.contests.create(&admin, form.get("slug"), contest_form::read(&form, None)?).await
    }
    .await
    {
        Ok(contest) => go_to(format!("/contests/{}", contest.slug)),
        Err(error) => settings_page(&app, chrome, &admin, None, form.failed(error)?).await,
    }
}

async fn edit_contest(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(slug): Path<String>,
) -> Reply {
    let form = contest_form::fill(&app.catalog.contest(admin.actor(), &slug)?.rules).for_editing();
    settings_page(&app, chrome, &admin, Some(&slug), form).await
}

async fn save_contest(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(slug): Path<String>,
    mut form: Fields,
) -> Reply {
    contest_form::order_problems(&mut form);
    let revise = |present: &ContestRules| {
        form.rebase(contest_form::fill(present))?;
        contest_form::read(&form, Some(present))
    };
    match app.contests.update(&admin, &slug, revise).await {
        Ok(_) => Done::saved_if(form.has_changes()).at(format!("/contests/{slug}/settings")),
        Err(error) => settings_page(&app, chrome, &admin, Some(&slug), form.failed(error)?).await,
    }
}
