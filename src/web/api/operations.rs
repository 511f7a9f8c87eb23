use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use utoipa_axum::routes;

use super::users::Count;
use super::{Json, Reply, Routes};
use crate::app::{Admin, Dashboard, Page, PageQuery, Result};
use crate::store::AuditLine;
use crate::web::Shared;
use crate::web::extract::Query;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_dashboard))
        .routes(routes!(get_metrics))
        .routes(routes!(list_audit_log))
        .routes(routes!(retry_judge_errors))
}

/// Get the queue's length, judging latency and recent verdicts (admin)
#[utoipa::path(get, path = "/dashboard", tag = "server", responses((status = 200, description = "The figures", body = Dashboard)))]
async fn get_dashboard(State(app): Shared, admin: Admin) -> Reply<Dashboard> {
    app.operations.dashboard(&admin).await.map(Json)
}

/// Get metrics for Prometheus (admin)
#[utoipa::path(get, path = "/metrics", tag = "server", responses((status = 200, description = "OpenMetrics", body = String, content_type = "application/openmetrics-text")))]
async fn get_metrics(State(app): Shared, admin: Admin) -> Result<impl IntoResponse> {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, content_type)], app.operations.metrics_text(&admin).await?))
}

/// List what admins have done (admin)
#[utoipa::path(get, path = "/audit", tag = "server", params(PageQuery), responses((status = 200, description = "Newest first", body = Page<AuditLine>)))]
async fn list_audit_log(
    State(app): Shared,
    admin: Admin,
    Query(page): Query<PageQuery>,
) -> Reply<Page<AuditLine>> {
    app.operations.audit_log(&admin, &page).await.map(Json)
}

/// Judge again every submission that has a judge error (admin)
#[utoipa::path(post, path = "/judge-errors/retry", tag = "server", responses((status = 200, description = "How many were queued", body = Count)))]
async fn retry_judge_errors(State(app): Shared, admin: Admin) -> Reply<Count> {
    Ok(Json(Count { submissions: app.submissions.retry_all(&admin).await? }))
}
