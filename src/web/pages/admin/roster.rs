//! Importing a roster: the file, a preview, then slips to print.

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, header};
use axum::routing::{get, post};
use serde::Deserialize;

use crate::app::{App, Error, RosterPlan, RosterUpload, Teacher, Trust, UploadKind};
use crate::domain::{Right, Size};
use crate::roster::{CODE_PAGES, has_code_page};
use crate::web::body::{Part, header_text, read_parts};
use crate::web::extract::Query;
use crate::web::pages::chrome::Chrome;
use crate::web::pages::fields::Fields;
use crate::web::pages::reader::{Local, Translate};
use crate::web::pages::widgets::{Sentence, Widget};
use crate::web::pages::{Reply, Routes, go_to, show};
use crate::web::{Shared, address};

/// It goes back and forth in a hidden field, at twice its size.
const LARGEST_ROSTER: Size = Size(3 << 20);
const ANSWERS: [(&str, &str); 2] =
    [("same", "The same person: use this account"), ("other", "Somebody else: make a new one")];
const ANSWERS_FOR_ALL: [(&str, &str); 3] =
    [("", "Ask for each"), ("same", "All are the same people"), ("other", "All are other people")];

pub fn routes() -> Routes {
    Router::new()
        .route("/admin/roster", get(show_roster_form).post(preview_roster))
        .route("/admin/roster/import", post(import_roster))
        .route("/admin/roster/slips", get(confirm_new_slips).post(renew_slips))
}

#[derive(Template)]
#[template(path = "admin/roster.html")]
struct RosterPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
}

#[derive(Template)]
#[template(path = "admin/roster_preview.html")]
struct PreviewPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
    plan: RosterPlan,
    has_code_page: bool,
}

#[derive(Template)]
#[template(path = "admin/new_slips.html")]
struct NewSlipsPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
}

#[derive(Template)]
#[template(path = "admin/slips.html")]
struct SlipsPage<'a> {
    chrome: Chrome,
    form: &'a Fields,
    plan: RosterPlan,
}

impl RosterPlan {
    fn has_slips(&self) -> bool {
        self.users.iter().any(|user| user.password.is_some())
    }

    fn has_teams(&self) -> bool {
        self.users.iter().any(|user| user.team.is_some())
    }

    fn newcomers(&self) -> usize {
        self.users.iter().filter(|user| !user.existed).count()
    }
}

fn code_pages() -> Vec<(&'static str, String)> {
    let each = CODE_PAGES.iter().map(|(name, purpose)| (*name, format!("{purpose} ({name})")));
    [("", "Recognise it".into())].into_iter().chain(each).collect()
}

/// A question is about one row and one account, so that no answer can pass to another.
fn question(row: usize, account: &str) -> String {
    format!("{row}:{account}")
}

/// The file is in `roster`, in hexadecimal, since it need not be UTF-8.
fn upload<'a>(form: &'a Fields, csv: &'a [u8]) -> RosterUpload<'a> {
    let given = |name| Some(form.get(name)).filter(|text| !text.is_empty());
    let answer = |asked: &String| {
        let (row, account) = asked.split_once(':')?;
        let own = Some(form.get(&format!("answer:{asked}"))).filter(|it| !it.is_empty());
        Some(((row.parse().ok()?, account.into()), own.or(given("answer"))? == "same"))
    };
    let trust = Trust::Teacher(form.all("asked").iter().filter_map(answer).collect());
    RosterUpload {
        csv,
        group: given("group"),
        contest: given("contest"),
        code_page: given("encoding"),
        trust,
    }
}

fn suggest_address(app: &App, headers: &HeaderMap, form: &mut Fields) {
    if form.get("address").is_empty() {
        let host = header_text(headers, header::HOST).unwrap_or_default();
        form.set("address", vec![address::for_pupils(&app.settings, host)]);
    }
}

#[derive(Deserialize)]
struct Purpose {
    #[serde(default)]
    contest: String,
    #[serde(default)]
    group: String,
}

async fn show_roster_form(
    chrome: Chrome,
    _: Teacher,
    Query(Purpose { contest, group }): Query<Purpose>,
) -> Reply {
    show(RosterPage { chrome, form: &Fields::from_iter([("contest", contest), ("group", group)]) })
}

async fn preview_page(
    app: &App,
    chrome: Chrome,
    teacher: &Teacher,
    form: Fields,
    csv: &[u8],
) -> Reply {
    match app.accounts.preview_roster(teacher, &upload(&form, csv)).await {
        Ok(plan) => {
            form.show(PreviewPage { chrome, form: &form, plan, has_code_page: has_code_page(csv) })
        }
        Err(error) => refusal(chrome, form, error),
    }
}

fn refusal(chrome: Chrome, form: Fields, error: Error) -> Reply {
    let form = form.failed(error)?;
    form.show(RosterPage { chrome, form: &form })
}

async fn preview_roster(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    headers: HeaderMap,
    request: Request,
) -> Reply {
    let (_intake, parts) = read_parts(&app, &teacher, UploadKind::Submission, request).await?;
    let mut form = Fields::from_parts(&parts, Size(2 * LARGEST_ROSTER.0))?;
    let is_list =
        |part: &&Part| part.name == "file" || part.name == "text" && part.content.size > 0;
    let fault = match parts.iter().filter(is_list).collect::<Vec<_>>()[..] {
        [] => "Choose a file, or paste the list below.".into(),
        [list] if list.content.size > LARGEST_ROSTER.0 => {
            format!("A roster can have {LARGEST_ROSTER} at most.")
        }
        [list] => {
            let csv = list.content.head(LARGEST_ROSTER.0)?;
            form.set("roster", vec![hex::encode(&csv)]);
            suggest_address(&app, &headers, &mut form);
            return preview_page(&app, chrome, &teacher, form, &csv).await;
        }
        _ => "You sent both a file and a pasted list. Send one at a time.".into(),
    };
    refusal(chrome, form, Error::at("file", fault))
}

async fn import_roster(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    headers: HeaderMap,
    mut form: Fields,
) -> Reply {
    let csv = hex::decode(form.get("roster"))
        .map_err(|_| Error::invalid("The roster was damaged on its way."))?;
    suggest_address(&app, &headers, &mut form);
    // Names that have been read anew must be seen before they are stored.
    if form.get("action") == "preview" || form.get("encoding") != form.get("previewed_encoding") {
        return preview_page(&app, chrome, &teacher, form, &csv).await;
    }
    match app.accounts.import_roster(&teacher, &upload(&form, &csv)).await {
        Ok(plan) => show(SlipsPage { chrome, form: &form, plan }),
        Err(error) => preview_page(&app, chrome, &teacher, form.failed(error)?, &csv).await,
    }
}

#[derive(Deserialize)]
struct Group {
    #[serde(default)]
    group: String,
}

async fn confirm_new_slips(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    headers: HeaderMap,
    Query(Group { group }): Query<Group>,
) -> Reply {
    if group.is_empty() {
        return go_to("/admin/classes");
    }
    app.catalog.require(teacher.actor(), Right::OwnClass(&group))?;
    let mut form = Fields::from_iter([("group", group)]);
    suggest_address(&app, &headers, &mut form);
    show(NewSlipsPage { chrome, form: &form })
}

async fn renew_slips(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    headers: HeaderMap,
    mut form: Fields,
) -> Reply {
    suggest_address(&app, &headers, &mut form);
    let plan = app.accounts.reset_group_passwords(&teacher, form.get("group")).await?;
    show(SlipsPage { chrome, form: &form, plan })
}
