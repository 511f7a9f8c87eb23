//! What an actor may see and send, where that depends on the problems, the contests and the time.
//! Pages, the API and downloads all ask here. Begin with [`Policy`].

use std::sync::Arc;

use super::{
    Actor, Attempt, Audience, Catalog, Contest, ContestId, Feedback, Message, Problem, ProblemId,
    Right, Submission, Time, User,
};

/// How much of one submission a viewer gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visibility {
    /// No verdict, score or test result.
    pub withheld: bool,
    /// For secret tests. Samples are always `Full`.
    pub feedback: Feedback,
    /// Whether the files that were sent can be had.
    pub files: bool,
    /// Whether notes for the problem's owners are included.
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

pub struct Policy<'a> {
    pub catalog: Arc<Catalog>,
    pub actor: Actor<'a>,
    pub now: Time,
}

impl Policy<'_> {
    pub fn allows(&self, right: Right) -> bool {
        self.actor.has(right, &self.catalog)
    }

    /// Whether the actor is staff where something was sent. In practice, only admins are.
    pub fn is_staff_in(&self, contest: Option<ContestId>) -> bool {
        self.allows(contest.map_or(Right::Administer, Right::Assist))
    }

    /// The contests that have a problem in their own right. One that borrows it opens it to nobody.
    fn holders<'p>(&'p self, problem: &'p Problem) -> impl Iterator<Item = &'p Contest> {
        self.catalog.contests_with(problem).filter(|contest| !contest.borrows(problem))
    }

    pub fn practice<'p>(&'p self, problem: &'p Problem) -> Practice<'p> {
        match problem {
            Problem { live_set_id: None, .. } => return Practice::Unpublished,
            Problem { closed: true, .. } => return Practice::Closed,
            Problem { hidden: false, .. } => return Practice::Open,
            _ => {}
        }
        let (mut started, to_come): (Vec<_>, Vec<_>) =
            self.holders(problem).partition(|it| it.has_started(self.now));
        if started.is_empty() {
            return Practice::Hidden;
        }
        started.retain(|it| to_come.is_empty() || !it.is_over(self.now));
        match to_come.first() {
            Some(next) if started.is_empty() => Practice::Reserved(next),
            _ => Practice::OpenedBy(started),
        }
    }

    /// Whether the contest has personal windows, and the actor has not begun theirs.
    pub fn has_yet_to_start(&self, contest: &Contest) -> bool {
        let own = self.actor.participant_in(contest);
        contest.rules.window_minutes.is_some()
            && !own.is_some_and(|id| contest.starts.contains_key(&id))
            && !self.actor.is_staff_of(contest)
            && !contest.is_over(self.now)
    }

    fn has_begun(&self, contest: &Contest) -> bool {
        contest.has_started(self.now) && !self.has_yet_to_start(contest)
    }

    fn is_opened_by(&self, contest: &Contest) -> bool {
        self.has_begun(contest)
            && self.actor.sees_contest(contest)
            && (self.actor.user().is_some() || contest.is_settled(self.now))
    }

    pub fn sees_problems_of(&self, contest: &Contest) -> bool {
        self.actor.is_staff_of(contest)
            || self.actor.sees_contest(contest) && self.has_begun(contest)
    }

    /// Whether the scoreboard has any rows and columns for the actor yet.
    pub fn sees_results_of(&self, contest: &Contest) -> bool {
        let takes_part = |user: &User| contest.is_for(user.id, user.role, &user.groups);
        let is_spectator = contest.rules.scoreboard == Some(Audience::Public)
            && !self.actor.user().is_some_and(takes_part);
        self.has_begun(contest) || is_spectator && contest.has_started(self.now)
    }

    /// Whether a problem's statement, files and inputs can be had in practice, or in a contest.
    pub fn sees_problem(&self, problem: &Problem, within: Option<&Contest>) -> bool {
        let Some(contest) = within else {
            return self.actor.owns_problem(problem)
                || match self.practice(problem) {
                    Practice::Open => true,
                    Practice::OpenedBy(contests) => contests.iter().any(|it| self.is_opened_by(it)),
                    _ => false,
                };
        };
        // Its owners may have hidden a borrowed problem, to give it secret tests.
        let is_at_hand = match contest.borrows(problem) {
            true => problem.is_public() || contest.kept_sets.contains_key(&problem.id),
            false => self.knows_of(problem),
        };
        contest.has_problem(&problem.slug)
            && self.sees_problems_of(contest)
            && (is_at_hand || self.actor.owns_problem(problem))
    }

    /// Whether it belongs in a list of the problems that can be solved in practice, or in a contest.
    pub fn lists(&self, problem: &Problem, within: Option<&Contest>) -> bool {
        problem.live_set_id.is_some() && self.sees_problem(problem, within)
    }

    /// Whether a problem can be seen anywhere.
    pub fn knows_of(&self, problem: &Problem) -> bool {
        let opens = |it: &Contest| self.is_opened_by(it) || self.actor.is_staff_of(it);
        problem.is_public()
            || self.actor.owns_problem(problem)
            || problem.live_set_id.is_some() && self.holders(problem).any(opens)
    }

    /// Whether a contest keeps the actor from trying a problem elsewhere. An admin's binds users
    /// outside it too, who could otherwise try outputs for a friend. A teacher must not be able to
    /// shut the whole site out of a problem.
    fn is_bound_by(&self, contest: &Contest, problem: &Problem) -> bool {
        let binds_only_its_groups =
            contest.borrows(problem) || contest.by_teacher && !contest.rules.groups.is_empty();
        contest.locks_practice(self.now)
            && !self.actor.is_staff_of(contest)
            && (!binds_only_its_groups || contest.has_group_among(self.actor.groups()))
    }

    /// The contest that keeps the actor from practice and earlier outputs on `problem`, unless
    /// they are `within` one that is not settled either. One that borrows the problem is no shelter
    /// from those that have it in their own right.
    pub fn lock(&self, problem: &Problem, within: Option<&Contest>) -> Option<&Contest> {
        if self.actor.owns_problem(problem) {
            return None;
        }
        let running = within.filter(|own| own.locks_practice(self.now));
        let is_sheltered_from = |other: &Contest| {
            running.is_some_and(|own| !own.borrows(problem) || other.borrows(problem))
        };
        let mut all = self.catalog.contests_with(problem);
        all.find(|other| self.is_bound_by(other, problem) && !is_sheltered_from(other))
    }

    /// A tag can give a solution away, so a problem has none while a contest keeps it from practice.
    pub fn tags_of<'p>(&self, problem: &'p Problem) -> &'p [String] {
        if self.lock(problem, None).is_some() { &[] } else { &problem.tags }
    }

    /// Whether a contest's results on a problem are kept from the actor. A late one would also
    /// be practice on a closed problem, or a free try for another contest that shares a problem.
    pub fn withholds(&self, contest: ContestId, problem: ProblemId, late: bool) -> bool {
        let own = self.catalog.contest(contest).filter(|own| !self.actor.is_staff_of(own));
        let Some(own) = own else { return false };
        let is_locked_by_another = |shared: &Arc<Problem>| {
            let mut all = self.catalog.contests_with(shared);
            all.any(|other| other.id != own.id && self.is_bound_by(other, shared))
        };
        let is_closed = || self.catalog.problem(problem).is_some_and(|it| it.closed);
        own.withholds(late, self.now)
            || late && (is_closed() || self.catalog.problems_of(own).any(is_locked_by_another))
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
        contest.public_cutoff(self.now).filter(|_| !self.actor.is_staff_of(contest))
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
        let is_own =
            |user: &User| user.participant_in(submission.contest_id) == submission.participant_id;
        let is_staff = self.is_staff_in(submission.contest_id);
        if !is_staff && !self.actor.user().is_some_and(is_own) {
            return None;
        }
        let problem = self.catalog.problem(submission.problem_id)?;
        let contest = submission.contest_id.and_then(|id| self.catalog.contest(id));
        let locked = self.lock(problem, contest.map(Arc::as_ref)).is_some();
        let notes = self.actor.owns_problem(problem);
        let feedback = match contest {
            _ if notes => Feedback::Full,
            _ if locked => Feedback::Verdict,
            Some(contest) => contest.feedback_on(problem),
            None => problem.feedback,
        };
        let withheld = contest.is_some_and(|it| self.withholds(it.id, problem.id, submission.late));
        Some(Visibility { withheld, feedback, files: !locked, notes })
    }

    pub fn sees_attempt(&self, attempt: &Attempt) -> bool {
        self.is_staff_in(attempt.contest_id) || self.actor.may_answer(attempt)
    }

    /// A message as far as the actor may read it. A public reply does not name who asked, and
    /// could give a problem away to somebody whose window has yet to begin.
    pub fn read(&self, message: Message) -> Option<Message> {
        let is_own = self.actor.user().is_some_and(|user| {
            Some(user.id) == message.user_id
                || user.own_teams().any(|it| Some(it) == message.team_id)
        });
        let contest = message.contest_id.and_then(|id| self.catalog.contest(id));
        let is_too_early = message.question.is_some()
            && contest.is_some_and(|it| it.has_started(self.now) && self.has_yet_to_start(it));
        match self.is_staff_in(message.contest_id) {
            true => Some(message),
            false if is_own => Some(message.without_what_is_withdrawn(true)),
            false => (message.public && !is_too_early).then(|| Message {
                user: None,
                user_id: None,
                ..message.without_what_is_withdrawn(false)
            }),
        }
    }
}
