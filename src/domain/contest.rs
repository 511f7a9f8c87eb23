use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{
    ContestId, Feedback, HandMarks, LatePolicy, ParticipantId, Problem, ProblemId, Role, Scale,
    Scoring, Spec, TestSetId, Time, UserId,
};

word_enum! {
    /// Which of a user's outputs for a test counts under `points` scoring.
    Counting {
        Best = "best",
        Last = "last",
    }
}

word_enum! {
    /// Who sees a contest's scoreboard.
    Audience {
        /// Strangers too, even where registration is closed.
        Public = "public",
        /// The users who can take part.
        Participants = "participants",
        /// Users see their own row, with no rank.
        Own = "own",
    }
}

/// A contest as its owners set it up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct ContestRules {
    #[schema(min_length = 1, max_length = 200)]
    pub title: String,
    pub scoring: Scoring,
    #[serde(default = "best")]
    pub counting: Counting,
    pub starts_at: Time,
    pub ends_at: Time,
    /// From then on the public scoreboard shows tries but no results, until it is unfrozen.
    pub freeze_at: Option<Time>,
    /// The zone in which the times are entered and shown: a name or an offset.
    #[serde(default = "utc")]
    pub time_zone: String,
    /// Slugs, in scoreboard order.
    #[schema(max_items = 100)]
    pub problems: Vec<String>,
    /// The groups of users that may take part. Empty means everyone.
    #[serde(default)]
    pub groups: Vec<String>,
    #[serde(default = "verdict_only")]
    pub feedback: Feedback,
    /// For each user and problem.
    #[schema(minimum = 1)]
    pub max_tries: Option<u32>,
    /// Between two tries on one problem.
    #[serde(default)]
    pub wait_seconds: u32,
    /// Whether users learn their verdicts only after the end.
    #[serde(default)]
    pub withhold: bool,
    /// Whether each try needs the user's source file.
    #[serde(default)]
    pub require_source: bool,
    /// True: only personal, timed inputs score. False: there are none. Null: a problem that
    /// offers them in practice does so here too, beside its stored inputs.
    pub attempts: Option<bool>,
    /// The most members of a team. A `PUT` that leaves it out keeps it.
    #[serde(default = "one")]
    #[schema(minimum = 1, maximum = 100)]
    pub team_size: u32,
    /// Null: whoever can see the contest. A `PUT` that leaves it out keeps it.
    pub scoreboard: Option<Audience>,
    /// How long each participant has, from when they press Start. A `PUT` that leaves it out keeps it.
    #[schema(minimum = 1, maximum = 525_600)]
    pub window_minutes: Option<u32>,
    /// Null: late work does not score. A `PUT` that leaves it out keeps it.
    pub late: Option<LatePolicy>,
    /// By slug, what a problem's score is multiplied by. A `PUT` that leaves it out keeps it.
    #[serde(default)]
    pub weights: BTreeMap<String, f64>,
    /// The names of those who can change the contest. Only its staff get them, and `assistants`. A
    /// `PUT` that leaves either out keeps it.
    #[serde(default)]
    pub owners: Vec<String>,
    /// The names of those who can see its submissions, reply, and give rulings and marks.
    #[serde(default)]
    pub assistants: Vec<String>,
}

impl ContestRules {
    pub fn weight_of(&self, slug: &str) -> f64 {
        self.weights.get(slug).copied().unwrap_or(1.0)
    }

    /// The end of the time for late work, or else the end.
    pub fn closes_at(&self) -> Time {
        self.late.map_or(self.ends_at, |late| late.until.max(self.ends_at))
    }

    /// With every time moved by as much as the start.
    pub fn starting_at(&self, starts_at: Time) -> Self {
        let moved = |at: Time| Time(at.0 + starts_at.0 - self.starts_at.0);
        Self {
            starts_at,
            ends_at: moved(self.ends_at),
            freeze_at: self.freeze_at.map(moved),
            late: self.late.map(|late| LatePolicy { until: moved(late.until), ..late }),
            ..self.clone()
        }
    }

    /// With the time for late work moved by as much as the end.
    pub fn ending_at(&self, ends_at: Time) -> Self {
        let until = Time(self.closes_at().0 + ends_at.0 - self.ends_at.0);
        Self { ends_at, late: self.late.map(|late| LatePolicy { until, ..late }), ..self.clone() }
    }

    pub fn has_teams(&self) -> bool {
        self.team_size > 1
    }

    pub fn only_attempts_score(&self) -> bool {
        self.attempts == Some(true)
    }

    /// Why a problem with this set cannot be in the contest, if it cannot.
    pub fn refuses(&self, spec: &Spec) -> Option<&'static str> {
        let has_standard = spec.scale().is_some_and(|scale| scale != Scale::Raw);
        if self.scoring.counts_solves() && spec.is_open_ended() {
            return Some(
                "A problem on the scale `raw` or `relative` is never solved, so it needs `points` scoring.",
            );
        }
        if self.late.is_some() && spec.scale() == Some(Scale::Raw) {
            return Some("The scale `raw` has no full marks for late work to lose a part of.");
        }
        (self.only_attempts_score() && has_standard)
            .then_some("The scales `relative` and `target` cannot go with attempts.")
    }

    /// Which output counts on the scoreboard. Under ICPC scoring a solve is final.
    pub fn counting_in_force(&self) -> Counting {
        if self.scoring.counts_solves() { Counting::Best } else { self.counting }
    }
}

