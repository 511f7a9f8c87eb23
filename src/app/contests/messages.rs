//! A contest's announcements, questions and replies.

use super::Contests;
use crate::app::{Error, Result, require};
use crate::domain::{Actor, Message, MessageState, Right, User};
use crate::locale::text;
use crate::store::NewMessage;

const MOST_OPEN_QUESTIONS: usize = 10;

fn checked<'a>(field: &'static str, text: &'a str) -> Result<&'a str> {
    let text = text.trim();
    let fits = (1..=4000).contains(&text.chars().count());
    Error::check([(field, require(fits, text!("message-length")))]).map(|()| text)
}

/// What staff do to a question or to one of their own messages.
pub enum MessageChange {
    /// Replies to a question, or puts other words in the place of those that were sent.
    Write {
        body: String,
        public: bool,
    },
    /// Adds a message for the same readers.
    FollowUp(String),
    Withdraw,
}

impl Contests {
    pub async fn open_questions(&self, viewer: Actor<'_>, slug: &str) -> Result<u32> {
        let contest = self.catalog.contest(viewer, slug)?;
        Ok(if viewer.is_staff_of(&contest) {
            self.store.count_open_questions(contest.id).await?
        } else {
            0
        })
    }

    /// Newest first: what is public, and the viewer's own and their team's.
    pub async fn messages(&self, viewer: Actor<'_>, slug: &str) -> Result<Vec<Message>> {
        let contest = self.catalog.contest(viewer, slug)?;
        let messages =
            self.store.messages(contest.id, viewer.is_staff_of(&contest), viewer.user()).await?;
        let policy = self.catalog.policy(viewer);
        Ok(messages.into_iter().filter_map(|message| policy.read(message)).collect())
    }

    pub async fn ask(&self, user: &User, slug: &str, question: &str) -> Result<Message> {
        let (contest, question) =
            (self.catalog.contest(user.actor(), slug)?, checked("question", question)?);
        let messages = self.messages(user.actor(), slug).await?;
        let is_own =
            |it: &Message| it.user_id == Some(user.id) || !user.actor().is_staff_of(&contest);
        let open = messages.iter().filter(|it| it.is_open_question() && is_own(it));
        if open.count() >= MOST_OPEN_QUESTIONS {
            let text = text!("questions-too-many", most_open_questions = MOST_OPEN_QUESTIONS);
            return Err(Error::TooMany { text, retry_seconds: 60 });
        }
        let (mut tx, now) = (self.store.begin().await?, self.clock.now());
        let team = tx.user(user.id).await?.team_in(contest.id);
        let new = NewMessage {
            user: Some(user.id),
            team,
            question: Some(question),
            ..NewMessage::default()
        };
        let id = tx.insert_message(contest.id, new, now).await?;
        tx.commit().await?;
        self.message(user, slug, id).await
    }

    pub async fn announce(&self, by: &User, slug: &str, body: &str) -> Result<Message> {
        let (contest, body) =
            (self.catalog.contest_with(by.actor(), Right::Assist, slug)?, checked("body", body)?);
        let mut tx = self.changes.begin_with(by.actor(), Right::Assist(contest.id)).await?;
        let new = NewMessage { body: Some(body), public: true, ..NewMessage::default() };
        let id = tx.insert_message(contest.id, new, self.clock.now()).await?;
        tx.commit("announce", &format!("{slug}: {body}")).await?;
        self.message(by, slug, id).await
    }

    /// `revise` is given the message as it stands within the transaction. A public reply shows the
    /// question to everyone, without its author's name.
    pub async fn change_message(
        &self,
        by: &User,
        (slug, mut id): (&str, i64),
        revise: impl FnOnce(&Message) -> Result<MessageChange>,
    ) -> Result<Message> {
        let contest = self.catalog.contest_with(by.actor(), Right::Assist, slug)?;
        let mut tx = self.changes.begin_with(by.actor(), Right::Assist(contest.id)).await?;
        let old = tx.message(contest.id, id).await?.filter(|it| !it.is_notice);
        let (old, now) =
            (old.ok_or_else(|| Error::not_found("such question or announcement"))?, tx.now);
        let subject = format!(
            "{slug}, {} {id}",
            if old.question.is_some() { "question" } else { "announcement" }
        );
        let (action, detail) = match revise(&old)? {
            MessageChange::Write { body, public } => {
                let (body, public) = (checked("body", &body)?, public || old.question.is_none());
                let (action, state) = match old.is_open_question() {
                    true => ("reply", MessageState::Sent),
                    false => ("correct message", MessageState::Corrected),
                };
                let is_same = (&old.body, old.public) == (&Some(body.into()), public);
                if !is_same || old.state == MessageState::Withdrawn {
                    tx.update_message(
                        &Message { body: Some(body.into()), public, state, ..old },
                        now,
                    )
                    .await?;
                }
                (action, format!("{subject}: {body}"))
            }
            _ if old.is_open_question() => {
                return Err(Error::Conflict("This question has no reply yet.".into()));
            }
            MessageChange::FollowUp(body) => {
                let body = checked("body", &body)?;
                let (user, question, public) = (old.user_id, old.question.as_deref(), old.public);
                let follows = old.follows.or(Some(id));
                let new = NewMessage {
                    user,
                    team: old.team_id,
                    question,
                    body: Some(body),
                    public,
                    follows,
                };
                id = tx.insert_message(contest.id, new, now).await?;
                ("follow up", format!("{subject}: {body}"))
            }
            MessageChange::Withdraw => {
                if old.state != MessageState::Withdrawn {
                    tx.update_message(&Message { state: MessageState::Withdrawn, ..old }, now)
                        .await?;
                }
                ("withdraw message", subject)
            }
        };
        tx.commit(action, &detail).await?;
        self.message(by, slug, id).await
    }

    pub async fn message(&self, viewer: &User, slug: &str, id: i64) -> Result<Message> {
        let found = self.messages(viewer.actor(), slug).await?.into_iter().find(|it| it.id == id);
        found.ok_or_else(|| Error::not_found("such message"))
    }
}
