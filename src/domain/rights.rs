//! What an actor's role, and their place among the staff of a problem, a contest or a class, let
//! them do. Only this file and `policy` look at a role.

use super::{
    Attempt, Audience, Catalog, Contest, ContestId, ParticipantId, Party, Problem, ProblemId, Role,
    User, UserId,
};
use crate::locale::{Text, text};

/// Whoever asks for something.
#[derive(Clone, Copy, Debug)]
pub enum Actor<'a> {
    /// Somebody who has not signed in.
    Stranger,
    User(&'a User),
    /// The server itself, or the operator at its command line.
    Server,
}

/// What a change needs of whoever makes it. Admins have every right.
#[derive(Clone, Copy, Debug)]
pub enum Right<'a> {
    Administer,
    /// To make problems, contests and classes.
    Teach,
    OwnProblem(ProblemId),
    OwnContest(ContestId),
    /// To be one of a contest's owners or assistants.
    Assist(ContestId),
    OwnClass(&'a str),
    /// To reset the account's password, and change its names and address.
    KeepAccount(&'a User),
}

impl Right<'_> {
    /// It is the same whether or not the thing exists.
    pub fn refusal(self) -> Text {
        match self {
            Self::Administer => text!("only-admins"),
            Self::Teach => text!("only-teachers"),
            Self::OwnProblem(_) => text!("only-problem-owners"),
            Self::OwnContest(_) => text!("only-contest-owners"),
            Self::Assist(_) => text!("only-contest-staff"),
            Self::OwnClass(_) => text!("only-class-owners"),
            Self::KeepAccount(_) => {
                text!("only-account-keepers")
            }
        }
    }
}

impl User {
    pub fn actor(&self) -> Actor<'_> {
        Actor::User(self)
    }
}

impl Contest {
    pub(super) fn has_group_among(&self, groups: &[String]) -> bool {
        groups.iter().any(|group| self.rules.groups.contains(group))
    }

    fn admits(&self, groups: &[String]) -> bool {
        self.rules.groups.is_empty() || self.has_group_among(groups)
    }

    fn has_assistant(&self, user: UserId) -> bool {
        self.staff.contains(&(user, false))
    }

    /// Whether somebody with this role and these groups is one of those who take part.
    pub fn is_for(&self, user: UserId, role: Role, groups: &[String]) -> bool {
        role == Role::User && self.admits(groups) && !self.has_assistant(user)
    }
}

impl Party {
    pub fn competes(&self) -> bool {
        self.is_team || self.users.iter().all(|user| user.actor().competes())
    }

    pub fn competes_in(&self, contest: &Contest) -> bool {
        self.is_team || self.users.iter().all(|user| user.actor().competes_in(contest))
    }

    pub fn is_ranked_in(&self, contest: &Contest) -> bool {
        self.competes_in(contest) && !contest.ruling(self.participant.id).disqualified
    }

    pub fn takes_part_in(&self, contest: &Contest) -> bool {
        self.users.iter().any(|user| contest.is_for(user.id, user.role, &user.groups))
    }
}

