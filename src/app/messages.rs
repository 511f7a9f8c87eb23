//! A contest's announcements, questions and replies.

use super::error::require;
use super::{Admin, App, Error, Result};
use crate::domain::{Message, User};

const MOST_OPEN_QUESTIONS: usize = 10;

fn checked<'a>(field: &'static str, text: &'a str) -> Result<&'a str> {
    let text = text.trim();
    let fits = (1..=4000).contains(&text.chars().count());
    Error::check([(field, require(fits, "A message has 1 to 4,000 characters."))]).map(|()| text)
}

impl App {
    /// Newest first: what is public, and the viewer's own.
    pub async fn messages(&self, viewer: Option<&User>, slug: &str) -> Result<Vec<Message>> {
        Ok(self.store.messages(self.visible_contest(viewer, slug)?.id, viewer).await?)
    }

    pub async fn ask(&self, user: &User, slug: &str, question: &str) -> Result<Message> {
        let (contest, question) =
            (self.visible_contest(Some(user), slug)?, checked("question", question)?);
        let messages = self.messages(Some(user), slug).await?;
        let open =
            messages.iter().filter(|it| it.body.is_none() && it.user.as_ref() == Some(&user.name));
        if open.count() >= MOST_OPEN_QUESTIONS {
            let text =
                format!("You have {MOST_OPEN_QUESTIONS} open questions. Wait for a reply first.");
            return Err(Error::TooMany { text, retry_seconds: 60 });
        }
        let mut tx = self.store.begin().await?;
        let id = tx.insert_message(contest.id, Some(user.id), Some(question), None).await?;
        tx.commit().await?;
        self.message(user, slug, id).await
    }

    pub async fn announce(&self, by: &Admin, slug: &str, body: &str) -> Result<Message> {
        let (contest, body) = (self.visible_contest(Some(by), slug)?, checked("body", body)?);
        let mut tx = self.store.begin().await?;
        let id = tx.insert_message(contest.id, None, None, Some(body)).await?;
        self.commit_change(tx, Some(by), "announce", &format!("{slug}: {body}")).await?;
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
        let (contest, body) = (self.visible_contest(Some(by), slug)?, checked("body", body)?);
        let mut tx = self.store.begin().await?;
        if !tx.reply(contest.id, id, body, public).await? {
            return Err(Error::not_found("such question"));
        }
        self.commit_change(tx, Some(by), "reply", &format!("{slug}, question {id}: {body}"))
            .await?;
        self.message(by, slug, id).await
    }

    async fn message(&self, viewer: &User, slug: &str, id: i64) -> Result<Message> {
        let found = self.messages(Some(viewer), slug).await?.into_iter().find(|it| it.id == id);
        found.ok_or_else(|| Error::not_found("such message"))
    }
}
