//! Whoever results belong to: a user, or a team in one contest.

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::{ContestId, ParticipantId, User, check_label};
use crate::locale::{Text, text};

const LONGEST_TEAM_NAME: usize = 60;

/// Whoever results, tries, attempts and rulings belong to, and who has a row on a scoreboard.
/// It is known by its id, since names can change.
#[derive(Clone, Debug)]
pub struct Participant {
    pub id: ParticipantId,
    pub name: String,
    pub display_name: String,
    /// A team's. A user has none.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub display_name: String,
}

/// A participant, with the accounts that act for it.
#[derive(Clone, Debug)]
pub struct Party {
    pub participant: Participant,
    pub users: Vec<User>,
    pub is_team: bool,
}

impl From<User> for Party {
    fn from(user: User) -> Self {
        let (name, display_name) = (user.name.clone(), user.display_name.clone());
        let participant =
            Participant { id: user.participant, name, display_name, members: Vec::new() };
        Self { participant, users: vec![user], is_team: false }
    }
}

impl Party {
    pub fn of_team(Team { id, name, .. }: Team, users: Vec<User>) -> Self {
        let member =
            |it: &User| Member { name: it.name.clone(), display_name: it.display_name.clone() };
        let members = users.iter().map(member).collect();
        let participant = Participant { id, display_name: name.clone(), name, members };
        Self { participant, users, is_team: true }
    }
}

#[derive(Clone, Debug)]
pub struct Team {
    pub id: ParticipantId,
    pub name: String,
    /// Whoever has it can join.
    pub code: String,
}

/// A user's place in a team.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Membership {
    pub contest: ContestId,
    pub team: ParticipantId,
    /// Staff have taken the user out after the team had started work.
    pub removed: bool,
}

impl User {
    pub fn membership(&self, contest: ContestId) -> Option<Membership> {
        self.teams.iter().copied().find(|it| it.contest == contest)
    }

    /// Somebody who has become staff no longer acts for their team.
    pub fn team_in(&self, contest: ContestId) -> Option<ParticipantId> {
        self.membership(contest)
            .filter(|it| !it.removed && self.actor().competes())
            .map(|it| it.team)
    }

    pub fn participant_in(&self, contest: Option<ContestId>) -> ParticipantId {
        contest.and_then(|id| self.team_in(id)).unwrap_or(self.participant)
    }

    pub fn own_teams(&self) -> impl Iterator<Item = ParticipantId> {
        self.teams.iter().filter_map(|it| self.team_in(it.contest))
    }

    /// Whose work counts for the user in a contest, or in practice, which takes in every contest's.
    pub fn counted_in(&self, contest: Option<ContestId>) -> Vec<ParticipantId> {
        let teams = self.own_teams().filter(|_| contest.is_none());
        teams.chain([self.participant_in(contest)]).collect()
    }

    /// Everyone for whom the user may have sent something.
    pub fn has_sent_for(&self) -> Vec<ParticipantId> {
        self.teams.iter().map(|it| it.team).chain([self.participant]).collect()
    }
}

/// As it is kept: composed, and with single spaces.
pub fn read_team_name(typed: &str) -> Result<String, Text> {
    let name: String = Vec::from_iter(typed.split_whitespace()).join(" ").nfc().collect();
    check_label(text!("label-team"), &name)?;
    // With one of these, a name could look just like another.
    let is_invisible = |c: char| matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}');
    // Joiners belong between the letters of some scripts, and never beside Latin ones.
    let is_idle_joiner =
        |c: char| matches!(c, '\u{200c}' | '\u{200d}') && name.replace(c, "").is_ascii();
    match name.chars().find(|c| is_invisible(*c) || is_idle_joiner(*c)) {
        Some(c) => Err(text!("team-name-invisible", code = format!("{:04X}", u32::from(c)))),
        None if name.chars().count() > LONGEST_TEAM_NAME => {
            Err(text!("team-name-too-long", longest_team_name = LONGEST_TEAM_NAME))
        }
        None => Ok(name),
    }
}