impl<'a> Actor<'a> {
    pub fn user(self) -> Option<&'a User> {
        if let Self::User(user) = self { Some(user) } else { None }
    }

    pub(super) fn groups(self) -> &'a [String] {
        self.user().map_or(&[], |user| &user.groups)
    }

    pub fn has(self, right: Right, catalog: &Catalog) -> bool {
        self.may_administer()
            || match right {
                Right::Administer => false,
                Right::Teach => self.teaches(),
                Right::OwnProblem(id) => {
                    catalog.problem(id).is_some_and(|it| self.owns_problem(it))
                }
                Right::OwnContest(id) => {
                    catalog.contest(id).is_some_and(|it| self.owns_contest(it))
                }
                Right::Assist(id) => catalog.contest(id).is_some_and(|it| self.is_staff_of(it)),
                Right::OwnClass(name) => self.owns_class(name),
                Right::KeepAccount(account) => self.keeps(account, catalog),
            }
    }

    /// Whether the actor may manage the server, and everything on it.
    pub fn may_administer(self) -> bool {
        match self {
            Self::Stranger => false,
            Self::User(user) => user.role == Role::Admin && !user.disabled,
            Self::Server => true,
        }
    }

    pub fn teaches(self) -> bool {
        self.is_admin_or_teacher_who(|_| true)
    }

    fn is_admin_or_teacher_who(self, holds: impl Fn(&User) -> bool) -> bool {
        let is_teacher = |user: &User| user.role == Role::Teacher && !user.disabled;
        self.may_administer() || self.user().is_some_and(|user| is_teacher(user) && holds(user))
    }

    pub fn owns_problem(self, problem: &Problem) -> bool {
        self.is_admin_or_teacher_who(|user| problem.owners.contains(&user.id))
    }

    pub fn owns_contest(self, contest: &Contest) -> bool {
        self.is_admin_or_teacher_who(|user| contest.staff.contains(&(user.id, true)))
    }

    pub fn owns_class(self, name: &str) -> bool {
        self.is_admin_or_teacher_who(|user| user.classes.iter().any(|own| own == name))
    }

    pub fn is_staff_of(self, contest: &Contest) -> bool {
        self.owns_contest(contest)
            || self.user().is_some_and(|user| !user.disabled && contest.has_assistant(user.id))
    }

    /// Whoever has an account's password sees all that its user does, so the account must have
    /// nothing that the teacher has not.
    fn keeps(self, account: &User, catalog: &Catalog) -> bool {
        let mut assisted = catalog.contests().filter(|it| it.has_assistant(account.id));
        account.role == Role::User
            && account.made_in.as_deref().is_some_and(|class| self.owns_class(class))
            && account.groups.iter().all(|class| self.owns_class(class))
            && assisted.all(|contest| self.owns_contest(contest))
    }

    /// Whose results the actor's work in a contest adds to.
    pub fn participant_in(self, contest: &Contest) -> Option<ParticipantId> {
        self.user().map(|user| user.participant_in(Some(contest.id)))
    }

    /// Teachers and admins stay off every scoreboard.
    pub fn competes(self) -> bool {
        self.user().is_some_and(|user| user.role == Role::User)
    }

    pub fn competes_in(self, contest: &Contest) -> bool {
        self.competes() && self.user().is_some_and(|user| !contest.has_assistant(user.id))
    }

    pub fn is_ranked_in(self, contest: &Contest) -> bool {
        self.competes_in(contest) && !self.is_disqualified_from(contest)
    }

    pub fn is_disqualified_from(self, contest: &Contest) -> bool {
        self.participant_in(contest).is_some_and(|id| contest.ruling(id).disqualified)
    }

    pub fn is_removed_from_team(self, contest: &Contest) -> bool {
        let membership = self.user().and_then(|user| user.membership(contest.id));
        self.competes_in(contest) && membership.is_some_and(|it| it.removed)
    }

    /// Whether the actor may know of the contest at all.
    pub fn sees_contest(self, contest: &Contest) -> bool {
        contest.admits(self.groups()) || self.is_staff_of(contest)
    }

    /// It can be had by spectators who see nothing else of the contest.
    pub fn sees_board(self, contest: &Contest) -> bool {
        match contest.rules.scoreboard {
            Some(Audience::Public) => true,
            Some(_) => !matches!(self, Self::Stranger) && self.sees_contest(contest),
            None => self.sees_contest(contest),
        }
    }

    pub fn sees_only_own_row(self, contest: &Contest) -> bool {
        contest.rules.scoreboard == Some(Audience::Own) && !self.is_staff_of(contest)
    }

    pub fn may_answer(self, attempt: &Attempt) -> bool {
        self.user()
            .is_some_and(|user| user.participant_in(attempt.contest_id) == attempt.participant_id)
    }
}
