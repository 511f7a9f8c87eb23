//! An admin's rulings on those who take part.

use super::Contests;
use crate::app::{Admin, Error, Result, require, user_named};
use crate::domain::{Contest, Notice, Party, Ruling, SubmissionId, Time};

impl Contests {
    /// The team of this name, or else the user's team, or else the user.
    pub async fn party_named(&self, _: &Admin, contest: &Contest, name: &str) -> Result<Party> {
        let id = match self.store.team_named(contest.id, name).await? {
            Some(team) => team.id,
            None => user_named(&self.store, name).await?.participant_in(Some(contest.id)),
        };
        Ok(self.store.party(id).await?)
    }

    /// Sets a user's or a team's extra time in a contest, and whether they are disqualified.
    /// `revise` is given the contest as it stands within the transaction. Returns their deadline.
    pub async fn set_ruling(
        &self,
        by: &Admin,
        slug: &str,
        name: &str,
        revise: impl FnOnce(&Contest, &Party) -> Result<Ruling>,
    ) -> Result<Time> {
        let (mut tx, mut contest) =
            self.edit(by, self.catalog.contest(by.actor(), slug)?.id).await?;
        // No team changes while this change is under way.
        let party = self.party_named(by, &contest, name).await?;
        let id = party.participant.id;
        let (old, ruling) = (contest.ruling(id), revise(&contest, &party)?);
        Error::check([(
            "extra_minutes",
            require(ruling.extra_minutes <= 525_600, "Extra time is a year at most."),
        )])?;
        let (old_deadline, now) = (contest.deadline(id), tx.now);
        let before = contest.clone();
        contest.rulings.insert(id, ruling);
        let deadline = contest.deadline(id);
        if ruling == old {
            return Ok(deadline);
        }
        let action = match (old.disqualified, ruling.disqualified) {
            (false, true) => "disqualify",
            (true, false) => "reinstate",
            _ => "give extra time",
        };
        tx.set_ruling(contest.id, id, ruling).await?;
        self.move_untimed_attempts(&mut tx, &before, &contest).await?;
        if deadline != old_deadline && deadline.max(old_deadline) > now {
            let notice =
                Notice::OwnEndMoved { at: deadline, zone: contest.rules.time_zone.clone() };
            let users = Vec::from_iter(party.users.iter().map(|user| user.id));
            tx.insert_notices(Some(contest.id), &users, &notice, now).await?;
        }
        let detail = format!(
            "{} in {slug}, with {} extra minutes",
            party.participant.name, ruling.extra_minutes
        );
        tx.commit(action, &detail).await.map(|()| deadline)
    }

    /// The users and teams who have a ruling, by name.
    pub async fn ruled(&self, _: &Admin, contest: &Contest) -> Result<Vec<Party>> {
        let mut parties =
            self.store.parties(&Vec::from_iter(contest.rulings.keys().copied())).await?;
        parties.sort_by(|a, b| a.participant.name.cmp(&b.participant.name));
        Ok(parties)
    }

    /// Attempts whose output is the right answer to another user's input: the submission, its
    /// owner and that other user.
    pub async fn borrowed_outputs(
        &self,
        by: &Admin,
        slug: &str,
    ) -> Result<Vec<(SubmissionId, String, String)>> {
        Ok(self.store.borrowed_outputs(self.catalog.contest(by.actor(), slug)?.id).await?)
    }
}
