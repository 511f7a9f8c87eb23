//! What every reader needs to turn its format's scoring into groups.

use super::import::Import;
use super::names::Unique;
use crate::domain::{Aggregation, Checker, OnReject, TestGroup};

impl Import<'_> {
    pub fn add_group(
        &mut self,
        name: &str,
        points: f64,
        aggregation: Aggregation,
    ) -> &mut TestGroup {
        self.package.groups.push_mut(TestGroup::new(name, points, aggregation))
    }

    /// Puts `tests` into a group, or all that have none where it has no name.
    pub fn group_tests(&mut self, group: TestGroup, tests: &[usize]) {
        let first = self.package.groups.len();
        match (group.name.is_empty(), group.on_reject) {
            (true, OnReject::Continue) => self.group_the_rest(group.points, group.aggregation),
            (true, on_reject) => {
                self.name_the_rest(group.points, group.aggregation);
                self.package.groups[first..].iter_mut().for_each(|it| it.on_reject = on_reject);
            }
            (false, _) if tests.is_empty() => {}
            (false, _) => {
                tests
                    .iter()
                    .for_each(|at| self.package.tests[*at].group = Some(group.name.clone()));
                self.package.groups.push(group);
            }
        }
    }

    /// Puts the secret tests that have no group into one, unless they score so without it.
    pub fn group_the_rest(&mut self, points: f64, aggregation: Aggregation) {
        let is_default = aggregation == Aggregation::Sum && (points - 100.0).abs() < 1e-9;
        if is_default && self.package.groups.is_empty() {
            return;
        }
        self.name_the_rest(points, aggregation);
    }

    /// Puts the secret tests that have no group into one.
    pub fn name_the_rest(&mut self, points: f64, aggregation: Aggregation) {
        let mut taken = Unique::default();
        for group in &self.package.groups {
            taken.claim(&group.name);
        }
        let name = taken.numbered("tests", "");
        let rest =
            self.package.tests.iter_mut().filter(|test| !test.sample && test.group.is_none());
        if rest.map(|test| test.group = Some(name.clone())).count() > 0 {
            self.add_group(&name, points, aggregation);
        }
    }

    /// Whether a checker judges the outputs, be it here or still to be supplied.
    pub fn needs_checker(&self) -> bool {
        self.package.programs.checker.is_some() || self.package.missing_checker.is_some()
    }

    /// Whether that checker gives part marks, or cannot be seen not to.
    pub fn may_give_part_marks(&self) -> bool {
        let checker = self.package.programs.checker.as_ref();
        checker.map_or(self.needs_checker(), Checker::seems_to_score)
    }
}
