//! The scoring rules that staff choose from: one for each group of tests, and one for a contest.
//! Each is a file here and a line in a list below. `scoring` applies them.

mod all_or_nothing;
mod icpc;
mod max;
mod min;
mod points;
mod sum;

use super::Counting;
use super::words::word_enum;
use crate::locale::Text;

macro_rules! rules {
    (
        $(#[$meta:meta])* $name:ident: $rule:ty {
            $($(#[$doc:meta])* $variant:ident = $word:tt => $file:ident),+ $(,)?
        }
    ) => {
        word_enum! { $(#[$meta])* $name { $($(#[$doc])* $variant = $word),+ } }

        impl $name {
            pub fn rule(self) -> $rule {
                match self { $(Self::$variant => $file::RULE),+ }
            }

            /// As the options of a form, which offers the first.
            pub fn choices() -> Vec<(Self, &'static str)> {
                Self::ALL.iter().map(|it| (*it, it.rule().label)).collect()
            }
        }
    };
}

rules! {
    /// How the marks of a group's tests, each from 0 to 1, become its share of the points.
    Aggregation: GroupRule {
        /// Everything when every test is right, and otherwise nothing.
        AllOrNothing = "all_or_nothing" => all_or_nothing,
        /// The mean, by the tests' weights.
        Sum = "sum" => sum,
        /// The lowest.
        Min = "min" => min,
        /// The highest.
        Max = "max" => max,
    }
}

rules! {
    Scoring: ContestRule {
        /// The sum of the scores.
        Points = "points" => points,
        /// Problems solved, then penalty minutes, then the last accept.
        Icpc = "icpc" => icpc,
    }
}

impl Scoring {
    pub fn counts_solves(self) -> bool {
        self.rule().measure == Measure::Solves
    }
}

/// The marks and the weight of each test of a group, in order.
type WeightedMarks<'a> = &'a mut dyn Iterator<Item = (f64, f64)>;

pub struct GroupRule {
    /// For staff.
    label: &'static str,
    /// For contestants.
    pub explanation: fn() -> Text,
    /// The share of the points, from 0 to 1, of a group in which not every test is right.
    pub share: fn(WeightedMarks) -> f64,
    /// Without one, an export that would carry the scores is refused.
    pub icpc_grader: Option<IcpcGrader>,
}

/// How an ICPC package combines the tests of a group.
#[derive(Clone, Copy, PartialEq)]
pub enum IcpcGrader {
    Sum,
    Min,
    Max,
}

pub struct ContestRule {
    /// For staff.
    label: &'static str,
    /// For contestants.
    pub explanation: fn(Counting) -> Text,
    measure: Measure,
    /// Lower is better, and equal keys share a rank.
    pub key: fn(Totals) -> [i64; 3],
}

/// What a contest's boards, charts and marks show.
#[derive(PartialEq)]
enum Measure {
    /// With their penalty. A solve is final, and cannot be weighted, late or marked by hand.
    Solves,
    Points,
}

/// One participant's sums over the problems of a contest.
#[derive(Clone, Copy)]
pub struct Totals {
    pub score: f64,
    pub solved: usize,
    pub penalty: i64,
    /// Its minute.
    pub last_accept: i64,
}

impl Totals {
    /// A part of a key that puts the highest score first.
    fn by_score(self) -> i64 {
        // Doubles of one sign are in the order of their bits.
        let size = self.score.abs().to_bits().cast_signed();
        if self.score < 0.0 { size } else { -size }
    }
}
