//! Problems as users read them.

use std::collections::HashMap;

use parking_lot::Mutex;
use serde::Serialize;

use super::revise::RuleSchema;
use super::{Allowance, App, AttemptView, Error, Progress, Result, Venue, blocking};
use crate::domain::{
    Feedback, FileRef, Group, Hash, Problem, ProblemId, Rule, Time, User, Verdict,
};
use crate::statement;

/// How much of a sample is shown in the statement.
const SAMPLE_BYTES: u64 = 4 << 10;

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct ProblemSummary {
    pub slug: String,
    pub title: String,
    /// Full marks.
    pub total: f64,
    pub progress: Progress,
    /// Whether a contest keeps the viewer from submitting here.
    pub locked: bool,
    /// Whether only contests show it to users.
    pub hidden: bool,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
#[schema(as = Problem)]
pub struct ProblemView {
    pub slug: String,
    pub title: String,
    /// The version of the live test set.
    pub test_set: u32,
    pub tests: Vec<ProblemTest>,
    pub progress: Progress,
    /// Full marks.
    pub total: f64,
    pub groups: Vec<Group>,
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
    pub locked: Option<String>,
    /// Only in a contest.
    pub tries: Option<Allowance>,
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
    /// Whether the viewer has sent an output whose result is withheld.
    pub withheld: bool,
}

/// A problem's text, ready for a page.
pub struct Statement {
    pub html: String,
    pub credit: String,
    pub samples: Vec<Sample>,
    pub attachments: Vec<String>,
    pub has_editorial: bool,
}

/// Each problem's statement as HTML, with the hash of the Markdown that it came from.
#[derive(Default)]
pub(super) struct Statements(Mutex<HashMap<ProblemId, (Hash, String)>>);

pub struct Sample {
    pub name: String,
    pub input: String,
    pub answer: String,
    /// Whether either is too long to be shown whole.
    pub cut: bool,
}

impl App {
    /// Every problem that the viewer may see, in practice or in one contest.
    pub(super) async fn venues(
        &self,
        viewer: Option<&User>,
        contest: Option<&str>,
    ) -> Result<Vec<Venue>> {
        let slugs = match contest {
            Some(slug) => self.visible_contest(viewer, slug)?.rules.problems.clone(),
            None => self.catalog().problems.iter().map(|problem| problem.slug.clone()).collect(),
        };
        let mut venues = Vec::new();
        for slug in slugs {
            match self.venue(viewer, contest, &slug).await {
                Err(Error::NotFound(_)) => {}
                venue => venues.push(venue?),
            }
        }
        Ok(venues)
    }

    /// Slugs and titles.
    pub fn problem_titles(&self, viewer: &User) -> Vec<(String, String)> {
        let catalog = self.catalog();
        let shown = catalog
            .problems
            .iter()
            .filter(|problem| catalog.shows(problem, Some(viewer), Time::now()));
        shown.map(|problem| (problem.slug.clone(), problem.title.clone())).collect()
    }

    pub async fn problems(
        &self,
        viewer: Option<&User>,
        contest: Option<&str>,
    ) -> Result<Vec<ProblemSummary>> {
        let catalog = self.catalog();
        let bests = match viewer {
            Some(user) => self.store.bests(user.id, None).await?,
            None => Vec::new(),
        };
        let summary = |venue: Venue| ProblemSummary {
            slug: venue.problem.slug.clone(),
            title: venue.problem.title.clone(),
            total: venue.set.sheet.total(),
            progress: Progress::at(&catalog, &venue, viewer, &bests),
            locked: viewer
                .is_some_and(|user| self.check_unlocked(&venue, user, Time::now()).is_err()),
            hidden: venue.problem.hidden,
        };
        Ok(self.venues(viewer, contest).await?.into_iter().map(summary).collect())
    }

    pub async fn problem(&self, venue: &Venue, viewer: Option<&User>) -> Result<ProblemView> {
        let Venue { problem, contest, set } = venue;
        let progress = self.progress(venue, viewer).await?;
        let url = |kind: &str, name: &str| {
            format!("/api/v1{}/{kind}/{}", venue.path(), super::path_segment(name))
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
        });
        let refusal =
            viewer.and_then(|user| self.check_may_take_part(venue, user, Time::now()).err());
        Ok(ProblemView {
            slug: problem.slug.clone(),
            title: problem.title.clone(),
            test_set: set.version,
            tests: tests.collect(),
            total: set.sheet.total(),
            groups: set.spec.groups.clone(),
            rule: set.spec.programs.checker.is_none().then_some(set.spec.rule),
            feedback: contest.as_ref().map_or(problem.feedback, |it| it.rules.feedback),
            attempt_seconds: venue.attempt_seconds(),
            attempt: match viewer.filter(|_| venue.attempt_seconds().is_some()) {
                Some(user) => self.live_attempt(venue, user).await?,
                None => None,
            },
            attempts_only: venue.only_attempts_score(),
            require_source: contest.as_ref().is_some_and(|it| it.rules.require_source),
            locked: refusal.map(|error| error.to_string()),
            tries: match viewer {
                Some(user) => self.allowance(venue, user).await?,
                None => None,
            },
            progress,
        })
    }

    pub async fn statement(&self, venue: &Venue) -> Result<Statement> {
        let texts = self.store.texts(venue.problem.id).await?;
        let mut samples = Vec::new();
        for test in venue.set.spec.tests.iter().filter(|test| test.sample).take(20) {
            let Some(answer) = test.answer else { continue };
            samples.push(Sample {
                name: test.name.clone(),
                input: self.sample_text(test.input).await?,
                answer: self.sample_text(answer).await?,
                cut: test.input.size.max(answer.size) > SAMPLE_BYTES,
            });
        }
        Ok(Statement {
            html: self.render_statement(&venue.problem, &texts.statement).await?,
            samples,
            attachments: texts
                .attachments
                .keys()
                .filter(|it| !texts.only_editorial_uses(it))
                .cloned()
                .collect(),
            has_editorial: !texts.editorial.trim().is_empty(),
            credit: texts.credit,
        })
    }

    pub(super) async fn sample_text(&self, file: FileRef) -> Result<String> {
        let head = self.store.files.load_often(file).await?.head(SAMPLE_BYTES)?;
        Ok(String::from_utf8_lossy(&head).into_owned())
    }

    /// Markdown as safe HTML, with the problem's attachments for its images.
    pub async fn render(slug: &str, markdown: &str) -> Result<String> {
        let (markdown, files_url) = (markdown.to_owned(), format!("/problems/{slug}/files/"));
        blocking(move || Ok(statement::render(&markdown, &files_url))).await
    }

    /// Rendering takes milliseconds, and a whole room opens a problem at once.
    async fn render_statement(&self, problem: &Problem, markdown: &str) -> Result<String> {
        let source = Hash::of(markdown);
        if let Some((_, html)) =
            self.statements.0.lock().get(&problem.id).filter(|it| it.0 == source)
        {
            return Ok(html.clone());
        }
        let html = Self::render(&problem.slug, markdown).await?;
        self.statements.0.lock().insert(problem.id, (source, html.clone()));
        Ok(html)
    }

    /// An editorial opens once the user has solved the problem, unless a contest locks it.
    pub(super) async fn open_editorial(&self, user: &User, slug: &str) -> Result<Venue> {
        let venue = self.venue(Some(user), None, slug).await?;
        self.check_unlocked(&venue, user, Time::now())?;
        if !user.admin && !self.progress(&venue, Some(user)).await?.solved {
            return Err(Error::Forbidden(
                "The editorial opens once you have solved the problem.".into(),
            ));
        }
        Ok(venue)
    }

    /// As HTML.
    pub async fn editorial(&self, user: &User, slug: &str) -> Result<String> {
        let venue = self.open_editorial(user, slug).await?;
        match self.store.texts(venue.problem.id).await?.editorial.trim() {
            "" => Err(Error::not_found("editorial for this problem")),
            editorial => Self::render(slug, editorial).await,
        }
    }
}
