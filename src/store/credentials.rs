use serde::Serialize;

use super::sql::{Query, from_row};
use super::{Result, Store, Tx};
use crate::domain::{CredentialKind, Hash, Time, UserId};

/// An API token as its owner sees it later on.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Token {
    /// The start of the token's hash.
    pub id: String,
    pub label: String,
    pub created_at: Time,
}

from_row!(Token { id, label, created_at });

impl Store {
    /// The owner, and when it runs out.
    pub async fn credential(
        &self,
        kind: CredentialKind,
        hash: Hash,
    ) -> Result<Option<(UserId, Option<Time>)>> {
        let sql = "SELECT user_id, expires_at FROM credentials WHERE hash = $1 AND kind = $2";
        Ok(Query::new(sql).bind(hash).bind(kind).fetch_optional(&self.reader).await?)
    }

    pub async fn tokens(&self, user: UserId) -> Result<Vec<Token>> {
        Ok(Query::new(
            "SELECT substr(hash, 1, 16) AS id, label, created_at FROM credentials
             WHERE user_id = $1 AND kind = 'token' ORDER BY created_at DESC",
        )
        .bind(user)
        .fetch_all(&self.reader)
        .await?)
    }
}

impl Tx {
    pub async fn insert_credential(
        &mut self,
        kind: CredentialKind,
        hash: Hash,
        user: UserId,
        label: &str,
        (created_at, expires_at): (Time, Option<Time>),
    ) -> Result<()> {
        Query::new("INSERT INTO credentials VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(hash)
            .bind(kind)
            .bind(user)
            .bind(label)
            .bind(created_at)
            .bind(expires_at)
            .execute(&mut self.0)
            .await?;
        Ok(())
    }

    pub async fn delete_credential(&mut self, hash: Hash) -> Result<()> {
        let query = Query::new("DELETE FROM credentials WHERE hash = $1").bind(hash);
        query.execute(&mut self.0).await?;
        Ok(())
    }

    /// Deletes one of the user's tokens, or all of them. Returns how many went.
    pub async fn delete_tokens(&mut self, user: UserId, id: Option<&str>) -> Result<u64> {
        let deleted = Query::new(
            "DELETE FROM credentials
             WHERE user_id = $1 AND kind = 'token' AND ($2 IS NULL OR substr(hash, 1, 16) = $2)",
        );
        Ok(deleted.bind(user).bind(id).execute(&mut self.0).await?)
    }

    pub async fn delete_expired_credentials(&mut self, now: Time) -> Result<()> {
        let query = Query::new("DELETE FROM credentials WHERE expires_at < $1").bind(now);
        query.execute(&mut self.0).await?;
        Ok(())
    }
}
