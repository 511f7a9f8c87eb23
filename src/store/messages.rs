use super::{Result, Store, Tx};
use crate::domain::{ContestId, Message, Time, User, UserId};

impl Store {
    /// What `viewer` may read, newest first.
    pub async fn messages(
        &self,
        contest: ContestId,
        viewer: Option<&User>,
    ) -> Result<Vec<Message>> {
        Ok(sqlx::query_as(
            "SELECT m.id, iif($3 OR m.user_id = $2, u.name, NULL) AS user, m.question, m.body,
                    m.public, m.at
             FROM messages m LEFT JOIN users u ON u.id = m.user_id
             WHERE m.contest_id = $1 AND (m.public OR $3 OR m.user_id = $2)
             ORDER BY m.at DESC, m.id DESC",
        )
        .bind(contest)
        .bind(viewer.map(|user| user.id))
        .bind(viewer.is_some_and(|user| user.admin))
        .fetch_all(&self.reader)
        .await?)
    }
}

impl Tx {
    /// A message without a user is public.
    pub async fn insert_message(
        &mut self,
        contest: ContestId,
        user: Option<UserId>,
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
        .bind(Time::now())
        .fetch_one(&mut *self.0)
        .await?)
    }

    /// False when the contest has no such question.
    pub async fn reply(
        &mut self,
        contest: ContestId,
        id: i64,
        body: &str,
        public: bool,
    ) -> Result<bool> {
        let done = sqlx::query(
            "UPDATE messages SET body = $3, public = $4, at = $5
             WHERE contest_id = $1 AND id = $2 AND question IS NOT NULL",
        )
        .bind(contest)
        .bind(id)
        .bind(body)
        .bind(public)
        .bind(Time::now())
        .execute(&mut *self.0)
        .await?;
        Ok(done.rows_affected() == 1)
    }
}