fn one() -> u32 {
    1
}

fn best() -> Counting {
    Counting::Best
}

fn utc() -> String {
    "UTC".into()
}

fn verdict_only() -> Feedback {
    Feedback::Verdict
}

/// How staff have treated one participant in one contest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ruling {
    #[schema(maximum = 525_600)]
    pub extra_minutes: u32,
    pub disqualified: bool,
}

/// As much of a user as says whether they take part. A team has one for each member.
#[derive(Clone, Debug, Deserialize)]
pub struct RuledUser {
    pub id: UserId,
    pub participant: ParticipantId,
    pub role: Role,
    pub groups: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Contest {
    pub id: ContestId,
    pub slug: String,
    pub unfrozen: bool,
    /// Whether it stays out of lists while it is over.
    pub archived: bool,
    /// Whether a teacher made it, and not an admin.
    pub by_teacher: bool,
    /// The slugs of the problems that were added by somebody who does not own them.
    pub borrowed: Vec<String>,
    /// Each with whether they are an owner, and not an assistant.
    pub staff: Vec<(UserId, bool)>,
    /// When those who have a personal window began it.
    pub starts: HashMap<ParticipantId, Time>,
    pub hand_marks: HandMarks,
    /// The freeze that was planned, while one that an admin began by hand is in its place.
    pub planned_freeze_at: Option<Time>,
    pub rules: ContestRules,
    pub rulings: HashMap<ParticipantId, Ruling>,
    /// Those whom the rulings are on.
    pub ruled: Vec<RuledUser>,
    /// Where it has stayed on another set than the live one.
    pub kept_sets: HashMap<ProblemId, TestSetId>,
}

impl Contest {
    pub fn has_problem(&self, slug: &str) -> bool {
        self.rules.problems.iter().any(|each| each == slug)
    }

    pub fn ruling(&self, participant: ParticipantId) -> Ruling {
        self.rulings.get(&participant).copied().unwrap_or_default()
    }

    pub fn borrows(&self, problem: &Problem) -> bool {
        self.borrowed.contains(&problem.slug)
    }

    /// On a borrowed problem it is no more than the problem gives in practice.
    pub fn feedback_on(&self, problem: &Problem) -> Feedback {
        match self.borrows(problem) && self.rules.feedback.tells_more_than(problem.feedback) {
            true => problem.feedback,
            false => self.rules.feedback,
        }
    }

    pub fn is_archived(&self, now: Time) -> bool {
        self.archived && self.is_over(now)
    }

    /// Whether a freeze has begun and has not been lifted.
    pub fn is_frozen(&self, now: Time) -> bool {
        !self.unfrozen && self.rules.freeze_at.is_some_and(|at| at <= now)
    }

    /// What is public stays so, and a freeze that is planned for later is put by.
    pub fn freeze(&mut self, now: Time) {
        if !self.is_frozen(now) {
            let planned = self.rules.freeze_at.replace(now.max(self.rules.starts_at));
            self.planned_freeze_at = self.planned_freeze_at.or(planned.filter(|_| !self.unfrozen));
            self.unfrozen = false;
        }
    }

    /// A planned freeze that has yet to begin comes back. Without one, this calls off any freeze.
    pub fn unfreeze(&mut self, now: Time) {
        match self.planned_freeze_at.take().filter(|at| now < *at && *at <= self.rules.ends_at) {
            Some(planned) => self.rules.freeze_at = Some(planned),
            None => self.unfrozen = true,
        }
    }

    pub fn has_started(&self, now: Time) -> bool {
        now >= self.rules.starts_at
    }

    /// Whether it is running, or starts so soon that the server should get ready for its first minute.
    pub fn is_near(&self, now: Time) -> bool {
        self.has_started(now.plus_seconds(24 * 3600)) && !self.is_over(now)
    }

    /// Whether everyone's time is up.
    pub fn is_over(&self, now: Time) -> bool {
        now > self.last_deadline()
    }

    /// Whether everyone's time is up and all results are public.
    pub fn is_settled(&self, now: Time) -> bool {
        self.is_over(now) && self.public_cutoff(now).is_none()
    }

    pub fn locks_practice(&self, now: Time) -> bool {
        self.has_started(now) && !self.is_settled(now)
    }

    /// Whether a result is kept from its owner. A late one would be a free try for a friend who
    /// has extra time.
    pub fn withholds(&self, late: bool, now: Time) -> bool {
        (self.rules.withhold || late) && !self.is_over(now)
    }

    /// The public scoreboard shows no result of a try made at or after this time.
    pub fn public_cutoff(&self, now: Time) -> Option<Time> {
        if self.withholds(false, now) {
            return Some(Time(i64::MIN));
        }
        self.rules.freeze_at.filter(|_| !self.unfrozen)
    }
}
