//! A teacher's classes, each with its gradebook, its members and its settings.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use crate::app::{App, ClassChanges, ClassMember, Gradebook, Result, Teacher};
use crate::store::Class;
use crate::web::Shared;
use crate::web::extract::{Archived, Path, Query};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::done::Done;
use crate::web::pages::fields::{Fields, tick};
use crate::web::pages::reader::Local;
use crate::web::pages::widgets::{InUrl, Number};
use crate::web::pages::{Reply, Routes, show, unknown_action};

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/classes", get(list_classes))
        .route("/admin/classes/{group}", get(show_gradebook))
        .route("/admin/classes/{group}/members", get(show_members).post(act_on_class))
}

#[derive(Template)]
#[template(path = "admin/classes.html")]
struct ClassesPage {
    chrome: Chrome,
    classes: Vec<Class>,
    archived: bool,
    has_archive: bool,
}

#[derive(Template)]
#[template(path = "admin/gradebook.html")]
struct GradebookPage {
    chrome: Chrome,
    class: Class,
    book: Gradebook,
}

#[derive(Template)]
#[template(path = "admin/class.html")]
struct MembersPage<'a> {
    chrome: Chrome,
    class: Class,
    members: Vec<ClassMember>,
    form: &'a Fields,
    /// Whose it is, and the password.
    new_password: Option<(String, String)>,
}

async fn list_classes(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Query(Archived { archived }): Query<Archived>,
) -> Reply {
    let classes = app.accounts.classes(&teacher, archived).await?;
    let has_archive = !app.accounts.classes(&teacher, true).await?.is_empty();
    show(ClassesPage { chrome, classes, archived, has_archive })
}

async fn show_gradebook(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(name): Path<String>,
) -> Reply {
    let mut book = app.marks.gradebook(&teacher, &name).await?;
    book.rows.sort_by_cached_key(|it| {
        it.listing.last_name.as_ref().unwrap_or(&it.user.display_name).to_lowercase()
    });
    show(GradebookPage { chrome, class: app.accounts.class(&teacher, &name).await?, book })
}

fn fill(class: &Class) -> Fields {
    Fields::from_iter([
        ("name", class.name.clone()),
        ("owners", class.owners.join(", ")),
        ("archived", tick(class.archived)),
    ])
}

fn changes(form: &mut Fields, present: &Class) -> Result<ClassChanges> {
    form.rebase(fill(present))?;
    Ok(ClassChanges {
        name: form.change("name", |form, name| form.get(name).into()),
        owners: form.change("owners", Fields::names),
        archived: form.change("archived", Fields::is_on),
    })
}

async fn members_page(
    app: &App,
    chrome: Chrome,
    teacher: &Teacher,
    name: &str,
    refused: Option<Fields>,
    new_password: Option<(String, String)>,
) -> Reply {
    let (class, members) = (
        app.accounts.class(teacher, name).await?,
        app.accounts.class_members(teacher, name).await?,
    );
    let form = refused.unwrap_or_else(|| fill(&class).for_editing());
    let page = MembersPage { chrome, class, members, form: &form, new_password };
    if page.new_password.is_some() { show(page) } else { form.show(page) }
}

async fn show_members(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(name): Path<String>,
) -> Reply {
    members_page(&app, chrome, &teacher, &name, None, None).await
}

async fn act_on_class(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(name): Path<String>,
    mut form: Fields,
) -> Reply {
    let (page_of, user) = (
        |name: &str| format!("/admin/classes/{}/members", name.segment()),
        form.get("user").to_owned(),
    );
    app.accounts.class(&teacher, &name).await?;
    match form.get("action") {
        "save" => {
            match app.accounts.revise_class(&teacher, &name, |it| changes(&mut form, it)).await {
                Ok(class) if class.owners.contains(&teacher.name) || chrome.is_admin() => {
                    Done::saved_if(form.has_changes()).at(page_of(&class.name))
                }
                Ok(_) => Done::Saved.at("/admin/classes"),
                Err(error) => {
                    members_page(&app, chrome, &teacher, &name, Some(form.failed(error)?), None)
                        .await
                }
            }
        }
        "remove" => {
            app.accounts.remove_from_class(&teacher, &name, &user).await?;
            Done::Removed.at(page_of(&name))
        }
        "reset-password" => {
            let password = app.accounts.reset_password(&teacher, &user).await?;
            members_page(&app, chrome, &teacher, &name, None, Some((user, password))).await
        }
        _ => Err(unknown_action()),
    }
}
