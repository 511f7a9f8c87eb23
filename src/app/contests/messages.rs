//! A contest's announcements, questions and replies.

use super::Contests;
use crate::app::{Admin, Error, Result, require};
use crate::domain::{Actor, Message, User};

const MOST_OPEN_QUESTIONS: usize = 10;

fn checked<'a>(field: &'static str, text: &'a str) -> Result<&'a str> {
    let text = text.trim();
    let fits = (1..=4000).contains(&text.chars().count());
    Error::check([(field, require(fits, "A message has 1 to 4,000 characters."))]).map(|()| text)
}

impl Contests {
    /// Newest first: what is public, and the viewer's own.
    pub async fn messages(&self, viewer: Actor<'_>, slug: &str) -> Result<Vec<Message>> {
        let (contest, own) = (self.catalog.contest(viewer, slug)?, viewer.user().map(|it| it.id));
        let messages = self.store.messages(contest.id, viewer.may_administer(), own).await?;
        Ok(messages.into_iter().filter_map(|message| viewer.read(message)).collect())
    }

    pub async fn ask(&self, user: &User, slug: &str, question: &str) -> Result<Message> {
        let (contest, question) =
            (self.catalog.contest(user.actor(), slug)?, checked("question", question)?);
        let messages = self.messages(user.actor(), slug).await?;
        let open = messages.iter().filter(|it| it.body.is_none() && it.user_id == Some(user.id));
        if open.count() >= MOST_OPEN_QUESTIONS {
            let text =
                format!("You have {MOST_OPEN_QUESTIONS} open questions. Wait for a reply first.");
            return Err(Error::TooMany { text, retry_seconds: 60 });
        }
        let (mut tx, now) = (self.store.begin().await?, self.clock.now());
        let id = tx.insert_message(contest.id, (Some(user.id), now), Some(question), None).await?;
        tx.commit().await?;
        self.message(user, slug, id).await
    }

    pub async fn announce(&self, by: &Admin, slug: &str, body: &str) -> Result<Message> {
        let (contest, body) = (self.catalog.contest(by.actor(), slug)?, checked("body", body)?);
        let mut tx = self.changes.begin(by.actor()).await?;
        let id = tx.insert_message(contest.id, (None, self.clock.now()), None, Some(body)).await?;
        tx.commit("announce", &format!("{slug}: {body}")).await?;
        self.message(by, slug, id).await
    }

    /// A public reply shows the question to everyone, without its author's name.
    pub async fn reply(
        &self,
        by: &Admin,
        slug: &str,
        id: i64,
        body: &str,
        public: bool,
    ) -> Result<Message> {
        let (contest, body) = (self.catalog.contest(by.actor(), slug)?, checked("body", body)?);
        let mut tx = self.changes.begin(by.actor()).await?;
        if !tx.reply(contest.id, id, body, public, self.clock.now()).await? {
            return Err(Error::not_found("such question"));
        }
        tx.commit("reply", &format!("{slug}, question {id}: {body}")).await?;
        self.message(by, slug, id).await
    }

    async fn message(&self, viewer: &User, slug: &str, id: i64) -> Result<Message> {
        let found = self.messages(viewer.actor(), slug).await?.into_iter().find(|it| it.id == id);
        found.ok_or_else(|| Error::not_found("such message"))
    }
}
