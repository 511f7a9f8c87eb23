//! What a contest makes of one participant's work on one problem: their times, the loss for late
//! work, a mark set by hand, and the problem's weight.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use super::{Contest, ParticipantId, Problem, ProblemId, Time};

word_enum! {
    Period {
        Hour = "hour",
        Day = "day",
    }
}

/// What work that comes after the deadline loses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    /// Later work does not score.
    pub until: Time,
    /// Of full marks, for each period begun.
    #[schema(minimum = 0, maximum = 100)]
    pub percent: f64,
    pub per: Period,
}

impl LatePolicy {
    fn period_ms(&self) -> i64 {
        match self.per {
            Period::Hour => 3_600_000,
            Period::Day => 86_400_000,
        }
    }

    fn periods_begun(&self, deadline: Time, at: Time) -> i64 {
        (at.0 - deadline.0 + self.period_ms() - 1).max(0) / self.period_ms()
    }

    /// In percent of full marks.
    pub fn loss(&self, deadline: Time, at: Time) -> f64 {
        let percent = self.periods_begun(deadline, at) as f64 * self.percent;
        ((percent * 1e9).round() / 1e9).min(100.0)
    }

    /// The last instant at which work loses no more than it does `at`.
    pub fn same_loss_until(&self, deadline: Time, at: Time) -> Time {
        Time(deadline.0 + self.periods_begun(deadline, at) * self.period_ms())
    }
}

/// How a submission stands to its owner's times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lateness {
    OnTime,
    /// It scores, less the loss for late work.
    Overdue,
    TooLate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandMark {
    pub score: f64,
    pub comment: String,
    pub at: Time,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<(ParticipantId, ProblemId, HandMark)>")]
pub struct HandMarks(Arc<HashMap<(ParticipantId, ProblemId), HandMark>>);

impl From<Vec<(ParticipantId, ProblemId, HandMark)>> for HandMarks {
    fn from(marks: Vec<(ParticipantId, ProblemId, HandMark)>) -> Self {
        Self(Arc::new(marks.into_iter().map(|(who, on, mark)| ((who, on), mark)).collect()))
    }
}

impl HandMarks {
    pub fn get(&self, participant: ParticipantId, problem: ProblemId) -> Option<&HandMark> {
        self.0.get(&(participant, problem))
    }

    pub fn scores_on(&self, problem: ProblemId) -> impl Iterator<Item = f64> {
        self.0.iter().filter(move |((_, on), _)| *on == problem).map(|(_, mark)| mark.score)
    }

    /// Who has one on which problem.
    pub fn places(&self) -> impl Iterator<Item = (ParticipantId, ProblemId)> {
        self.0.keys().copied()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Terms<'a> {
    /// From when penalty minutes count.
    pub start: Time,
    pub deadline: Time,
    pub late: Option<LatePolicy>,
    pub by_hand: Option<&'a HandMark>,
    pub weight: f64,
}

impl Contest {
    pub fn terms(&self, participant: ParticipantId, problem: &Problem) -> Terms<'_> {
        Terms {
            start: self.starts.get(&participant).copied().unwrap_or(self.rules.starts_at),
            deadline: self.deadline(participant),
            late: self.rules.late,
            by_hand: self.hand_marks.get(participant, problem.id),
            weight: self.rules.weight_of(&problem.slug),
        }
    }

    fn with_extra_time(&self, at: Time, participant: ParticipantId) -> Time {
        at.plus_seconds(i64::from(self.ruling(participant).extra_minutes) * 60)
    }

    /// Until when work is on time.
    pub fn deadline(&self, participant: ParticipantId) -> Time {
        let window = self.rules.window_minutes.zip(self.starts.get(&participant));
        let own_end = window.map(|(minutes, start)| start.plus_seconds(i64::from(minutes) * 60));
        self.with_extra_time(own_end.unwrap_or(Time::NEVER).min(self.rules.ends_at), participant)
    }

    /// Until when work scores at all.
    pub fn closing_time(&self, participant: ParticipantId) -> Time {
        match self.rules.late {
            Some(_) => self.with_extra_time(self.rules.closes_at(), participant),
            None => self.deadline(participant),
        }
    }

    /// The latest closing time that anybody can have. Extra time for somebody who is not in the
    /// contest keeps nobody waiting.
    pub fn last_deadline(&self) -> Time {
        let inside = self.ruled.iter().filter(|it| self.is_for(it.id, it.role, &it.groups));
        let each = inside.map(|it| self.with_extra_time(self.rules.closes_at(), it.participant));
        each.max().unwrap_or(self.rules.closes_at())
    }

    pub fn lateness(&self, participant: ParticipantId, at: Time) -> Lateness {
        match () {
            () if at > self.closing_time(participant) => Lateness::TooLate,
            () if at > self.deadline(participant) => Lateness::Overdue,
            () => Lateness::OnTime,
        }
    }

    /// The percent of full marks that overdue work loses for coming `at` this time.
    pub fn late_loss(&self, participant: ParticipantId, at: Time) -> f64 {
        self.rules.late.map_or(0.0, |late| late.loss(self.deadline(participant), at))
    }
}
