//! Problems as users read them, and in `editing` as their owners change them. Their tests have a subject
//! of their own.

mod deleting;
mod editing;
mod export;
mod inputs;
mod list;
mod statement;

use std::sync::Arc;

use serde::Serialize;

pub use editing::{ProblemChanges, ProblemSettings, TestTally};
pub use list::{ProblemQuery, ProblemSummary};
pub use statement::{Prose, Statement, sample_text};

use self::statement::Statements;
use crate::app::{
    Allowance, AttemptView, Changes, Downloads, HeldInputs, LateWork, LiveCatalog, ProblemContext,
    Progress, Result, Results, RuleSchema, Settings, Teacher, path_segment,
};
use crate::domain::{
    Actor, Feedback, Goal, Objective, PartMarks, Rule, Scale, SetStatus, Spec, SubmissionId,
    TestGroup, Verdict,
};
use crate::locale::{LanguageTag, Text};
use crate::store::Store;

/// What outputs earn that are neither simply right nor simply wrong.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Marking {
    /// Null unless outputs have values, as is `scale`.
    #[schema(required)]
    pub objective: Option<Objective>,
    #[schema(required)]
    pub scale: Option<Scale>,
    /// Whether points have no maximum.
    pub unbounded: bool,
    pub part_marks: PartMarks,
}

impl Marking {
    pub(in crate::app) fn of(spec: &Spec) -> Self {
        let (objective, scale) = (spec.goal.map(|goal| goal.objective), spec.scale());
        Self { objective, scale, unbounded: scale == Some(Scale::Raw), part_marks: spec.part_marks }
    }

    pub fn goal(&self) -> Option<Goal> {
        Some(Goal { objective: self.objective?, scale: self.scale? })
    }
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Problem)]
pub struct ProblemView {
    pub slug: String,
    pub title: String,
    /// Those in which its statement can be read. The first is the main one.
    pub languages: Vec<LanguageTag>,
    /// The version of the live test set.
    pub test_set: u32,
    pub tests: Vec<ProblemTest>,
    pub progress: Progress,
    /// Full marks, or 0 where there is no maximum.
    pub total: f64,
    #[serde(flatten)]
    pub marking: Marking,
    /// Whether the editorial is open to those who have not solved it too.
    pub editorial_open: bool,
    pub groups: Vec<TestGroup>,
    /// Null where a checker judges instead.
    #[schema(value_type = Option<RuleSchema>)]
    pub rule: Option<Rule>,
    pub feedback: Feedback,
    /// The timer of an attempt, where attempts are handed out.
    pub attempt_seconds: Option<u32>,
    /// The viewer's live attempt.
    pub attempt: Option<AttemptView>,
    /// Whether only attempts score.
    pub attempts_only: bool,
    /// Whether a try needs the user's source file.
    pub require_source: bool,
    /// Why the viewer cannot submit here, if that is so.
    #[schema(value_type = Option<String>)]
    pub locked: Option<Text>,
    /// Only in a contest.
    pub tries: Option<Allowance>,
    /// The percent of full marks that work loses if it arrives now.
    pub late_loss: f64,
    #[serde(skip)]
    pub is_own: bool,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct ProblemTest {
    pub name: String,
    pub sample: bool,
    #[schema(required)]
    pub group: Option<String>,
    pub input_url: String,
    pub input_sha256: String,
    pub input_size: u64,
    /// Only for samples.
    pub answer_url: Option<String>,
    /// Where this test has a rule of its own.
    #[schema(value_type = Option<RuleSchema>)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    /// The viewer's best result.
    pub best: Verdict,
    /// The viewer's best value.
    #[schema(required)]
    pub best_value: Option<f64>,
    /// The submission that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_submission: Option<SubmissionId>,
    /// The value that earns full marks, under the scale `target`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    /// The value of the reference output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<f64>,
    /// The result that gives the viewer their marks, and its value.
    #[serde(skip)]
    pub counted: Verdict,
    #[serde(skip)]
    pub counted_value: Option<f64>,
    /// Whether its input has been replaced since the viewer downloaded it.
    pub replaced: bool,
    /// Whether the viewer has sent an output whose result is withheld.
    pub withheld: bool,
}

pub struct Problems {
    pub(super) settings: Arc<Settings>,
    pub(super) store: Arc<Store>,
    pub(super) catalog: Arc<LiveCatalog>,
    pub(super) changes: Arc<Changes>,
    pub(super) results: Arc<Results>,
    pub(super) downloads: Arc<Downloads>,
    pub(super) statements: Statements,
}

impl Problems {
    /// A problem that has never been published, with its newest ready set. None if it has none.
    pub async fn unpublished(&self, by: &Teacher, slug: &str) -> Result<Option<ProblemContext>> {
        let problem = self.catalog.own_problem(by.actor(), slug)?;
        let sets = self.store.test_sets(problem.id).await?;
        let Some(newest) = sets.iter().find(|set| set.status == SetStatus::Ready) else {
            return Ok(None);
        };
        Ok(Some(ProblemContext {
            problem,
            contest: None,
            set: self.catalog.sets.get(newest.id).await?,
        }))
    }

