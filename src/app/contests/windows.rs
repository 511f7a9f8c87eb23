//! Personal windows, which begin when their participant presses Start.

use super::{ContestView, Contests};
use crate::app::{Change, Error, Result};
use crate::domain::{Contest, Policy, User};
use crate::locale::text;

/// Why the actor cannot start now.
pub(super) fn refusal(contest: &Contest, policy: &Policy) -> Option<Error> {
    let Some(id) = policy.actor.participant_in(contest) else {
        return Some(Error::Unauthenticated(text!("sign-in-to-start")));
    };
    Some(match () {
        () if !contest.has_started(policy.now) => Error::Conflict(text!("contest-not-started")),
        () if policy.now > contest.deadline(id) => Error::Forbidden(text!("time-is-up")),
        () if policy.actor.is_disqualified_from(contest) => {
            Error::Forbidden(text!("you-are-disqualified"))
        }
        () if policy.actor.is_removed_from_team(contest) => Error::Forbidden(text!("team-removed")),
        () => return None,
    })
}

impl Contests {
    /// Starting again changes nothing, and staff need no window.
    pub async fn start(&self, user: &User, slug: &str) -> Result<ContestView> {
        let contest = self.catalog.contest(user.actor(), slug)?;
        if contest.rules.window_minutes.is_none() {
            let text = text!("contest-no-windows");
            return Err(Error::Conflict(text));
        }
        let mut tx = self.store.begin_shared().await?;
        // They may have changed teams since the request began.
        let user = tx.user(user.id).await?;
        let (policy, id) =
            (self.catalog.policy(user.actor()), user.participant_in(Some(contest.id)));
        if contest.starts.contains_key(&id) || user.actor().is_staff_of(&contest) {
            drop(tx);
        } else {
            refusal(&contest, &policy).map_or(Ok(()), Err)?;
            let at = tx.insert_start((contest.id, id), user.id, policy.now).await?;
            tx.tell(&[Change::Start(contest.id, id, at)]).await?;
            tx.commit().await?;
            self.changes.note_start(contest.id, id, at).await;
        }
        self.get(user.actor(), slug).await
    }
}
