//! What a user has yet to read, from all their contests and from the server. `scores` works out
//! whom a rejudge has to be told to.

mod scores;

use std::sync::Arc;

use serde::Serialize;

use super::{LiveCatalog, Result};
use crate::domain::{Message, Notice, Submission, User};
use crate::judging::{Lanes, ReadySets};
use crate::store::{MessageEdition, NewsFilter, Store};

/// What was said to everyone in a contest that is over stays news for this long.
const NEWS_DAYS: i64 = 7;
/// The rest comes once these have been read.
const MOST_SHOWN: u32 = 200;

pub struct News {
    pub(super) store: Arc<Store>,
    pub(super) sets: Arc<ReadySets>,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) lanes: Arc<Lanes>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct NewsItem {
    /// Null for a notice about practice.
    #[schema(required)]
    pub contest: Option<String>,
    #[serde(skip)]
    pub contest_title: String,
    #[serde(skip)]
    pub zone: Option<String>,
    #[serde(flatten)]
    pub message: Message,
}

impl NewsItem {
    pub fn edition(&self) -> MessageEdition {
        MessageEdition { id: self.message.id, edition: self.message.edition }
    }
}

impl News {
    /// Newest first. For a contest's staff, its open questions take the place of its public messages.
    pub async fn list(&self, user: &User, only_unread: bool) -> Result<Vec<NewsItem>> {
        let (policy, reader) = (self.catalog.policy(user.actor()), user.actor());
        let filter = |questions: bool| {
            let ids = |are_old: bool| {
                let seen = policy.catalog.contests().filter(|it| reader.sees_contest(it));
                let seen = seen.filter(|it| reader.is_staff_of(it) == questions);
                let chosen = seen.filter(|it| (only_unread && it.is_over(policy.now)) == are_old);
                chosen.map(|contest| contest.id).collect()
            };
            NewsFilter {
                user: user.id,
                teams: user.own_teams().collect(),
                contests: ids(false),
                old_contests: ids(true),
                since: policy.now.plus_seconds(-NEWS_DAYS * 86_400),
                questions,
                only_unread,
            }
        };
        let mut messages = self.store.news(&filter(false), MOST_SHOWN).await?;
        let as_staff = filter(true);
        if !as_staff.contests.is_empty() || !as_staff.old_contests.is_empty() {
            messages.extend(self.store.news(&as_staff, MOST_SHOWN).await?);
            messages.sort_by_key(|message| std::cmp::Reverse((message.at, message.id)));
            messages.dedup_by_key(|message| message.id);
            messages.truncate(MOST_SHOWN as usize);
        }
        let item = |message: Message| {
            let contest = match message.contest_id {
                Some(id) => Some(policy.catalog.contest(id).filter(|it| reader.sees_contest(it))?),
                None => None,
            };
            Some(NewsItem {
                contest: contest.map(|it| it.slug.clone()),
                contest_title: contest.map(|it| it.rules.title.clone()).unwrap_or_default(),
                zone: contest.map(|it| it.rules.time_zone.clone()),
                message: policy.read(message)?,
            })
        };
        Ok(messages.into_iter().filter_map(item).collect())
    }

    /// Every question of the user's, with its replies, and every notice to them.
    pub(super) async fn own_messages(&self, user: &User) -> Result<Vec<Message>> {
        let (policy, all) =
            (self.catalog.policy(user.actor()), self.store.messages_of(user.id).await?);
        Ok(all.into_iter().filter_map(|message| policy.read(message)).collect())
    }

    pub async fn mark_read(&self, user: &User, read: &[MessageEdition]) -> Result<()> {
        if read.is_empty() {
            return Ok(());
        }
        let mut tx = self.store.begin_shared().await?;
        tx.mark_read(user.id, read).await?;
        Ok(tx.commit().await?)
    }

    /// A submission that had a judge error has a verdict. Nobody is told of one that is withheld.
    pub async fn tell_of_retry(&self, submission: &Submission) -> Result<()> {
        let owners = self.store.party(submission.participant_id).await?.users;
        let Some(owner) = owners.first() else { return Ok(()) };
        let policy = self.catalog.policy(owner.actor());
        let is_shown = policy.visibility(submission).is_some_and(|it| !it.withheld);
        let Some(problem) = policy.catalog.problem(submission.problem_id).filter(|_| is_shown)
        else {
            return Ok(());
        };
        let (notice, mut tx) =
            (Notice::JudgedAgain { problem: problem.title.clone() }, self.store.begin().await?);
        let owners = Vec::from_iter(owners.iter().map(|user| user.id));
        tx.insert_notices(submission.contest_id, &owners, &notice, policy.now).await?;
        Ok(tx.commit().await?)
    }
}
