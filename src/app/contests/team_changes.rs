//! The rules of every change to a team, whoever makes it. Results and tries stay with the team, so
//! nobody who has shared one participant's work may work for another.

use std::collections::BTreeSet;

use crate::app::{Change, Edit, Error, Result};
use crate::domain::{
    Contest, Membership, ParticipantId, Ruling, Team, User, UserId, read_team_name,
};
use crate::locale::{Text, text};

/// Without those that are easily misread.
const CODE_LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 10;

pub(super) fn check_has_teams(contest: &Contest) -> Result<()> {
    match contest.rules.has_teams() {
        true => Ok(()),
        false => Err(Error::Conflict(
            format!("{} has no teams: its `team_size` is 1.", contest.slug).into(),
        )),
    }
}

pub(super) async fn make_team(tx: &mut Edit<'_>, contest: &Contest, name: &str) -> Result<Team> {
    let name = read_team_name(name).map_err(|why| Error::at("name", why))?;
    let mut code = [0; CODE_LENGTH];
    getrandom::fill(&mut code).map_err(Error::internal)?;
    let code = String::from_iter(code.map(|byte| char::from(CODE_LETTERS[usize::from(byte % 32)])));
    let taken = || Error::Conflict(text!("team-name-taken", name));
    tx.insert_team(contest.id, &name, &code).await?.ok_or_else(taken)
}

/// The caller holds the user's turn, and looks at the team's size afterwards.
pub(super) async fn enter(
    tx: &mut Edit<'_>,
    contest: &Contest,
    user: &User,
    team: &Team,
) -> Result<()> {
    let (name, own) = (&user.name, contest.ruling(user.participant));
    if !contest.is_for(user.id, user.role, &user.groups) {
        return Err(Error::Forbidden(text!("team-outsider", name)));
    }
    if own.disqualified {
        return Err(Error::Forbidden(text!("team-member-disqualified", name)));
    }
    if tx.has_worked(user.participant, contest.id).await? {
        return Err(Error::Conflict(text!("team-worked-alone", name)));
    }
    if let Some(old) = user.membership(contest.id).filter(|old| old.team != team.id) {
        check_may_leave(contest, user, old)?;
        if tx.has_worked(old.team, contest.id).await? {
            return Err(Error::Conflict(text!("team-worked-elsewhere", name)));
        }
    }
    tx.set_membership(user.id, Membership { contest: contest.id, team: team.id, removed: false })
        .await?;
    tx.mark(Change::Team(contest.id, user.id));
    // Extra time that was meant for the user must not be lost.
    if own.extra_minutes > 0 {
        let shared = tx.contest(contest.id).await?.map(|it| it.ruling(team.id)).unwrap_or_default();
        let extra_minutes = shared.extra_minutes.max(own.extra_minutes);
        tx.set_ruling(contest.id, team.id, Ruling { extra_minutes, ..shared }).await?;
        tx.set_ruling(contest.id, user.participant, Ruling::default()).await?;
        tx.mark(Change::Contest(contest.id));
    }
    Ok(())
}

/// Leaving must not lift a disqualification.
fn check_may_leave(contest: &Contest, user: &User, old: Membership) -> Result<()> {
    match contest.ruling(old.team).disqualified {
        true => Err(Error::Conflict(text!("team-of-disqualified", name = user.name))),
        false => Ok(()),
    }
}

/// Refuses a team that has grown too large, and deletes one that has neither members nor work.
pub(super) async fn settle(
    tx: &mut Edit<'_>,
    contest: &Contest,
    team: ParticipantId,
    too_large: impl FnOnce(u32, u32) -> Text,
) -> Result<()> {
    let most = contest.rules.team_size;
    match tx.count_members(team).await? {
        0 if !tx.has_worked(team, contest.id).await? => Ok(tx.delete_team(team).await?),
        members if members > most => Err(Error::Conflict(too_large(members, most))),
        _ => Ok(()),
    }
}

/// For staff: puts each user into the team of that name, which is made if need be, or into none.
/// The caller holds the users' turns.
pub(in crate::app) async fn assign(
    tx: &mut Edit<'_>,
    contest: &Contest,
    places: &[(UserId, Option<&str>)],
) -> Result<()> {
    check_has_teams(contest)?;
    tx.mark(Change::Contest(contest.id));
    let mut touched = BTreeSet::new();
    for (id, name) in places {
        let user = tx.user(*id).await?;
        let old = user.membership(contest.id);
        touched.extend(old.map(|old| (old.team, format!("The team of {}", user.name))));
        match (name, old) {
            (Some(name), _) => {
                let name = read_team_name(name).map_err(|why| Error::at("team", why))?;
                let team = match tx.team_named(contest.id, &name).await? {
                    Some(team) => team,
                    None => make_team(tx, contest, &name).await?,
                };
                enter(tx, contest, &user, &team).await?;
                touched.insert((team.id, format!("The team {}", team.name)));
            }
            (None, Some(old)) if tx.has_worked(old.team, contest.id).await? => {
                tx.set_membership(user.id, Membership { removed: true, ..old }).await?;
            }
            (None, Some(old)) => {
                check_may_leave(contest, &user, old)?;
                tx.delete_membership(user.id, contest.id).await?;
            }
            (None, None) => {}
        }
        tx.mark(Change::Team(contest.id, user.id));
    }
    // Only now, so that two full teams can swap members.
    for (team, name) in touched {
        let too_large = |members, most| {
            format!("{name} would have {members} members, and a team can have {most}.").into()
        };
        settle(tx, contest, team, too_large).await?;
    }
    Ok(())
}
