//! Setting a contest up, and running it.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::contest_form::{self, COUNTINGS, INPUTS, SCORINGS};
use crate::app::{Admin, App, Error, Result};
use crate::domain::{ContestRules, Ruling, SubmissionId};
use crate::web::Shared;
use crate::web::extract::Path;
use crate::web::pages::chrome::Chrome;
use crate::web::pages::contests::{ContestHeader, contest_header};
use crate::web::pages::fields::Fields;
use crate::web::pages::widgets::{FEEDBACK_COST, FEEDBACK_LEVELS};
use crate::web::pages::{Reply, Routes, go_to, unknown_action};

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/new-contest", get(show_new_contest).post(create_contest))
        .route("/contests/{contest}/settings", get(edit_contest).post(save_contest))
        .route("/contests/{contest}/manage", get(show_controls).post(act_on_contest))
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

#[derive(Template)]
#[template(path = "admin/contest_controls.html")]
struct ControlsPage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    form: &'a Fields,
    rulings: Vec<(String, Ruling)>,
    borrowed: Vec<(SubmissionId, String, String)>,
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
    let mut problems: Vec<_> = app
        .catalog
        .current()
        .problems
        .iter()
        .map(|it| (it.slug.clone(), it.title.clone()))
        .collect();
    problems.sort_by_key(|(slug, _)| {
        form.all("problems").iter().position(|it| it == slug).unwrap_or(usize::MAX)
    });
    let mut groups = app.accounts.groups(admin).await?;
    // A chosen group that has lost its members must stay ticked, or saving would open the contest to all.
    let empty: Vec<_> =
        form.all("groups").iter().filter(|name| groups.iter().all(|(it, _)| it != *name)).collect();
    groups.extend(empty.into_iter().map(|name| (name.clone(), 0)));
    form.show(SettingsPage { chrome, header, form: &form, problems, groups })
}

async fn show_new_contest(State(app): Shared, chrome: Chrome, admin: Admin) -> Reply {
    settings_page(&app, chrome, &admin, None, Fields::from_iter([("attempts", "false")])).await
}

async fn create_contest(State(app): Shared, chrome: Chrome, admin: Admin, form: Fields) -> Reply {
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
    let form = contest_form::fill(&app.catalog.contest(admin.actor(), &slug)?.rules);
    settings_page(&app, chrome, &admin, Some(&slug), form).await
}

async fn save_contest(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(slug): Path<String>,
    form: Fields,
) -> Reply {
    match app.contests.update(&admin, &slug, |old| contest_form::read(&form, Some(old))).await {
        Ok(_) => go_to(format!("/contests/{slug}/settings?saved")),
        Err(error) => settings_page(&app, chrome, &admin, Some(&slug), form.failed(error)?).await,
    }
}

async fn controls_page(
    app: &App,
    chrome: Chrome,
    admin: &Admin,
    slug: &str,
    form: Fields,
) -> Reply {
    let header = contest_header(app, admin.actor(), slug).await?;
    let (rulings, borrowed) = (
        app.contests.rulings(admin, slug).await?,
        app.contests.borrowed_outputs(admin, slug).await?,
    );
    form.show(ControlsPage { chrome, header, form: &form, rulings, borrowed })
}

async fn show_controls(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(slug): Path<String>,
) -> Reply {
    controls_page(&app, chrome, &admin, &slug, Fields::default()).await
}

async fn act(app: &App, admin: &Admin, slug: &str, form: &Fields) -> Result<()> {
    match form.get("action") {
        "freeze" => app.contests.set_frozen(admin, slug, true).await.map(drop),
        "unfreeze" => app.contests.set_frozen(admin, slug, false).await.map(drop),
        "delete" => app.contests.delete(admin, slug).await,
        "extend" => {
            let seconds = i64::from(form.required::<u32>("minutes")?) * 60;
            let extend = |old: &ContestRules| {
                Ok(ContestRules { ends_at: old.ends_at.plus_seconds(seconds), ..old.clone() })
            };
            app.contests.update(admin, slug, extend).await.map(drop)
        }
        "rule" => {
            let extra_minutes = form.optional("extra_minutes")?.unwrap_or(0);
            let ruling = Ruling { extra_minutes, disqualified: form.is_on("disqualified") };
            app.contests.set_ruling(admin, slug, form.get("user"), ruling).await.map_err(|error| {
                match error {
                    Error::NotFound(text) => Error::at("user", text),
                    error => error,
                }
            })
        }
        _ => Err(unknown_action()),
    }
}

async fn act_on_contest(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(slug): Path<String>,
    form: Fields,
) -> Reply {
    match act(&app, &admin, &slug, &form).await {
        Ok(()) if form.get("action") == "delete" => go_to("/contests?saved"),
        Ok(()) => go_to(format!("/contests/{slug}/manage?saved")),
        Err(error) => controls_page(&app, chrome, &admin, &slug, form.failed(error)?).await,
    }
}
