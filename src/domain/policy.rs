//! What an actor may do and see. Pages, the API and downloads all ask here, and nothing else
//! looks at a role. Begin with [`Policy`].

use std::sync::Arc;

use super::{
    Attempt, Audience, Catalog, Contest, ContestId, Feedback, Message, ParticipantId, Party,
    Problem, ProblemId, Role, Submission, Time, User,
};

/// Whoever asks for something.
#[derive(Clone, Copy, Debug)]
pub enum Actor<'a> {
    /// Somebody who has not signed in.
    Stranger,
    User(&'a User),
    /// The server itself, or the operator at its command line.
    Server,
}

impl User {
    pub fn actor(&self) -> Actor<'_> {
        Actor::User(self)
    }
}

impl Contest {
    fn admits(&self, groups: &[String]) -> bool {
        self.rules.groups.is_empty() || groups.iter().any(|group| self.rules.groups.contains(group))
    }

    /// Whether somebody with this role and these groups is one of those who take part.
    pub fn is_for(&self, role: Role, groups: &[String]) -> bool {
        role == Role::User && self.admits(groups)
    }
}

impl Party {
    pub fn competes(&self) -> bool {
        self.is_team || self.users.iter().all(|user| user.actor().competes())
    }

    pub fn is_ranked_in(&self, contest: &Contest) -> bool {
        self.competes() && !contest.ruling(self.participant.id).disqualified
    }

    pub fn takes_part_in(&self, contest: &Contest) -> bool {
        self.users.iter().any(|user| contest.is_for(user.role, &user.groups))
    }
}

impl<'a> Actor<'a> {
    /// Whose results the actor's work in a contest adds to.
    pub fn participant_in(self, contest: &Contest) -> Option<ParticipantId> {
        self.user().map(|user| user.participant_in(Some(contest.id)))
    }

    pub fn user(self) -> Option<&'a User> {
        if let Self::User(user) = self { Some(user) } else { None }
    }

    /// Whether the actor may manage accounts, problems, contests and the server.
    pub fn may_administer(self) -> bool {
        match self {
            Self::Stranger => false,
            Self::User(user) => user.role == Role::Admin && !user.disabled,
            Self::Server => true,
        }
    }

    /// Staff can try a contest's problems freely, and stay off its scoreboard.
    pub fn competes(self) -> bool {
        self.user().is_some_and(|user| user.role == Role::User)
    }

    pub fn is_ranked_in(self, contest: &Contest) -> bool {
        self.competes() && !self.is_disqualified_from(contest)
    }

    pub fn is_disqualified_from(self, contest: &Contest) -> bool {
        self.participant_in(contest).is_some_and(|id| contest.ruling(id).disqualified)
    }

    pub fn is_removed_from_team(self, contest: &Contest) -> bool {
        let membership = self.user().and_then(|user| user.membership(contest.id));
        self.competes() && membership.is_some_and(|it| it.removed)
    }

    /// Whether the actor may know of the contest at all.
    pub fn sees_contest(self, contest: &Contest) -> bool {
        self.may_administer() || contest.admits(self.user().map_or(&[], |user| &user.groups))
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
        contest.rules.scoreboard == Some(Audience::Own) && !self.may_administer()
    }

    pub fn sees_attempt(self, attempt: &Attempt) -> bool {
        self.may_administer() || self.may_answer(attempt)
    }

    pub fn may_answer(self, attempt: &Attempt) -> bool {
        self.user()
            .is_some_and(|user| user.participant_in(attempt.contest_id) == attempt.participant_id)
    }

    /// A message as far as the actor may read it. A public reply does not name who asked.
    pub fn read(self, message: Message) -> Option<Message> {
        let is_own = self.user().is_some_and(|user| {
            Some(user.id) == message.user_id
                || user.own_teams().any(|it| Some(it) == message.team_id)
        });
        match self.may_administer() {
            true => Some(message),
            false if is_own => Some(message.without_what_is_withdrawn(true)),
            false => message.public.then(|| Message {
                user: None,
                user_id: None,
                ..message.without_what_is_withdrawn(false)
            }),
        }
    }
}

/// How much of one submission a viewer gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visibility {
    /// No verdict, score or test result.
    pub withheld: bool,
    /// For secret tests. Samples are always `Full`.
    pub feedback: Feedback,
    /// Whether the files that were sent can be had.
    pub files: bool,
    /// Whether notes for admins are included.
    pub notes: bool,
}

/// How a problem stands for practice, before asking who wants it.
#[derive(Clone, Debug)]
pub enum Practice<'a> {
    Unpublished,
    Closed,
    /// No contest that has it has started.
    Hidden,
    /// It is hidden, and has been opened, but its live inputs are those of this contest to come.
    Reserved(&'a Contest),
    /// It is hidden, and open to whoever was admitted to one of these contests.
    OpenedBy(Vec<&'a Contest>),
    Open,
}

/// The rules that also depend on the problems, the contests and the time.
pub struct Policy<'a> {
    pub catalog: Arc<Catalog>,
    pub actor: Actor<'a>,
    pub now: Time,
}

