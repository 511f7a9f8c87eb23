use serde::{Deserialize, Serialize};

use super::sql::{Json, List, Query, from_row};
use super::{Result, Store, Tx};
use crate::domain::{ContestId, Message, Notice, ParticipantId, Time, User, UserId};

/// Selects [`StoredMessage`]s from `messages m`.
macro_rules! select_messages {
    ($rest:literal) => {
        concat!(
            "SELECT m.*, u.name AS user, e.body AS earlier_body,
                    m.notice IS NOT NULL OR m.question IS NULL AND NOT m.public AS is_notice
             FROM messages m LEFT JOIN users u ON u.id = m.user_id
                  LEFT JOIN messages e
                       ON e.id = m.follows AND e.state <> 'withdrawn' AND e.public >= m.public
             WHERE ",
            $rest
        )
    };
}

struct StoredMessage {
    message: Message,
    notice: Option<Notice>,
}

from_row!(Message {
    id,
    contest_id,
    user_id,
    team_id,
    user,
    question,
    body,
    public,
    at,
    state,
    edition,
    follows,
    earlier_body,
    is_notice
});
from_row!(StoredMessage { ; json: notice; whole: message });

impl StoredMessage {
    fn worded(self) -> Message {
        let body = self.notice.map(|notice| notice.in_words()).or(self.message.body);
        Message { body, ..self.message }
    }
}

/// Which messages are news to one user, beside their own.
pub struct NewsFilter {
    pub user: UserId,
    pub teams: Vec<ParticipantId>,
    pub contests: Vec<ContestId>,
    /// Of these, only the messages from `since` on.
    pub old_contests: Vec<ContestId>,
    pub since: Time,
    /// The open questions of those contests, in place of their public messages.
    pub questions: bool,
    pub only_unread: bool,
}

/// One edition of a message.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, utoipa::ToSchema)]
pub struct MessageEdition {
    pub id: i64,
    pub edition: i64,
}

/// A message before it is stored.
#[derive(Default)]
pub struct NewMessage<'a> {
    pub user: Option<UserId>,
    pub team: Option<ParticipantId>,
    pub question: Option<&'a str>,
    pub body: Option<&'a str>,
    pub public: bool,
    pub follows: Option<i64>,
}

impl Store {
    /// Newest first: all of them, or only the public ones and those of one user and their team.
    pub async fn messages(
        &self,
        contest: ContestId,
        all: bool,
        user: Option<&User>,
    ) -> Result<Vec<Message>> {
        let query = Query::new(select_messages!(
            "m.id IN (SELECT id FROM messages WHERE contest_id = $1 AND public >= (NOT $2)
                      UNION SELECT id FROM messages WHERE user_id = $3 AND +contest_id = $1
                      UNION SELECT id FROM messages WHERE team_id = $4)
             ORDER BY m.at DESC, m.id DESC"
        ));
        let query = query.bind(contest).bind(all).bind(user.map(|user| user.id));
        let stored =
            query.bind(user.and_then(|it| it.team_in(contest))).fetch_all(&self.reader).await?;
        Ok(stored.into_iter().map(StoredMessage::worded).collect())
    }

    /// Oldest first.
    pub async fn messages_of(&self, user: UserId) -> Result<Vec<Message>> {
        let query = Query::new(select_messages!("m.user_id = $1 ORDER BY m.id")).bind(user);
        Ok(query.fetch_all(&self.reader).await?.into_iter().map(StoredMessage::worded).collect())
    }

    pub async fn count_open_questions(&self, contest: ContestId) -> Result<u32> {
        let query = Query::new(
            "SELECT count(*) FROM messages
             WHERE contest_id = $1 AND public = false AND question IS NOT NULL AND body IS NULL",
        );
        Ok(query.bind(contest).fetch_one(&self.reader).await?)
    }

    /// Newest first.
    pub async fn news(&self, filter: &NewsFilter, limit: u32) -> Result<Vec<Message>> {
        let query = Query::new(select_messages!(
            "m.id IN (SELECT id FROM messages
                      WHERE user_id = $1 AND (body IS NOT NULL OR notice IS NOT NULL)
                      UNION ALL SELECT n.id FROM json_each($8) t CROSS JOIN messages n
                      ON n.team_id = t.value WHERE n.body IS NOT NULL
                      UNION ALL SELECT id FROM (
                          SELECT n.* FROM json_each($2) c CROSS JOIN messages n
                          ON n.contest_id = c.value AND n.public = (NOT $3)
                          UNION ALL SELECT * FROM messages
                          WHERE at >= $7 AND +public = (NOT $3)
                            AND +contest_id IN (SELECT value FROM json_each($6))) found
                      WHERE NOT $3 OR question IS NOT NULL AND body IS NULL)
             AND (NOT $4 OR m.edition > coalesce(
                  (SELECT edition FROM message_reads WHERE message_id = m.id AND user_id = $1), 0))
             ORDER BY m.at DESC, m.id DESC LIMIT $5"
        ));
        let query = query.bind(filter.user).bind(List(&filter.contests)).bind(filter.questions);
        let query = query.bind(filter.only_unread).bind(limit).bind(List(&filter.old_contests));
        let stored =
            query.bind(filter.since).bind(List(&filter.teams)).fetch_all(&self.reader).await?;
        Ok(stored.into_iter().map(StoredMessage::worded).collect())
    }
}

