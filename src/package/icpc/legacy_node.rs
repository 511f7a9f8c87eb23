//! A folder as the legacy format's default grader sees it.

use crate::domain::{Aggregation, OnReject};

/// A folder of tests, with what its `testdata.yaml` files say.
pub struct Node {
    pub folder: String,
    pub tests: Vec<usize>,
    pub children: Vec<Node>,
    /// `sum`, `avg`, `min` or `max`.
    pub combine: String,
    /// Whether it still scores when a test in it fails.
    pub is_lenient: bool,
    /// Whether what follows a failure in it is not judged.
    pub stops_early: bool,
    pub rejected: Rejected,
    /// Whether `tests` has taken in those of its folders.
    pub is_merged: bool,
    /// Whether the package's own grader decides, and not the keys above.
    pub has_grader: bool,
    /// The most that it can score.
    pub points: f64,
    /// Whether it, or a folder in it, states a `range`.
    pub is_bounded: bool,
    /// The part of that which its own tests give.
    pub own_points: f64,
}

/// When a folder's verdict is a rejection.
#[derive(Clone, Copy, PartialEq)]
pub enum Rejected {
    Never,
    ByAnyTest,
    /// As when all of its tests fail, which a group here cannot pass on to others.
    Otherwise,
}

impl Node {
    pub fn all_tests(&self) -> Vec<usize> {
        self.children.iter().flat_map(Self::all_tests).chain(self.tests.iter().copied()).collect()
    }

    pub fn adds_up(&self) -> bool {
        matches!(&*self.combine, "sum" | "avg")
    }

    pub fn stops_anywhere(&self) -> bool {
        let has_several = self.tests.len() + self.children.len() > 1;
        self.stops_early && has_several || self.children.iter().any(Self::stops_anywhere)
    }

    /// Whether any failed test leaves it with no points.
    fn is_whole(&self) -> bool {
        self.rejected == Rejected::ByAnyTest
            || self.combine == "min" && self.children.iter().all(Self::is_whole)
    }

    /// What makes one group of all its tests score as it does, if anything.
    pub fn on_reject(&self, aggregation: Aggregation) -> Option<OnReject> {
        let is_leaf = self.children.is_empty();
        match aggregation {
            _ if is_leaf && self.tests.len() == 1 => Some(OnReject::Continue),
            Aggregation::AllOrNothing => self.is_whole().then_some(OnReject::Continue),
            _ if !is_leaf => None,
            _ if self.has_grader => Some(OnReject::Continue),
            Aggregation::Min => Some(OnReject::Continue),
            _ if self.rejected == Rejected::ByAnyTest => Some(OnReject::VoidGroup),
            _ if !self.is_lenient && self.rejected != Rejected::Never => None,
            _ if !self.stops_early => Some(OnReject::Continue),
            _ if self.is_merged || self.combine == "avg" => None,
            _ => Some(OnReject::Break),
        }
    }
}
