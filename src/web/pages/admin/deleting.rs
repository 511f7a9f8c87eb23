//! Deleting a problem or a contest, and erasing a person, each after a page that says what goes.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use crate::app::{Admin, App, Error, Result, Teacher};
use crate::domain::User;
use crate::store::{Belongings, Deletable};
use crate::web::Shared;
use crate::web::extract::{Me, Path};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::done::Done;
use crate::web::pages::fields::Fields;
use crate::web::pages::reader::Local;
use crate::web::pages::widgets::InUrl;
use crate::web::pages::{Reply, Routes};

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/problems/{slug}/delete", get(confirm_for_problem).post(delete_problem))
        .route("/contests/{contest}/delete", get(confirm_for_contest).post(delete_contest))
        .route("/admin/users/{name}/erase", get(confirm_for_user).post(erase_user))
}

#[derive(Template)]
#[template(path = "admin/deletion.html")]
struct DeletionPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
    /// The button's words.
    action: String,
    goes: Vec<String>,
    stays: &'static str,
    obstacle: Option<String>,
    /// What the page shows, so that nothing else is deleted from it later.
    seen: String,
    way_back: String,
}

fn fingerprint(what: Deletable, belongings: &Belongings) -> String {
    format!("{what:?} {} {}", belongings.submissions, belongings.marks)
}

fn check_is_as_seen(form: &Fields, present: &str) -> Result<()> {
    let text = "Nothing was deleted, because this has changed since you saw the page. It now stands as above.";
    if form.get("seen") == present { Ok(()) } else { Err(Error::Conflict(text.into())) }
}

fn in_words(it: &Belongings) -> Vec<String> {
    let counted = [
        (it.submissions, format!("Submissions, with their files and results: {}", it.submissions)),
        (it.users, format!("People who lose work: {}", it.users)),
        (it.attempts, format!("Attempts: {}", it.attempts)),
        (it.marks, format!("Marks set by hand: {}", it.marks)),
        (it.test_sets, format!("Test sets, with their answers and programs: {}", it.test_sets)),
        (it.teams, format!("Teams: {}", it.teams)),
        (it.messages, format!("Messages: {}", it.messages)),
    ];
    counted.into_iter().filter(|(count, _)| *count > 0).map(|(_, text)| text).collect()
}

async fn problem_page(app: &App, chrome: Chrome, by: &Teacher, slug: &str, form: Fields) -> Reply {
    let (problem, (what, belongings)) =
        (app.catalog.own_problem(by.actor(), slug)?, app.problems.belongings(by, slug).await?);
    form.show(DeletionPage {
        chrome,
        form: &form,
        action: format!("Delete the problem {}", problem.title),
        goes: [vec!["Its statement, editorial and attachments".into()], in_words(&belongings)].concat(),
        stays: "Everyone's score in practice loses what they earned on it. To keep their work, close the problem instead.",
        obstacle: app.problems.obstacle_to_deleting(by.actor(), &problem),
        seen: fingerprint(what, &belongings),
        way_back: format!("/admin/problems/{slug}"),
    })
}

async fn confirm_for_problem(
    State(app): Shared,
    chrome: Chrome,
    by: Teacher,
    Path(slug): Path<String>,
) -> Reply {
    problem_page(&app, chrome, &by, &slug, Fields::default()).await
}

async fn delete_problem(
    State(app): Shared,
    chrome: Chrome,
    by: Teacher,
    Path(slug): Path<String>,
    form: Fields,
) -> Reply {
    let check = |what, it: &Belongings| check_is_as_seen(&form, &fingerprint(what, it));
    match app.problems.delete(&by, &slug, check).await {
        Ok(()) => Done::Deleted.at("/admin/problems"),
        Err(error) => problem_page(&app, chrome, &by, &slug, form.failed(error)?).await,
    }
}

async fn contest_page(app: &App, chrome: Chrome, by: &User, slug: &str, form: Fields) -> Reply {
    let (what, belongings) = app.contests.belongings(by, slug).await?;
    form.show(DeletionPage {
        chrome,
        form: &form,
        action: format!("Delete the contest {}", app.catalog.contest(by.actor(), slug)?.rules.title),
        goes: [vec!["Its scoreboard, its rulings and its column in every gradebook".into()], in_words(&belongings)].concat(),
        stays: "Its problems stay. To keep the marks and only tidy the lists, archive the contest instead.",
        obstacle: None,
        seen: fingerprint(what, &belongings),
        way_back: format!("/contests/{slug}/manage"),
    })
}

async fn confirm_for_contest(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
) -> Reply {
    contest_page(&app, chrome, &me, &slug, Fields::default()).await
}

async fn delete_contest(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
    form: Fields,
) -> Reply {
    let check = |what, it: &Belongings| check_is_as_seen(&form, &fingerprint(what, it));
    match app.contests.delete(&me, &slug, check).await {
        Ok(()) => Done::Deleted.at("/contests"),
        Err(error) => contest_page(&app, chrome, &me, &slug, form.failed(error)?).await,
    }
}

async fn user_page(app: &App, chrome: Chrome, name: &str, form: Fields) -> Reply {
    let user = app.accounts.user_named(name).await?;
    form.show(DeletionPage {
        chrome,
        form: &form,
        action: match user.display_name == user.name {
            true => format!("Erase {}", user.name),
            false => format!("Erase {} ({})", user.display_name, user.name),
        },
        goes: vec![
            "Their names, e-mail address and ID number, here and in the audit log".into(),
            "Their password, sessions, tokens and single sign-on".into(),
            "The outputs and sources that they sent for themselves".into(),
            "Their questions, the comments on their marks, and their row in every gradebook".into(),
        ],
        stays: "Their results stay on scoreboards, under no name, and so does what they sent for a team. Backups that exist already still hold everything.",
        obstacle: None,
        seen: user.id.0.to_string(),
        way_back: format!("/admin/users/{}", name.segment()),
    })
}

async fn confirm_for_user(
    State(app): Shared,
    chrome: Chrome,
    _: Admin,
    Path(name): Path<String>,
) -> Reply {
    user_page(&app, chrome, &name, Fields::default()).await
}

async fn erase_user(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(name): Path<String>,
    form: Fields,
) -> Reply {
    match app
        .accounts
        .erase(&admin, &name, |user| check_is_as_seen(&form, &user.id.0.to_string()))
        .await
    {
        Ok(()) => Done::Erased.at("/admin/users"),
        Err(error) => user_page(&app, chrome, &name, form.failed(error)?).await,
    }
}
