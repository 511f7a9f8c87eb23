use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};

use crate::app::{Admin, Dashboard, Hour, Page, PageQuery};
use crate::domain::Verdict;
use crate::program::Abilities;
use crate::store::AuditLine;
use crate::web::Shared;
use crate::web::extract::Query;
use crate::web::pages::chrome::Chrome;
use crate::web::pages::done::Done;
use crate::web::pages::reader::{Local, Translate};
use crate::web::pages::widgets::{Bytes, Widget};
use crate::web::pages::{Reply, Routes, show};

const CHART_HEIGHT: f64 = 200.0;
const STACKED: [Verdict; 4] =
    [Verdict::Accepted, Verdict::Partial, Verdict::WrongAnswer, Verdict::JudgeError];

pub fn routes() -> Routes {
    Router::new()
        .route("/admin", get(show_dashboard))
        .route("/admin/retry", post(retry_judge_errors))
        .route("/admin/audit", get(list_audit_log))
}

#[derive(Template)]
#[template(path = "admin/dashboard.html")]
struct DashboardPage {
    chrome: Chrome,
    dashboard: Dashboard,
    abilities: Abilities,
}

struct Bar {
    hour: usize,
    verdict: Verdict,
    count: u32,
    top: f64,
    height: f64,
}

fn counts(hour: &Hour) -> [u32; 4] {
    [hour.accepted, hour.partial, hour.wrong_answer, hour.judge_error]
}

impl DashboardPage {
    fn busiest(&self) -> u32 {
        self.dashboard.hours.iter().map(|hour| counts(hour).iter().sum()).max().unwrap_or(0)
    }

    fn totals(&self) -> Vec<(Verdict, u32)> {
        let total = |kind: usize| self.dashboard.hours.iter().map(|hour| counts(hour)[kind]).sum();
        STACKED.into_iter().enumerate().map(|(kind, verdict)| (verdict, total(kind))).collect()
    }

    fn bars(&self) -> Vec<Bar> {
        let (scale, mut bars) = (CHART_HEIGHT / f64::from(self.busiest().max(1)), Vec::new());
        for (hour, verdicts) in self.dashboard.hours.iter().enumerate() {
            let mut top = CHART_HEIGHT;
            for (verdict, count) in
                STACKED.into_iter().zip(counts(verdicts)).filter(|(_, count)| *count > 0)
            {
                let height = f64::from(count) * scale;
                top -= height;
                bars.push(Bar { hour, verdict, count, top, height });
            }
        }
        bars
    }
}

#[derive(Template)]
#[template(path = "admin/audit.html")]
struct AuditPage {
    chrome: Chrome,
    page: Page<AuditLine>,
}

async fn show_dashboard(State(app): Shared, chrome: Chrome, admin: Admin) -> Reply {
    show(DashboardPage {
        chrome,
        dashboard: app.operations.dashboard(&admin).await?,
        abilities: app.operations.abilities().await?,
    })
}

async fn retry_judge_errors(State(app): Shared, admin: Admin) -> Reply {
    let queued = app.submissions.retry_all(&admin).await?;
    if queued > 0 { Done::Retried } else { Done::NothingToRetry }.at("/admin")
}

async fn list_audit_log(
    State(app): Shared,
    chrome: Chrome,
    admin: Admin,
    Query(page): Query<PageQuery>,
) -> Reply {
    show(AuditPage { chrome, page: app.operations.audit_log(&admin, &page).await? })
}
