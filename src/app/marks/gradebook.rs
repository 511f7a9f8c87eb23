//! A class's marks in the contests that are set for it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Marks, full_marks};
use crate::app::{Error, Result, Teacher};
use crate::domain::{Actor, Contest, Listing, ParticipantId, Right, Time, User};
use crate::scoring::without_noise;

const LOOKS: u32 = 40;
const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

pub struct Gradebook {
    pub class: String,
    /// Oldest first.
    pub columns: Vec<Assignment>,
    pub rows: Vec<Student>,
    /// How many contests of other staff are left out until their results are final.
    pub pending: usize,
    /// Whether work that these marks should take in is still being judged.
    pub is_judging: bool,
}

pub struct Assignment {
    pub contest: Arc<Contest>,
    /// None where there is no maximum.
    pub out_of: Option<f64>,
    /// Whether the viewer can open the work behind a mark.
    pub is_staffed: bool,
}

pub struct Student {
    pub user: User,
    /// As the class's roster had them.
    pub listing: Listing,
    /// None where they assist.
    pub marks: Vec<Option<f64>>,
}

impl Student {
    pub fn total(&self) -> f64 {
        without_noise(self.marks.iter().flatten().sum())
    }
}

impl Gradebook {
    pub fn out_of(&self) -> Option<f64> {
        self.columns.iter().map(|it| it.out_of).sum::<Option<f64>>().map(without_noise)
    }
}

impl Marks {
    pub async fn gradebook(&self, by: &Teacher, class: &str) -> Result<Gradebook> {
        self.gradebook_since(by, class, self.catalog.policy(by.actor()).now).await
    }

    /// A file cannot say that its marks are about to change, so it waits for all that was sent before.
    pub async fn settled_gradebook(&self, by: &Teacher, class: &str) -> Result<Gradebook> {
        let asked_at = self.catalog.policy(by.actor()).now;
        for _ in 0..LOOKS {
            match self.gradebook_since(by, class, asked_at).await? {
                book if book.is_judging => tokio::time::sleep(BETWEEN_LOOKS).await,
                book => return Ok(book),
            }
        }
        let text = "Some of this class's work is still being judged. Export its marks again soon.";
        Err(Error::Busy { text: text.into(), retry_seconds: 10 })
    }

    async fn gradebook_since(
        &self,
        by: &Teacher,
        class: &str,
        asked_at: Time,
    ) -> Result<Gradebook> {
        self.catalog.require(by.actor(), Right::OwnClass(class))?;
        self.store
            .class(class)
            .await?
            .ok_or_else(|| Error::not_found(format!("group named {class}")))?;
        let (policy, mut rows) = (self.catalog.policy(by.actor()), self.students(by, class).await?);
        let is_set = |it: &&Arc<Contest>| {
            it.has_started(policy.now) && it.rules.groups.iter().any(|group| group == class)
        };
        let is_open = |it: &&Arc<Contest>| by.actor().is_staff_of(it) || it.is_settled(policy.now);
        let (mut contests, pending): (Vec<_>, Vec<_>) =
            policy.catalog.contests().filter(is_set).partition(is_open);
        contests.sort_by_key(|contest| contest.rules.starts_at);
        let (mut columns, mut is_judging) = (Vec::new(), false);
        for contest in contests {
            is_judging |= self.store.is_judging(contest.id, asked_at).await?;
            let board =
                self.scoreboards.get(Actor::Server, &contest.slug, false, Duration::ZERO).await?;
            let marks = board.board.rows().map(|row| match contest.rules.scoring.counts_solves() {
                true => (row.entrant.participant.id, row.entrant.solved as f64),
                false => (row.entrant.participant.id, row.entrant.score),
            });
            let marks: HashMap<ParticipantId, f64> = marks.collect();
            for Student { user, marks: own, .. } in &mut rows {
                let mark = marks.get(&user.participant_in(Some(contest.id))).copied();
                own.push(user.actor().competes_in(contest).then(|| mark.unwrap_or(0.0)));
            }
            let sets = board.problems.iter().map(|(problem, set)| (&*problem.slug, &**set));
            let (out_of, is_staffed) = (full_marks(contest, sets), by.actor().is_staff_of(contest));
            columns.push(Assignment { contest: contest.clone(), out_of, is_staffed });
        }
        Ok(Gradebook { class: class.into(), columns, rows, pending: pending.len(), is_judging })
    }

    /// An account's own address and number are used only for those who may see them.
    async fn students(&self, by: &Teacher, class: &str) -> Result<Vec<Student>> {
        let (mut listings, members) =
            (self.store.listings(class).await?, self.store.members(&[class.into()]).await?);
        let student = |user: User| {
            let mut listing = listings.remove(&user.id).unwrap_or_default();
            if self.catalog.require(by.actor(), Right::KeepAccount(&user)).is_ok() {
                listing.email = listing.email.or(user.email.clone());
                listing.external_id = listing.external_id.or(user.external_id.clone());
            }
            Student { user, listing, marks: Vec::new() }
        };
        Ok(members.into_iter().filter(|user| user.actor().competes()).map(student).collect())
    }
}
