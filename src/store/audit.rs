use serde::Serialize;

use super::sql::{Query, from_row};
use super::{Result, Store, Tx};
use crate::domain::{Time, UserId};

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct AuditLine {
    pub id: i64,
    pub at: Time,
    /// Null for the server itself and its command line.
    pub user: Option<String>,
    pub action: String,
    pub detail: String,
}

from_row!(AuditLine { id, at, user, action, detail });

impl Store {
    /// Newest first.
    pub async fn audit_log(&self, before: i64, limit: u32) -> Result<Vec<AuditLine>> {
        Ok(Query::new(
            "SELECT a.id, a.at, u.name AS user, a.action, a.detail
             FROM audit a LEFT JOIN users u ON u.id = a.user_id
             WHERE a.id < $1 ORDER BY a.id DESC LIMIT $2",
        )
        .bind(before)
        .bind(limit)
        .fetch_all(&self.reader)
        .await?)
    }
}

impl Tx {
    pub async fn audit(
        &mut self,
        (user, at): (Option<UserId>, Time),
        action: &str,
        detail: &str,
    ) -> Result<()> {
        Query::new("INSERT INTO audit (at, user_id, action, detail) VALUES ($1, $2, $3, $4)")
            .bind(at)
            .bind(user)
            .bind(action)
            .bind(detail)
            .execute(&mut self.0)
            .await?;
        Ok(())
    }
}
