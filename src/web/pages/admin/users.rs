use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;
use serde::Deserialize;

use crate::app::{Admin, App, Page, PageQuery, Result, UserChanges, UserView};
use crate::domain::{Role, Size, User};
use crate::store::Class;
use crate::web::Shared;
use crate::web::extract::{Path, Query};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::done::Done;
use crate::web::pages::fields::{Fields, or_blank, tick};
use crate::web::pages::reader::{Local, Translate};
use crate::web::pages::widgets::{InUrl, Widget};
use crate::web::pages::{Reply, Routes, show, unknown_action};

const ROLES: [(Role, &str); 3] = [
    (Role::User, "User: solves problems"),
    (Role::Teacher, "Teacher: has problems, contests and classes"),
    (Role::Admin, "Admin: sees and can change everything"),
];

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/users", get(list_users))
        .route("/admin/users/{name}", get(edit_user).post(act_on_user))
}

#[derive(Template)]
#[template(path = "admin/users.html")]
struct UsersPage {
    chrome: Chrome,
    page: Page<UserView>,
    groups: Vec<Class>,
    form: Fields,
}

impl UsersPage {
    fn group_choices(&self) -> Vec<(&str, &str)> {
        [("", "Any")]
            .into_iter()
            .chain(self.groups.iter().map(|class| (&*class.name, &*class.name)))
            .collect()
    }
}

#[derive(Template)]
#[template(path = "admin/user.html")]
struct UserPage<'a> {
    chrome: Chrome,
    account: User,
    stored: Size,
    quota: Size,
    form: &'a Fields,
    new_password: Option<String>,
}

#[derive(Deserialize)]
struct Filter {
    #[serde(default)]
    search: String,
    group: Option<String>,
}

async fn list_users(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Query(filter): Query<Filter>,
    Query(page): Query<PageQuery>,
) -> Reply {
    let page = app.accounts.users(&admin, &filter.search, filter.group.as_deref(), &page).await?;
    let form = Fields::from_iter([("search", filter.search), ("group", or_blank(filter.group))]);
    show(UsersPage {
        chrome,
        page,
        groups: app.accounts.classes(&admin.into(), false).await?,
        form,
    })
}

fn fill(user: &User) -> Fields {
    let exactly = |size: Size| match size.to_string() {
        text if text.parse() == Ok(size) => text,
        _ => size.0.to_string(),
    };
    Fields::from_iter([
        ("name", user.name.clone()),
        ("email", or_blank(user.email.as_ref())),
        ("external_id", or_blank(user.external_id.as_ref())),
        ("display_name", user.display_name.clone()),
        ("groups", user.groups.join("\n")),
        ("quota", or_blank(user.quota.map(|quota| exactly(Size(quota.unsigned_abs()))))),
        ("role", user.role.to_string()),
        ("disabled", tick(user.disabled)),
    ])
}

fn changes(form: &mut Fields, present: &User) -> Result<UserChanges> {
    form.rebase(fill(present))?;
    let quota = form.change("quota", Fields::optional::<Size>).transpose()?;
    let text = |name| form.change(name, |form, name| form.get(name).into());
    Ok(UserChanges {
        language: None,
        name: text("name"),
        display_name: text("display_name"),
        email: text("email"),
        external_id: text("external_id"),
        role: form.change("role", Fields::required).transpose()?,
        admin: None,
        disabled: form.change("disabled", Fields::is_on),
        groups: form.change("groups", |form, name| form.list(name, '\n')),
        quota: quota.map(|quota| quota.map_or(0, |it| it.0 as i64)),
    })
}

async fn user_page(
    app: &App,
    chrome: Chrome,
    name: &str,
    refused: Option<Fields>,
    new_password: Option<String>,
) -> Reply {
    let account = app.accounts.user_named(name).await?;
    let form = refused.unwrap_or_else(|| fill(&account).for_editing());
    let (stored, quota) = (app.uploads.stored_by(&account).await?, app.uploads.quota_of(&account));
    let page = UserPage { chrome, account, stored, quota, form: &form, new_password };
    if page.new_password.is_some() { show(page) } else { form.show(page) }
}

async fn edit_user(
    State(app): Shared,
    chrome: Chrome,
    _: Admin,
    Path(name): Path<String>,
) -> Reply {
    user_page(&app, chrome, &name, None, None).await
}

async fn act_on_user(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Path(mut name): Path<String>,
    mut form: Fields,
) -> Reply {
    let done = match form.get("action") {
        "save" => {
            match app.accounts.revise_user(&admin, &name, |it| changes(&mut form, it)).await {
                Ok(user) => {
                    name = user.name;
                    Done::saved_if(form.has_changes())
                }
                Err(error) => {
                    return user_page(&app, chrome, &name, Some(form.failed(error)?), None).await;
                }
            }
        }
        "reset-password" => {
            let password = app.accounts.reset_password(&admin.into(), &name).await?;
            return user_page(&app, chrome, &name, None, Some(password)).await;
        }
        "unlock" => {
            app.accounts.lift_sign_in_delay(&admin, &name).await.map(|()| Done::DelayLifted)?
        }
        "purge" => {
            let before =
                app.clock.now().plus_seconds(-i64::from(form.required::<u16>("days")?) * 86_400);
            match app.accounts.purge_outputs(&admin, &name, before).await? {
                0 => Done::NothingToPurge,
                _ => Done::Purged,
            }
        }
        _ => return Err(unknown_action()),
    };
    done.at(format!("/admin/users/{}", name.segment()))
}
