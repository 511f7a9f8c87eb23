//! Outputs belong to inputs, and not to names or positions. This follows a test from one set
//! into another.

use std::collections::{BTreeMap, HashMap};

use crate::domain::{Hash, Output, Spec, Submission, Test};

/// A set's tests, by name and by input.
#[derive(Debug)]
pub struct TestIndex {
    keys: Vec<TestKey>,
    by_name: HashMap<String, usize>,
    by_input: HashMap<Hash, Vec<usize>>,
    checker: Option<Hash>,
}

#[derive(Debug)]
struct TestKey {
    name: String,
    sample: bool,
    input: Hash,
    /// Of the answer, and the rule or checker. Two tests that also share their input are *alike*:
    /// every output is as right for one as for the other.
    demand: Hash,
}

impl TestIndex {
    pub fn new(spec: &Spec) -> Self {
        let checker = spec.programs.checker.as_ref();
        let checker = checker.map(|it| Hash::of(serde_json::json!(it).to_string()));
        let key = |test: &Test| {
            let judge = match checker {
                Some(checker) if spec.has_scorer() => {
                    serde_json::json!([checker, test.checker_args])
                }
                Some(checker) => serde_json::json!([test.answer, checker, test.checker_args]),
                None => serde_json::json!([test.answer, spec.rule_of(test), spec.part_marks]),
            };
            let (name, demand) = (test.name.clone(), Hash::of(judge.to_string()));
            TestKey { name, sample: test.sample, input: test.input.hash, demand }
        };
        let keys: Vec<TestKey> = spec.tests.iter().map(key).collect();
        let (mut by_name, mut by_input) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (position, key) in keys.iter().enumerate() {
            by_name.insert(key.name.clone(), position);
            by_input.entry(key.input).or_default().push(position);
        }
        Self { keys, by_name, by_input, checker }
    }

    /// Of the set's checker: its source, its protocol and its dialect.
    pub fn checker(&self) -> Option<Hash> {
        self.checker
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn is_secret(&self, test: usize) -> bool {
        self.keys.get(test).is_some_and(|key| !key.sample)
    }

    /// The positions of the tests that have this input.
    pub fn tests_with(&self, input: Hash) -> &[usize] {
        self.by_input.get(&input).map_or(&[], Vec::as_slice)
    }

    pub fn is_alike(&self, test: usize, other: &Self, theirs: usize) -> bool {
        let (own, theirs) = (&self.keys[test], &other.keys[theirs]);
        (own.input, own.demand) == (theirs.input, theirs.demand)
    }

    /// Whether the input of `test` alone tells which test is meant.
    fn is_unambiguous(&self, test: usize) -> bool {
        self.tests_with(self.keys[test].input).iter().all(|it| self.is_alike(*it, self, test))
    }

    /// What a test of `old` has become here. Among the tests with its input, that is the one of
    /// its name, or else one that is alike, or else any where no two with that input differ.
    pub fn successor(&self, old: &Self, test: usize) -> Option<usize> {
        let was = old.keys.get(test)?;
        let mut equal = self.tests_with(was.input).iter().copied();
        (self.position(&was.name).filter(|it| self.keys[*it].input == was.input))
            .or_else(|| equal.clone().find(|it| self.is_alike(*it, old, test)))
            .or_else(|| {
                equal.next().filter(|it| old.is_unambiguous(test) && self.is_unambiguous(*it))
            })
    }

    /// Whether a secret test here has an input that `old` did not have.
    pub fn has_new_inputs_since(&self, old: &Self) -> bool {
        self.keys.iter().any(|key| !key.sample && old.tests_with(key.input).is_empty())
    }

    /// Hands things that belong to tests of `old` to the tests here, in order. Each goes to its
    /// test's successor, and to the tests that are alike and get nothing of their own.
    pub(super) fn fill<T: Copy>(
        &self,
        old: &Self,
        things: impl Iterator<Item = (usize, T)>,
    ) -> Vec<(usize, T)> {
        let heirs = things.filter_map(|(was, thing)| {
            let heir = self.successor(old, was)?;
            let rank = (self.keys[heir].name != old.keys[was].name, old.keys[was].sample);
            Some((rank, heir, thing))
        });
        let mut heirs: Vec<_> = heirs.collect();
        heirs.sort_by_key(|(rank, ..)| *rank);
        let mut filled = BTreeMap::new();
        for (_, heir, thing) in &heirs {
            filled.entry(*heir).or_insert(*thing);
        }
        let mut spread = std::collections::HashSet::new();
        for (_, heir, thing) in &heirs {
            let TestKey { input, demand, .. } = self.keys[*heir];
            let equal = self.tests_with(input);
            if equal.len() > 1 && spread.insert((input, demand)) {
                for twin in equal.iter().filter(|it| self.is_alike(**it, self, *heir)) {
                    filled.entry(*twin).or_insert(*thing);
                }
            }
        }
        filled.into_iter().collect()
    }

    /// Each test here that a submission has an output for. `given` is the set that it was sent for.
    pub fn outputs_of<'a>(
        &self,
        submission: &'a Submission,
        given: &Self,
    ) -> Vec<(usize, &'a Output)> {
        let sent = submission.outputs.iter().filter_map(|it| Some((given.position(&it.test)?, it)));
        let mut filled = self.fill(given, sent);
        // Samples alone never cost a try, even where a secret test repeats one.
        if !submission.has_secret_output() {
            filled.retain(|(test, _)| !self.is_secret(*test));
        }
        filled
    }
}
