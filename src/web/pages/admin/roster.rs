//! Importing a roster: the file, a preview, then slips to print.

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, header};
use axum::routing::{get, post};

use crate::app::{Admin, App, Error, RosterPlan, UploadKind};
use crate::domain::Size;
use crate::web::Shared;
use crate::web::body::{header_text, read_parts};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::fields::Fields;
use crate::web::pages::widgets::Sentence;
use crate::web::pages::{Reply, Routes, show};

/// It goes back and forth in a hidden field, at twice its size.
const LARGEST_ROSTER: Size = Size(3 << 20);

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/roster", get(show_roster_form).post(preview_roster))
        .route("/admin/roster/import", post(import_roster))
        .route("/admin/roster/slips", post(renew_slips))
}

#[derive(Template)]
#[template(path = "admin/roster.html")]
struct RosterPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
    /// With the file in hexadecimal, since it need not be UTF-8.
    preview: Option<(RosterPlan, String)>,
}

#[derive(Template)]
#[template(path = "admin/slips.html")]
struct SlipsPage {
    chrome: Chrome,
    plan: RosterPlan,
    address: String,
}

impl RosterPlan {
    fn has_slips(&self) -> bool {
        self.users.iter().any(|user| user.password.is_some())
    }

    fn newcomers(&self) -> usize {
        self.users.iter().filter(|user| !user.existed).count()
    }
}

fn group(form: &Fields) -> Option<&str> {
    Some(form.get("group")).filter(|group| !group.is_empty())
}

async fn show_roster_form(chrome: Chrome, _: Admin) -> Reply {
    show(RosterPage { chrome, form: &Fields::default(), preview: None })
}

async fn preview_roster(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    request: Request,
) -> Reply {
    let (_intake, parts) = read_parts(&app, &admin, UploadKind::Submission, request).await?;
    let (mut form, mut file) = (Fields::default(), None);
    for part in parts {
        match part.name.as_str() {
            "file" => file = Some(part.content.head(LARGEST_ROSTER.0 + 1)?),
            name => form.add(name, part.text()?),
        }
    }
    let csv = file.unwrap_or_else(|| form.raw("text").into());
    let plan = match csv.len() as u64 {
        0 => Err(Error::at("file", "Choose a file, or paste the list below.")),
        size if size > LARGEST_ROSTER.0 => {
            Err(Error::at("file", format!("A roster can have {LARGEST_ROSTER} at most.")))
        }
        _ => app.accounts.preview_roster(&admin, &csv, group(&form)).await,
    };
    let (form, preview) = match plan {
        Ok(plan) => (form, Some((plan, hex::encode(csv)))),
        Err(error) => (form.failed(error)?, None),
    };
    form.show(RosterPage { chrome, form: &form, preview })
}

async fn import_roster(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    headers: HeaderMap,
    form: Fields,
) -> Reply {
    let csv = hex::decode(form.get("roster"))
        .map_err(|_| Error::invalid("The roster was damaged on its way."))?;
    let plan = app.accounts.import_roster(&admin, &csv, group(&form)).await?;
    slips_page(&app, chrome, &headers, plan)
}

async fn renew_slips(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    headers: HeaderMap,
    form: Fields,
) -> Reply {
    slips_page(
        &app,
        chrome,
        &headers,
        app.accounts.reset_group_passwords(&admin, form.get("group")).await?,
    )
}

fn slips_page(app: &App, chrome: Chrome, headers: &HeaderMap, plan: RosterPlan) -> Reply {
    let typed = || format!("http://{}", header_text(headers, header::HOST).unwrap_or_default());
    show(SlipsPage { chrome, plan, address: app.settings.public_url.clone().unwrap_or_else(typed) })
}