impl Policy<'_> {
    pub fn practice(&self, problem: &Problem) -> Practice<'_> {
        match problem {
            Problem { live_set_id: None, .. } => return Practice::Unpublished,
            Problem { closed: true, .. } => return Practice::Closed,
            Problem { hidden: false, .. } => return Practice::Open,
            _ => {}
        }
        let (mut started, to_come): (Vec<_>, Vec<_>) =
            self.catalog.contests_with(problem).partition(|it| it.has_started(self.now));
        if started.is_empty() {
            return Practice::Hidden;
        }
        started.retain(|it| to_come.is_empty() || !it.is_over(self.now));
        match to_come.first() {
            Some(next) if started.is_empty() => Practice::Reserved(next),
            _ => Practice::OpenedBy(started),
        }
    }

    fn is_opened_by(&self, contest: &Contest) -> bool {
        contest.has_started(self.now)
            && self.actor.sees_contest(contest)
            && (self.actor.user().is_some() || contest.is_settled(self.now))
    }

    pub fn sees_problems_of(&self, contest: &Contest) -> bool {
        self.actor.may_administer()
            || self.actor.sees_contest(contest) && contest.has_started(self.now)
    }

    /// Whether a problem's statement, files and inputs can be had in practice, or in a contest.
    pub fn sees_problem(&self, problem: &Problem, within: Option<&Contest>) -> bool {
        let Some(contest) = within else {
            return self.actor.may_administer()
                || match self.practice(problem) {
                    Practice::Open => true,
                    Practice::OpenedBy(contests) => contests.iter().any(|it| self.is_opened_by(it)),
                    _ => false,
                };
        };
        contest.has_problem(&problem.slug)
            && self.sees_problems_of(contest)
            && self.knows_of(problem)
    }

    /// Whether it belongs in a list of the problems that can be solved in practice, or in a contest.
    pub fn lists(&self, problem: &Problem, within: Option<&Contest>) -> bool {
        problem.live_set_id.is_some() && self.sees_problem(problem, within)
    }

    /// Whether a problem can be seen anywhere.
    pub fn knows_of(&self, problem: &Problem) -> bool {
        let is_opened = || self.catalog.contests_with(problem).any(|it| self.is_opened_by(it));
        self.actor.may_administer()
            || problem.live_set_id.is_some() && (!problem.hidden && !problem.closed || is_opened())
    }

    /// The contest that keeps the actor from practice and earlier outputs on `problem`, unless
    /// they are `within` one that is not settled either. It binds users outside the contest too,
    /// who could otherwise try outputs for a friend.
    pub fn lock(&self, problem: &Problem, within: Option<&Contest>) -> Option<&Contest> {
        if self.actor.may_administer() || within.is_some_and(|own| own.locks_practice(self.now)) {
            return None;
        }
        self.catalog.contests_with(problem).find(|contest| contest.locks_practice(self.now))
    }

    /// A tag can give a solution away, so a problem has none while a contest keeps it from practice.
    pub fn tags_of<'p>(&self, problem: &'p Problem) -> &'p [String] {
        if self.lock(problem, None).is_some() { &[] } else { &problem.tags }
    }

    /// Whether a contest's results on a problem are kept from the actor. A late one would also
    /// be practice on a closed problem, or a free try for another contest that shares a problem.
    pub fn withholds(&self, contest: ContestId, problem: ProblemId, late: bool) -> bool {
        let own = self.catalog.contest(contest).filter(|_| !self.actor.may_administer());
        let Some(own) = own else { return false };
        let is_locked_by_another = |slug: &String| {
            let mut holders = self.catalog.contests_holding(slug);
            holders.any(|other| other.id != own.id && other.locks_practice(self.now))
        };
        let is_closed = || self.catalog.problem(problem).is_some_and(|it| it.closed);
        own.withholds(late, self.now)
            || late && (is_closed() || own.rules.problems.iter().any(is_locked_by_another))
    }

    /// Every contest, problem and value of `late` for which [`Self::withholds`] holds.
    pub fn all_withheld(&self) -> Vec<(ContestId, ProblemId, bool)> {
        let mut all = Vec::new();
        for contest in self.catalog.contests() {
            // A problem that has left a contest still has its submissions there.
            let problems: Vec<&Arc<Problem>> = match contest.withholds(true, self.now) {
                true => self.catalog.problems().collect(),
                false => self.catalog.problems_of(contest).collect(),
            };
            all.extend(
                problems.iter().flat_map(|it| [false, true].map(|late| (contest.id, it.id, late))),
            );
        }
        all.retain(|(contest, problem, late)| self.withholds(*contest, *problem, *late));
        all
    }

    /// The time from which a contest's scoreboard shows the actor no result.
    pub fn cutoff(&self, contest: &Contest) -> Option<Time> {
        contest.public_cutoff(self.now).filter(|_| !self.actor.may_administer())
    }

    /// Relative points tell the best value, which a board of one's own row must not.
    pub fn sees_relative_points(&self, contest: &Contest) -> bool {
        !self.actor.sees_only_own_row(contest) || contest.is_over(self.now)
    }

    /// None when the submission is none of the actor's business.
    pub fn visibility(&self, submission: &Submission) -> Option<Visibility> {
        if self.actor.may_administer() {
            let feedback = Feedback::Full;
            return Some(Visibility { withheld: false, feedback, files: true, notes: true });
        }
        self.actor.user().filter(|user| {
            user.participant_in(submission.contest_id) == submission.participant_id
        })?;
        let problem = self.catalog.problem(submission.problem_id)?;
        let contest = submission.contest_id.and_then(|id| self.catalog.contest(id));
        let locked = self.lock(problem, contest.map(Arc::as_ref)).is_some();
        let feedback = match contest {
            _ if locked => Feedback::Verdict,
            Some(contest) => contest.rules.feedback,
            None => problem.feedback,
        };
        let withheld = contest.is_some_and(|it| self.withholds(it.id, problem.id, submission.late));
        Some(Visibility { withheld, feedback, files: !locked, notes: false })
    }
}
