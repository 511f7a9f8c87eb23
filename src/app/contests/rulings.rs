//! Staff's rulings on those who take part, and their marks by hand.

use std::sync::Arc;

use super::Contests;
use super::checks::LONGEST_MINUTES;
use crate::app::{Error, Result, require, user_named};
use crate::domain::{
    Contest, HandMark, Notice, Party, Right, Ruling, SubmissionId, Time, User, grouped,
};
use crate::scoring::round_score;

const LONGEST_COMMENT: usize = 4000;

impl Contests {
    /// The team of this name, or else the user's team, or else the user.
    pub async fn party_named(&self, by: &User, contest: &Contest, name: &str) -> Result<Party> {
        self.catalog.require(by.actor(), Right::Assist(contest.id))?;
        let id = match self.store.team_named(contest.id, name).await? {
            Some(team) => team.id,
            None => user_named(&self.store, name).await?.participant_in(Some(contest.id)),
        };
        let party = self.store.party(id).await?;
        // Staff learn nothing of those who have nothing to do with their contest.
        let is_known = by.actor().may_administer()
            || party.is_team
            || party.users.iter().any(|user| user.actor().sees_contest(contest))
            || contest.rulings.contains_key(&id)
            || self.store.has_worked(id, contest.id).await?;
        is_known
            .then_some(party)
            .ok_or_else(|| Error::not_found(format!("user named {name} in this contest")))
    }

    pub async fn party_in(
        &self,
        by: &User,
        slug: &str,
        name: &str,
    ) -> Result<(Arc<Contest>, Party)> {
        let contest = self.catalog.contest_with(by.actor(), Right::Assist, slug)?;
        let party = self.party_named(by, &contest, name).await?;
        Ok((contest, party))
    }

    /// Sets a user's or a team's extra time in a contest, and whether they are disqualified.
    /// `revise` is given the contest as it stands within the transaction. Returns until when their work scores.
    pub async fn set_ruling(
        &self,
        by: &User,
        slug: &str,
        name: &str,
        revise: impl FnOnce(&Contest, &Party) -> Result<Ruling>,
    ) -> Result<Time> {
        let (mut tx, mut contest) = self.edit(by, Right::Assist, slug).await?;
        // No team changes while this change is under way.
        let party = self.party_named(by, &contest, name).await?;
        let id = party.participant.id;
        let (old, ruling) = (contest.ruling(id), revise(&contest, &party)?);
        Error::check([(
            "extra_minutes",
            require(ruling.extra_minutes <= LONGEST_MINUTES, "Extra time is a year at most."),
        )])?;
        let (old_deadline, now) = (contest.deadline(id), tx.now);
        let before = contest.clone();
        contest.rulings.insert(id, ruling);
        let deadline = contest.deadline(id);
        if ruling == old {
            return Ok(contest.closing_time(id));
        }
        let action = match (old.disqualified, ruling.disqualified) {
            (false, true) => "disqualify",
            (true, false) => "reinstate",
            _ => "give extra time",
        };
        tx.set_ruling(contest.id, id, ruling).await?;
        self.follow_deadlines(&mut tx, &before, &contest).await?;
        if deadline != old_deadline && contest.closing_time(id).max(before.closing_time(id)) > now {
            let notice =
                Notice::OwnEndMoved { at: deadline, zone: contest.rules.time_zone.clone() };
            let users = Vec::from_iter(party.users.iter().map(|user| user.id));
            tx.insert_notices(Some(contest.id), &users, &notice, now).await?;
        }
        let detail = format!(
            "{} in {slug}, with {} extra minutes",
            party.participant.name, ruling.extra_minutes
        );
        tx.commit(action, &detail).await.map(|()| contest.closing_time(id))
    }

    /// Sets a user's or a team's mark for a problem by hand. `revise` is given the present one, and
    /// returns a score and a comment, or none to take it back.
    pub async fn set_mark(
        &self,
        by: &User,
        (slug, name, problem): (&str, &str, &str),
        revise: impl FnOnce(Option<&HandMark>) -> Result<Option<(f64, String)>>,
    ) -> Result<()> {
        let (mut tx, contest) = self.edit(by, Right::Assist, slug).await?;
        let party = self.party_named(by, &contest, name).await?;
        let problem = self.catalog.problem(problem).ok().filter(|it| contest.has_problem(&it.slug));
        let problem = problem.ok_or_else(|| Error::not_found("such problem in this contest"))?;
        let (id, now) = (party.participant.id, tx.now);
        let old = contest.hand_marks.get(id, problem.id);
        let mark = revise(old)?.map(|(score, comment)| HandMark {
            score: round_score(score),
            comment: comment.trim().into(),
            at: now,
        });
        if let Some(HandMark { score, comment, .. }) = &mark {
            let scheme = self.catalog.set_for(&problem, Some(&contest)).await?.scheme.clone();
            let most = if scheme.is_unbounded() { 1e15 } else { scheme.total() };
            let takes_part = party.competes_in(&contest)
                && (party.takes_part_in(&contest) || self.store.has_worked(id, contest.id).await?);
            Error::check([
                (
                    "score",
                    require(
                        !contest.rules.scoring.counts_solves(),
                        "A mark by hand needs `points` scoring.",
                    ),
                ),
                (
                    "score",
                    require(
                        (0.0..=most).contains(score),
                        format!("A mark for this problem is from 0 to {}.", grouped(most)),
                    ),
                ),
                (
                    "comment",
                    require(
                        comment.chars().count() <= LONGEST_COMMENT,
                        "A comment has 4,000 characters at most.",
                    ),
                ),
                (
                    "user",
                    require(takes_part, format!("{name} does not take part in this contest.")),
                ),
            ])?;
        }
        let content = |it: &HandMark| (it.score, it.comment.clone());
        if old.map(content) == mark.as_ref().map(content) {
            return Ok(());
        }
        tx.set_hand_mark((contest.id, id, problem.id), mark.as_ref()).await?;
        if contest.has_started(now)
            && !contest.withholds(false, now)
            && contest.rules.window_minutes.is_none_or(|_| contest.starts.contains_key(&id))
        {
            let users = Vec::from_iter(party.users.iter().map(|user| user.id));
            let notice = Notice::MarkChanged { problem: problem.title.clone() };
            tx.insert_notices(Some(contest.id), &users, &notice, now).await?;
        }
        let subject = format!("{} in {slug}, on {}", party.participant.name, problem.slug);
        match mark {
            Some(mark) => tx.commit("set mark", &format!("{subject}: {}", mark.score)).await,
            None => tx.commit("take mark back", &subject).await,
        }
    }

    /// The users and teams who have a ruling, by name.
    pub async fn ruled(&self, by: &User, contest: &Contest) -> Result<Vec<Party>> {
        self.catalog.require(by.actor(), Right::Assist(contest.id))?;
        let mut parties =
            self.store.parties(&Vec::from_iter(contest.rulings.keys().copied())).await?;
        parties.sort_by(|a, b| a.participant.name.cmp(&b.participant.name));
        Ok(parties)
    }

    /// Attempts whose output is the right answer to another user's input: the submission, its
    /// owner and that other user.
    pub async fn borrowed_outputs(
        &self,
        by: &User,
        slug: &str,
    ) -> Result<Vec<(SubmissionId, String, String)>> {
        Ok(self
            .store
            .borrowed_outputs(self.catalog.contest_with(by.actor(), Right::Assist, slug)?.id)
            .await?)
    }
}
