use sqlx::types::Json;

use super::{Result, Store, Tx};
use crate::domain::{ContestId, Message, Notice, Time, UserId};

#[derive(sqlx::FromRow)]
struct StoredMessage {
    #[sqlx(flatten)]
    message: Message,
    #[sqlx(json(nullable))]
    notice: Option<Notice>,
}

impl Store {
    /// Newest first: all of them, or only the public ones and those of one user.
    pub async fn messages(
        &self,
        contest: ContestId,
        all: bool,
        user: Option<UserId>,
    ) -> Result<Vec<Message>> {
        let query = sqlx::query_as(
            "SELECT m.*, u.name AS user FROM messages m LEFT JOIN users u ON u.id = m.user_id
             WHERE m.contest_id = $1 AND (m.public OR $2 OR m.user_id = $3)
             ORDER BY m.at DESC, m.id DESC",
        );
        let stored = query.bind(contest).bind(all).bind(user).fetch_all(&self.reader).await?;
        let worded = |StoredMessage { message, notice }| Message {
            body: notice.map(|notice| notice.to_string()).or(message.body),
            ..message
        };
        Ok(stored.into_iter().map(worded).collect())
    }
}

impl Tx {
    /// A message without a user is public.
    pub async fn insert_message(
        &mut self,
        contest: ContestId,
        (user, at): (Option<UserId>, Time),
        question: Option<&str>,
        body: Option<&str>,
    ) -> Result<i64> {
        Ok(sqlx::query_scalar(
            "INSERT INTO messages (contest_id, user_id, question, body, public, at)
             VALUES ($1, $2, $3, $4, $2 IS NULL, $5) RETURNING id",
        )
        .bind(contest)
        .bind(user)
        .bind(question)
        .bind(body)
        .bind(at)
        .fetch_one(&mut *self.0)
        .await?)
    }

    pub async fn insert_notices(
        &mut self,
        contest: ContestId,
        users: &[UserId],
        notice: &Notice,
        at: Time,
    ) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO messages (contest_id, user_id, notice, public, at)
             SELECT $1, value, $3, false, $4 FROM json_each($2)",
        );
        let query = query.bind(contest).bind(Json(users)).bind(Json(notice)).bind(at);
        query.execute(&mut *self.0).await?;
        Ok(())
    }

    /// False when the contest has no such question.
    pub async fn reply(
        &mut self,
        contest: ContestId,
        id: i64,
        body: &str,
        public: bool,
        at: Time,
    ) -> Result<bool> {
        let done = sqlx::query(
            "UPDATE messages SET body = $3, public = $4, at = $5
             WHERE contest_id = $1 AND id = $2 AND question IS NOT NULL",
        )
        .bind(contest)
        .bind(id)
        .bind(body)
        .bind(public)
        .bind(at)
        .execute(&mut *self.0)
        .await?;
        Ok(done.rows_affected() == 1)
    }
}
