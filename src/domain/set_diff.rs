//! How one test set differs from another, for users and for admins.

use std::collections::{HashMap, HashSet};

use super::{Scale, Spec, Test};
use crate::locale::{Text, text};

pub struct SetDiff<'a> {
    old: &'a Spec,
    new: &'a Spec,
    pub added: Vec<&'a Test>,
    pub dropped: Vec<&'a Test>,
    /// The old and the new test of each name that both have.
    pairs: Vec<(&'a Test, &'a Test)>,
}

type Differs = fn(&Test, &Test) -> bool;

const NEW_INPUT: Differs = |old, new| old.input != new.input;
const NEW_ANSWER: Differs = |old, new| old.input == new.input && old.answer != new.answer;

/// As in "test `1`" or "tests `1`, `2`". None for no tests.
fn named<'a>(tests: impl IntoIterator<Item = &'a Test>) -> Option<String> {
    let names: Vec<String> = tests.into_iter().map(|test| format!("`{}`", test.name)).collect();
    let plural = if names.len() > 1 { "s" } else { "" };
    (!names.is_empty()).then(|| format!("test{plural} {}", names.join(", ")))
}

impl<'a> SetDiff<'a> {
    pub fn between(old: &'a Spec, new: &'a Spec) -> Self {
        let mut left: HashMap<&str, &Test> = old.tests.iter().map(|it| (&*it.name, it)).collect();
        let (mut added, mut pairs) = (Vec::new(), Vec::new());
        for test in &new.tests {
            match left.remove(&*test.name) {
                Some(was) => pairs.push((was, test)),
                None => added.push(test),
            }
        }
        let dropped = old.tests.iter().filter(|test| left.contains_key(&*test.name)).collect();
        Self { old, new, added, dropped, pairs }
    }

    fn changed(&self, differs: Differs) -> Vec<&'a Test> {
        self.pairs.iter().filter(|(old, new)| differs(old, new)).map(|(_, new)| *new).collect()
    }

    fn has_new_rule(&self) -> bool {
        self.old.rule != self.new.rule || !self.changed(|a, b| a.rule != b.rule).is_empty()
    }

    fn has_new_checker(&self) -> bool {
        self.old.programs.checker != self.new.programs.checker
            || !self.changed(|a, b| a.checker_args != b.checker_args).is_empty()
    }

    fn has_new_scoring(&self) -> bool {
        let regrouped: Differs =
            |a, b| (a.sample, &a.group, a.weight) != (b.sample, &b.group, b.weight);
        let has_new_targets = self.new.scale() == Some(Scale::Target)
            && !self.changed(|a, b| a.target_in_force() != b.target_in_force()).is_empty();
        (&self.old.groups, self.old.goal, self.old.part_marks)
            != (&self.new.groups, self.new.goal, self.new.part_marks)
            || !self.changed(regrouped).is_empty()
            || has_new_targets
    }

    /// What users are told, in words that give no answer away.
    pub fn for_users(&self) -> Vec<Text> {
        let counted = |count: usize, say: fn(usize) -> Text| (count > 0).then(|| say(count));
        let changes = [
            counted(self.added.len(), |count| text!("change-tests-added", count)),
            counted(self.dropped.len(), |count| text!("change-tests-removed", count)),
            counted(self.changed(NEW_INPUT).len(), |count| text!("change-inputs", count)),
            counted(self.changed(NEW_ANSWER).len(), |count| text!("change-answers", count)),
            self.has_new_rule().then_some(text!("change-rule")),
            self.has_new_checker().then_some(text!("change-checker")),
            self.has_new_scoring().then_some(text!("change-scoring")),
        ];
        changes.into_iter().flatten().collect()
    }

    /// A sentence for every kind of thing that the new set has lost, naming each one.
    pub fn losses(&self) -> Vec<String> {
        let kept: HashSet<&str> = self.new.groups.iter().map(|group| &*group.name).collect();
        let groups = self.old.groups.iter().filter(|group| !kept.contains(&*group.name));
        let groups = groups.map(|it| format!("the group `{}` ({} points)", it.name, it.points));
        let reset = |(old, new): &&(&Test, &Test)| old.weight != 1.0 && new.weight == 1.0;
        let weights = (self.pairs.iter().filter(reset))
            .map(|(old, _)| format!("the weight {} of test `{}`", old.weight, old.name));
        let listed = |items: Vec<String>| (!items.is_empty()).then(|| items.join(", "));
        let ticks = named(self.changed(|old, new| old.sample && !new.sample));
        let targets = named(self.changed(|old, new| old.target.is_some() && new.target.is_none()));
        let has_tolerance = |spec: &Spec| spec.rule.abs_tol.or(spec.rule.rel_tol).is_some();
        let emptied = named(self.changed(|old, new| {
            old.answer.zip(new.answer).is_some_and(|(old, new)| old.size > 0 && new.size == 0)
        }));
        let dropped = [
            named(self.dropped.iter().copied()),
            listed(groups.collect()),
            listed(weights.collect()),
            (has_tolerance(self.old) && !has_tolerance(self.new)).then(|| "the tolerance".into()),
            ticks.map(|tests| format!("the sample tick of {tests}")),
            targets.map(|tests| format!("the target of {tests}")),
            (!self.old.part_marks.is_none() && self.new.part_marks.is_none())
                .then(|| "the part marks".into()),
            (self.old.goal.is_some() && self.new.goal.is_none()).then(|| "the scorer".into()),
        ];
        let public = named(self.changed(|old, new| !old.sample && new.sample));
        let public =
            public.map(|it| format!("This version shows users the secret answer of {it}."));
        let dropped = dropped.into_iter().flatten().map(|it| format!("This version drops {it}."));
        let emptied = emptied.map(|it| format!("This version has an empty answer for {it}."));
        dropped.chain(public).chain(emptied).collect()
    }

    /// A sentence for every other kind of change that bears on a mark.
    pub fn gains(&self) -> Vec<String> {
        let changes = [
            named(self.added.iter().copied()).map(|tests| format!("adds {tests}")),
            named(self.changed(NEW_INPUT)).map(|tests| format!("replaces the input of {tests}")),
            named(self.changed(NEW_ANSWER)).map(|tests| format!("changes the answer of {tests}")),
            self.has_new_rule().then(|| "changes the comparison rule".into()),
            self.has_new_checker().then(|| "changes the checker".into()),
            self.has_new_scoring().then(|| "changes how tests score".into()),
        ];
        changes.into_iter().flatten().map(|change| format!("This version {change}.")).collect()
    }
}