impl Tx {
    pub async fn message(&mut self, contest: ContestId, id: i64) -> Result<Option<Message>> {
        let query = Query::new(select_messages!("m.id = $1 AND m.contest_id = $2"));
        let stored = query.bind(id).bind(contest).fetch_optional(&mut self.0).await?;
        Ok(stored.map(StoredMessage::worded))
    }

    pub async fn insert_message(
        &mut self,
        contest: ContestId,
        new: NewMessage<'_>,
        at: Time,
    ) -> Result<i64> {
        Ok(Query::new(
            "INSERT INTO messages (contest_id, user_id, question, body, public, follows, at, team_id)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id",
        )
        .bind(contest)
        .bind(new.user)
        .bind(new.question)
        .bind(new.body)
        .bind(new.public)
        .bind(new.follows)
        .bind(at)
        .bind(new.team)
        .fetch_one(&mut self.0)
        .await?)
    }

    /// Stores it as its next edition.
    pub async fn update_message(&mut self, message: &Message, at: Time) -> Result<()> {
        let query = Query::new(
            "UPDATE messages SET body = $2, public = $3, state = $4, at = $5, edition = edition + 1
             WHERE id = $1",
        );
        let query = query.bind(message.id).bind(&message.body).bind(message.public);
        query.bind(message.state).bind(at).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn insert_public_notice(
        &mut self,
        contest: ContestId,
        notice: &Notice,
        at: Time,
    ) -> Result<()> {
        let query = Query::new(
            "INSERT INTO messages (contest_id, notice, public, at) VALUES ($1, $2, true, $3)",
        );
        query.bind(contest).bind(Json(notice)).bind(at).execute(&mut self.0).await?;
        Ok(())
    }

    pub async fn insert_notices(
        &mut self,
        contest: Option<ContestId>,
        users: &[UserId],
        notice: &Notice,
        at: Time,
    ) -> Result<()> {
        let query = Query::new(
            "INSERT INTO messages (contest_id, user_id, notice, public, at)
             SELECT DISTINCT $1, value, $3, false, $4 FROM json_each($2)",
        );
        let query = query.bind(contest).bind(List(users)).bind(Json(notice)).bind(at);
        query.execute(&mut self.0).await?;
        Ok(())
    }

    /// An edition that has come since stays unread.
    pub async fn mark_read(&mut self, user: UserId, read: &[MessageEdition]) -> Result<()> {
        let query = Query::new(
            "INSERT INTO message_reads
             SELECT DISTINCT m.id, $1, m.edition FROM json_each($2) r
                    CROSS JOIN messages m ON m.id = CAST(r.value ->> 'id' AS BIGINT)
             WHERE m.edition = CAST(r.value ->> 'edition' AS BIGINT)
             ON CONFLICT (message_id, user_id) DO UPDATE SET edition = excluded.edition",
        );
        query.bind(user).bind(Json(read)).execute(&mut self.0).await?;
        Ok(())
    }
}