    pub async fn get(&self, context: &ProblemContext, viewer: Actor<'_>) -> Result<ProblemView> {
        let ProblemContext { problem, contest, set } = context;
        let tally = match viewer.user() {
            Some(user) => Some(self.results.tally(context, user).await?),
            None => None,
        };
        let policy = self.catalog.policy(viewer);
        let tries = tally.as_ref().and_then(|tally| Allowance::of(tally, context, policy.now));
        let (mut progress, mut held) = (Progress::default(), HeldInputs::default());
        if let Some((user, tally)) = viewer.user().zip(tally) {
            progress = self.results.progress_from(tally, context, user).await?;
            held = self.downloads.held(context, user).await?;
        }
        let url = |kind: &str, name: &str| {
            let (path, name) = (context.path(), path_segment(name));
            match (problem.live_set_id, kind) {
                (Some(_), _) => format!("/api/v1{path}/{kind}/{name}"),
                (None, "inputs") => {
                    format!("/api/v1{path}/test-sets/{}/files/{name}.in", set.version)
                }
                (None, _) => format!("/api/v1{path}/test-sets/{}/files/{name}.ans", set.version),
            }
        };
        let tests = set.spec.tests.iter().enumerate().map(|(position, test)| ProblemTest {
            name: test.name.clone(),
            sample: test.sample,
            group: test.group.clone(),
            input_url: url("inputs", &test.name),
            input_sha256: test.input.hash.to_string(),
            input_size: test.input.size,
            answer_url: test.sample.then(|| url("answers", &test.name)),
            rule: test.rule,
            withheld: progress.is_withheld(position),
            best: progress.best(position).map_or(Verdict::Missing, |(verdict, _)| verdict),
            counted: progress
                .counted()
                .best(position)
                .map_or(Verdict::Missing, |(verdict, _)| verdict),
            counted_value: progress.counted().value(position),
            best_value: progress.value(position),
            best_submission: progress.value(position).and(progress.best(position)).map(|it| it.1),
            target: test.target_in_force().filter(|_| set.spec.scale() == Some(Scale::Target)),
            baseline: test.baseline,
            replaced: held.is_out_of_date(test),
        });
        let refusal = viewer.user().and_then(|_| context.check_may_take_part(&policy).err());
        Ok(ProblemView {
            slug: problem.slug.clone(),
            title: problem.title.clone(),
            languages: self.store.texts(problem.id).await?.languages(&self.settings.language),
            test_set: set.version,
            tests: tests.collect(),
            total: set.scheme.total(),
            marking: Marking::of(&set.spec),
            editorial_open: problem.editorial_open,
            groups: set.spec.groups.clone(),
            rule: set.spec.programs.checker.is_none().then_some(set.spec.rule),
            feedback: contest.as_ref().map_or(problem.feedback, |it| it.feedback_on(problem)),
            attempt_seconds: context.attempt_seconds(),
            attempt: match viewer.user().filter(|_| context.attempt_seconds().is_some()) {
                Some(user) => self.results.live_attempt(context, user).await?,
                None => None,
            },
            attempts_only: context.only_attempts_score(),
            require_source: contest.as_ref().is_some_and(|it| it.rules.require_source),
            locked: refusal.and_then(|error| error.causes().pop()),
            tries,
            late_loss: contest
                .as_ref()
                .and_then(|it| LateWork::of(it, &policy))
                .map_or(0.0, |it| it.loss),
            is_own: viewer.owns_problem(problem),
            progress,
        })
    }
}
