//! Reading test sets.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde::Serialize;

use super::revise::RuleSchema;
use super::{Admin, App, Error, ProgramRole, Result};
use crate::domain::{
    ContestId, FileRef, Group, Hash, Limits, Note, NoteKind, Problem, ProblemId, Rule, SetStatus,
    Test, TestSet, TestSetId, Time, Usage,
};
use crate::package::{Matcher, Target};
use crate::scoring::Sheet;
use crate::store::SetSummary;

/// A ready test set, with the indexes that judging needs.
pub struct ReadySet {
    set: TestSet,
    pub sheet: Sheet,
    pub matcher: Matcher,
    /// That of the first sample, on which hints draw.
    pub(super) sample_answer: Option<FileRef>,
    by_input: HashMap<Hash, Vec<usize>>,
}

impl Deref for ReadySet {
    type Target = TestSet;

    fn deref(&self) -> &TestSet {
        &self.set
    }
}

pub(super) fn matcher_for(tests: &[Test]) -> Matcher {
    Matcher::new(tests.iter().map(|t| Target {
        name: &t.name,
        sample: t.sample,
        input: t.input.hash,
    }))
}

impl ReadySet {
    fn new(set: TestSet) -> Self {
        let mut by_input: HashMap<Hash, Vec<usize>> = HashMap::new();
        for (position, test) in set.spec.tests.iter().enumerate() {
            by_input.entry(test.input.hash).or_default().push(position);
        }
        let (sheet, matcher) = (Sheet::new(&set.spec), matcher_for(&set.spec.tests));
        let sample_answer = set.spec.tests.iter().find(|it| it.sample).and_then(|it| it.answer);
        Self { sheet, matcher, sample_answer, by_input, set }
    }

    /// The positions of the tests that have this input.
    pub fn tests_with(&self, input: Hash) -> &[usize] {
        self.by_input.get(&input).map_or(&[], Vec::as_slice)
    }
}

/// Ready sets never change, so they need no invalidation.
#[derive(Default)]
pub(super) struct SetCache(Mutex<HashMap<TestSetId, Arc<ReadySet>>>);

