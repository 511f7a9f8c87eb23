//! A problem's versions. `import` makes one from an upload, `plan` says what publishing it does,
//! `impact` previews that plan, and `publish` carries it out. This file reads them.

mod builtins;
mod carry_over;
mod goal;
mod headers;
mod impact;
mod import;
mod merge;
mod plan;
mod programs;
mod publish;
mod rehearsal;
mod revise;
mod several;
mod totals;

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

pub use impact::{Impact, Previews};
pub use import::{SetUpload, Target};
pub use merge::TestsMode;
pub use publish::PublishOptions;
pub use revise::{RuleSchema, SetChanges, TestChanges};
pub use several::{Batch, BatchProblem, Created};

use crate::app::{
    Changes, Download, Errands, Error, LiveCatalog, Marking, Queue, Result, Settings, Teacher,
    Uploads, test_named,
};
use crate::domain::{
    Limits, Note, NoteKind, Problem, ProgramRole, Rule, SetStatus, Test, TestGroup, TestSet,
    TestSetId, Time, Usage,
};
use crate::judging::{Lanes, Preparer, ReadySet, ReadySets};
use crate::locale::text;
use crate::store::{SetSummary, Store};

pub struct TestSets {
    pub(super) settings: Arc<Settings>,
    pub(super) store: Arc<Store>,
    pub(super) sets: Arc<ReadySets>,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) changes: Arc<Changes>,
    pub(super) queue: Arc<Queue>,
    pub(super) uploads: Arc<Uploads>,
    pub(super) lanes: Arc<Lanes>,
    pub(super) errands: Arc<Errands>,
    pub(super) preparer: Arc<Preparer>,
    pub(super) previews: Arc<Previews>,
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
    #[serde(flatten)]
    pub marking: Marking,
    pub groups: Vec<TestGroup>,
    pub programs: Vec<ProgramName>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct SetTest {
    pub name: String,
    pub sample: bool,
    #[schema(required)]
    pub group: Option<String>,
    pub weight: f64,
    /// As it was stated.
    pub target: Option<f64>,
    /// The value of its answer, or else of a solver's output.
    pub baseline: Option<f64>,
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

impl TestSets {
    async fn ready_set_numbered(&self, problem: &Problem, version: u32) -> Result<Arc<ReadySet>> {
        match self.set_numbered(problem, version).await? {
            SetSummary { id, status: SetStatus::Ready, .. } => Ok(self.sets.get(id).await?),
            SetSummary { status, .. } => Err(Error::Conflict(
                format!("Test set {version} is not ready: its status is {status}.").into(),
            )),
        }
    }

    /// `file` is `NAME.in` or `NAME.ans`.
    pub async fn test_file(
        &self,
        by: &Teacher,
        slug: &str,
        version: u32,
        file: &str,
    ) -> Result<Download> {
        let set = self.set_numbered(&*self.catalog.own_problem(by.actor(), slug)?, version).await?;
        let tests = self.store.test_set(set.id).await?.spec.tests;
        let found = match file.rsplit_once('.') {
            Some((name, "in")) => Some(test_named(&tests, name)?.input),
            Some((name, "ans")) => test_named(&tests, name)?.answer,
            _ => None,
        };
        Download::load(
            &self.store,
            file.into(),
            found.ok_or_else(|| Error::NotFound(text!("not-found-file")))?,
        )
        .await
    }

    async fn set_numbered(&self, problem: &Problem, version: u32) -> Result<SetSummary> {
        let found =
            self.store.test_sets(problem.id).await?.into_iter().find(|s| s.version == version);
        found.ok_or_else(|| Error::not_found(format!("test set {version} of {}", problem.slug)))
    }

    /// Newest first.
    pub async fn versions(&self, by: &Teacher, slug: &str) -> Result<Vec<SetVersion>> {
        let problem = self.catalog.own_problem(by.actor(), slug)?;
        let describe = |SetSummary { id, version, status, reason, created_at, .. }| SetVersion {
            version,
            status,
            live: problem.live_set_id == Some(id),
            reason,
            created_at,
        };
        Ok(self.store.test_sets(problem.id).await?.into_iter().map(describe).collect())
    }

    /// Waits for up to `timeout` while the set is being prepared.
    pub async fn get(
        &self,
        by: &Teacher,
        slug: &str,
        version: u32,
        timeout: Duration,
    ) -> Result<TestSetView> {
        let (problem, started) = (self.catalog.own_problem(by.actor(), slug)?, Instant::now());
        let id = loop {
            let made = self.queue.made.notified();
            let set = self.set_numbered(&problem, version).await?;
            let left = timeout.saturating_sub(started.elapsed());
            if set.status != SetStatus::Preparing || self.queue.within(left, made).await.is_none() {
                break set.id;
            }
        };
        self.describe(id).await
    }

    pub async fn describe(&self, id: TestSetId) -> Result<TestSetView> {
        let TestSet {
            problem_id, version, status, reason, created_at, errors, report, spec, ..
        } = self.store.test_set(id).await?;
        // A change that is committed but not yet in the catalog may have made this set live.
        self.changes.settled().await?;
        let problem = self.catalog.current().problem(problem_id).cloned();
        let problem = problem.ok_or_else(|| Error::NotFound(text!("not-found-problem")))?;
        let needs_a_look = |note: &&Note| note.kind != NoteKind::Recognised;
        let describe = |test: &Test| SetTest {
            name: test.name.clone(),
            sample: test.sample,
            group: test.group.clone(),
            weight: test.weight,
            target: test.target,
            baseline: test.baseline,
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
                SetStatus::Preparing => self.preparer.tests_done(id).await?,
                SetStatus::Ready | SetStatus::Failed => spec.tests.len(),
            },
            report,
            reason,
            created_at,
            programs: programs
                .map(|(role, it)| ProgramName { role, name: it.name.clone() })
                .collect(),
            marking: Marking::of(&spec),
            rule: spec.rule,
            limits: spec.limits,
            groups: spec.groups,
        })
    }
}
