//! A problem's statement, editorial and attachments, and who may have which.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;

use super::Problems;
use crate::app::{Download, Error, LiveCatalog, ProblemContext, Result, blocking};
use crate::domain::{Actor, FileRef, ProblemId, Texts, User};
use crate::statement;
use crate::store::Store;

/// How much of a sample is shown in the statement.
const SAMPLE_BYTES: u64 = 4 << 10;

/// A problem's text, ready for a page.
pub struct Statement {
    pub html: String,
    pub credit: String,
    pub samples: Vec<Sample>,
    pub attachments: Vec<String>,
    pub has_editorial: bool,
}

pub struct Sample {
    pub name: String,
    pub input: String,
    pub answer: String,
    /// Whether either is too long to be shown whole.
    pub cut: bool,
}

/// By the problem's address. Rendering takes milliseconds, and a whole room opens a problem at once.
#[derive(Default)]
pub struct Statements(Mutex<HashMap<String, Arc<Rendered>>>);

struct Rendered {
    from: Texts,
    html: String,
    /// The attachments that only the editorial shows or links to.
    secret: BTreeSet<String>,
}

pub async fn sample_text(store: &Store, file: FileRef) -> Result<String> {
    let head = store.files.load_often(file).await?.head(SAMPLE_BYTES)?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}

impl Problems {
    pub async fn statement(&self, context: &ProblemContext) -> Result<Statement> {
        let mut samples = Vec::new();
        for test in context.set.spec.tests.iter().filter(|test| test.sample).take(20) {
            let Some(answer) = test.answer else { continue };
            samples.push(Sample {
                name: test.name.clone(),
                input: sample_text(&self.store, test.input).await?,
                answer: sample_text(&self.store, answer).await?,
                cut: test.input.size.max(answer.size) > SAMPLE_BYTES,
            });
        }
        let rendered = self.rendered(context.problem.id, context.path()).await?;
        let Rendered { from: texts, html, secret } = &*rendered;
        let public = texts.attachments.keys().filter(|name| !secret.contains(*name));
        Ok(Statement {
            html: html.clone(),
            samples,
            attachments: public.cloned().collect(),
            has_editorial: !texts.editorial.trim().is_empty(),
            credit: texts.credit.clone(),
        })
    }

    /// Markdown as safe HTML, with the problem's attachments for its images.
    pub async fn render(slug: &str, markdown: &str) -> Result<String> {
        let (markdown, files_url) = (markdown.to_owned(), format!("/problems/{slug}/files/"));
        blocking(move || Ok(statement::render(&markdown, &files_url))).await
    }

    async fn rendered(&self, problem: ProblemId, path: String) -> Result<Arc<Rendered>> {
        let from = self.store.texts(problem).await?;
        if let Some(known) = self.statements.0.lock().get(&path).filter(|it| it.from == from) {
            return Ok(known.clone());
        }
        let files_url = format!("{path}/files/");
        let render = move || {
            let names = from.attachments.keys().map(String::as_str);
            let secret = statement::used_only_by(&from.editorial, &from.statement, names);
            Ok(Rendered { html: statement::render(&from.statement, &files_url), secret, from })
        };
        let rendered = Arc::new(blocking(render).await?);
        self.statements.0.lock().insert(path, rendered.clone());
        Ok(rendered)
    }

    /// It can be had wherever the statement can, or where the editorial can if only that uses it.
    pub async fn attachment(
        &self,
        viewer: Actor<'_>,
        (contest, slug): (Option<&str>, &str),
        name: &str,
    ) -> Result<Download> {
        // It needs no test set: an admin's preview shows the images before any is live.
        let (problem, _) = LiveCatalog::find(&self.catalog.policy(viewer), contest, slug)?;
        let rendered = self.rendered(problem.id, ProblemContext::path_of(contest, slug)).await?;
        let may_have = !rendered.secret.contains(name)
            || viewer.owns_problem(&problem)
            || self.open_editorial(viewer, slug).await.is_ok();
        let file = rendered.from.attachments.get(name).copied().filter(|_| may_have);
        Download::load(&self.store, name.into(), file.ok_or_else(|| Error::not_found("such file"))?)
            .await
            .map(Download::shared)
    }

    /// An editorial opens once the user has solved the problem or staff say so, unless a contest
    /// locks it.
    async fn open_editorial(&self, viewer: Actor<'_>, slug: &str) -> Result<ProblemContext> {
        let context = self.catalog.context(viewer, None, slug).await?;
        context.check_unlocked(&self.catalog.policy(viewer))?;
        let is_open = viewer.owns_problem(&context.problem)
            || context.problem.editorial_open && viewer.user().is_some();
        if !is_open && !self.results.progress(&context, viewer).await?.solved {
            let when = match context.set.spec.is_open_ended() {
                true => "when an admin says so",
                false => "once you have solved the problem",
            };
            return Err(Error::Forbidden(format!("The editorial opens {when}.")));
        }
        Ok(context)
    }

    /// As HTML.
    pub async fn editorial(&self, user: &User, slug: &str) -> Result<String> {
        let context = self.open_editorial(user.actor(), slug).await?;
        match self.store.texts(context.problem.id).await?.editorial.trim() {
            "" => Err(Error::not_found("editorial for this problem")),
            editorial => Self::render(slug, editorial).await,
        }
    }
}