impl SetCache {
    pub(super) fn clear(&self) {
        self.0.lock().clear();
    }
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = TestSet)]
pub struct TestSetView {
    pub problem: String,
    pub version: u32,
    pub status: SetStatus,
    pub live: bool,
    pub errors: Vec<String>,
    /// The lines of `report` that call for a look.
    pub warnings: Vec<String>,
    pub tests: Vec<SetTest>,
    /// How many of the tests have been prepared.
    pub prepared: usize,
    /// What was recognised, converted, approximated and ignored.
    pub report: Vec<Note>,
    pub reason: String,
    pub created_at: Time,
    #[schema(value_type = RuleSchema)]
    pub rule: Rule,
    pub limits: Limits,
    pub groups: Vec<Group>,
    pub programs: Vec<ProgramName>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct SetTest {
    pub name: String,
    pub sample: bool,
    #[schema(required)]
    pub group: Option<String>,
    pub weight: f64,
    pub input_size: u64,
    pub answer_size: Option<u64>,
    /// What the reference solver took.
    pub usage: Option<Usage>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct ProgramName {
    pub role: ProgramRole,
    pub name: String,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct SetVersion {
    pub version: u32,
    pub status: SetStatus,
    pub live: bool,
    pub reason: String,
    pub created_at: Time,
}

impl App {
    pub async fn ready_set(&self, id: TestSetId) -> Result<Arc<ReadySet>> {
        if let Some(set) = self.sets.0.lock().get(&id) {
            return Ok(set.clone());
        }
        let set = self.store.test_set(id).await?;
        if set.status != SetStatus::Ready {
            let text =
                format!("Test set {} is not ready: its status is {}.", set.version, set.status);
            return Err(Error::Conflict(text));
        }
        let set = Arc::new(ReadySet::new(set));
        self.sets.0.lock().insert(id, set.clone());
        Ok(set)
    }

    /// The set that judges a problem in practice, or in a contest.
    pub async fn set_for(
        &self,
        problem: ProblemId,
        contest: Option<ContestId>,
    ) -> Result<Arc<ReadySet>> {
        let id = self.catalog().set_for(problem, contest);
        self.ready_set(
            id.ok_or_else(|| Error::not_found("published test set for this problem yet"))?,
        )
        .await
    }

    pub async fn live_set(&self, problem: &Problem) -> Result<Arc<ReadySet>> {
        self.set_for(problem.id, None).await
    }

    /// Any problem, for those who may see them all.
    pub(super) fn any_problem(&self, slug: &str) -> Result<Arc<Problem>> {
        self.catalog().problem_named(slug).cloned().ok_or_else(|| Error::not_found("such problem"))
    }

    pub(super) async fn set_numbered(&self, problem: &Problem, version: u32) -> Result<SetSummary> {
        let found =
            self.store.test_sets(problem.id).await?.into_iter().find(|s| s.version == version);
        found.ok_or_else(|| Error::not_found(format!("test set {version} of {}", problem.slug)))
    }

    /// Newest first.
    pub async fn set_versions(&self, _: &Admin, slug: &str) -> Result<Vec<SetVersion>> {
        let problem = self.any_problem(slug)?;
        let describe = |SetSummary { id, version, status, reason, created_at, .. }| SetVersion {
            version,
            status,
            live: problem.live_set_id == Some(id),
            reason,
            created_at,
        };
        Ok(self.store.test_sets(problem.id).await?.into_iter().map(describe).collect())
    }

    /// Waits for up to `patience` while the set is being prepared.
    pub async fn test_set(
        &self,
        _: &Admin,
        slug: &str,
        version: u32,
        patience: Duration,
    ) -> Result<TestSetView> {
        let (problem, started) = (self.any_problem(slug)?, Instant::now());
        let id = loop {
            let made = self.queue.made.notified();
            let set = self.set_numbered(&problem, version).await?;
            let left = patience.saturating_sub(started.elapsed());
            if set.status != SetStatus::Preparing || self.queue.within(left, made).await.is_none() {
                break set.id;
            }
        };
        self.describe_set(id).await
    }

    pub async fn describe_set(&self, id: TestSetId) -> Result<TestSetView> {
        let TestSet {
            problem_id, version, status, reason, created_at, errors, report, spec, ..
        } = self.store.test_set(id).await?;
        // A change that is committed but not yet in the catalog may have made this set live.
        drop(self.changing.lock().await);
        let problem = self.catalog().problem(problem_id).cloned();
        let problem = problem.ok_or_else(|| Error::not_found("such problem"))?;
        let needs_a_look = |note: &&Note| note.kind != NoteKind::Recognised;
        let describe = |test: &Test| SetTest {
            name: test.name.clone(),
            sample: test.sample,
            group: test.group.clone(),
            weight: test.weight,
            input_size: test.input.size,
            answer_size: test.answer.map(|answer| answer.size),
            usage: test.usage,
        };
        let programs = ProgramRole::sources(&spec.programs);
        Ok(TestSetView {
            live: problem.live_set_id == Some(id),
            problem: problem.slug.clone(),
            version,
            status,
            errors,
            warnings: report.iter().filter(needs_a_look).map(|note| note.text.clone()).collect(),
            tests: spec.tests.iter().map(describe).collect(),
            prepared: match status {
                SetStatus::Preparing => {
                    self.queue.prepared_tests.lock().get(&id).copied().unwrap_or(0)
                }
                SetStatus::Ready | SetStatus::Failed => spec.tests.len(),
            },
            report,
            reason,
            created_at,
            programs: programs
                .map(|(role, it)| ProgramName { role, name: it.name.clone() })
                .collect(),
            rule: spec.rule,
            limits: spec.limits,
            groups: spec.groups,
        })
    }
}
