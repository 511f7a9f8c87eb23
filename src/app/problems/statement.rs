//! A problem's statement, editorial and attachments, and who may have which.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;

use super::Problems;
use crate::app::{Download, Error, LiveCatalog, ProblemContext, Result, blocking};
use crate::domain::{
    Actor, FileRef, Problem, ProblemId, Texts, User, language_of_pdf, statement_pdf,
};
use crate::locale::{LanguageTag, text};
use crate::statement;
use crate::store::Store;

/// How much of a sample is shown in the statement.
const SAMPLE_BYTES: u64 = 4 << 10;

/// A statement or an editorial in one language, ready for a page.
pub struct Prose {
    pub html: String,
    pub title: String,
    pub language: LanguageTag,
    /// All that it can be had in.
    pub languages: Vec<LanguageTag>,
}

pub struct Statement {
    pub prose: Prose,
    /// The attachment that is this statement as a PDF.
    pub pdf: Option<String>,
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
    /// The main language is first, and there is always one.
    statements: Vec<(LanguageTag, String)>,
    /// The attachments that only the editorial shows or links to.
    secret: BTreeSet<String>,
}

pub async fn sample_text(store: &Store, file: FileRef) -> Result<String> {
    let head = store.files.load_often(file).await?.head(SAMPLE_BYTES)?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}

impl Problems {
    /// In the first of the wishes that it has, or else in its main language.
    pub async fn statement(
        &self,
        context: &ProblemContext,
        wishes: &[LanguageTag],
    ) -> Result<Statement> {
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
        let Rendered { from: texts, statements, secret } = &*rendered;
        let prose = self.choose(&context.problem, statements, wishes);
        let main_pdf = statement_pdf(None);
        let is_main = prose.language == texts.main_language(&self.settings.language);
        let pdfs = is_main
            .then(|| main_pdf.clone())
            .into_iter()
            .chain([statement_pdf(Some(&prose.language))]);
        let public = || texts.attachments.keys().filter(|name| !secret.contains(*name));
        let is_other = |name: &&String| **name != main_pdf && language_of_pdf(name).is_none();
        Ok(Statement {
            pdf: pdfs.into_iter().find(|pdf| public().any(|name| name == pdf)),
            prose,
            samples,
            attachments: public().filter(is_other).cloned().collect(),
            has_editorial: !texts.editorials(&self.settings.language).is_empty(),
            credit: texts.credit.clone(),
        })
    }

    /// `versions` are not empty.
    fn choose(
        &self,
        problem: &Problem,
        versions: &[(LanguageTag, impl AsRef<str>)],
        wishes: &[LanguageTag],
    ) -> Prose {
        let languages = Vec::from_iter(versions.iter().map(|(language, _)| language.clone()));
        let wanted = wishes.iter().find_map(|wish| wish.nearest(languages.iter()));
        let (language, text) =
            versions.iter().find(|it| Some(&it.0) == wanted).unwrap_or(&versions[0]);
        let title = problem.titled().choose(wishes, &self.settings.language).into();
        Prose { html: text.as_ref().into(), title, language: language.clone(), languages }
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
        let (files_url, of_site) = (format!("{path}/files/"), self.settings.language.clone());
        let render = move || {
            let main = from.main_language(&of_site);
            let text_in = |language: &LanguageTag| match *language == main {
                true => Some(&*from.statement),
                false => from.translations.get(language).and_then(|it| it.statement.as_deref()),
            };
            let languages = from.languages(&of_site);
            let public = Vec::from_iter(languages.iter().map(|it| text_in(it).unwrap_or_default()));
            let editorials = Vec::from_iter(from.editorials(&of_site).into_iter().map(|it| it.1));
            let names = from.attachments.keys().map(String::as_str);
            let secret = statement::used_only_by(&editorials, &public, names);
            let pages = public.iter().map(|text| statement::render(text, &files_url));
            Ok(Rendered { statements: languages.into_iter().zip(pages).collect(), secret, from })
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
        Download::load(
            &self.store,
            name.into(),
            file.ok_or_else(|| Error::NotFound(text!("not-found-file")))?,
        )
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
            return Err(Error::Forbidden(match context.set.spec.is_open_ended() {
                true => text!("editorial-shut"),
                false => text!("editorial-after-solving"),
            }));
        }
        Ok(context)
    }

    pub async fn editorial(
        &self,
        user: &User,
        slug: &str,
        wishes: &[LanguageTag],
    ) -> Result<Prose> {
        let problem = self.open_editorial(user.actor(), slug).await?.problem;
        let texts = self.store.texts(problem.id).await?;
        let editorials = texts.editorials(&self.settings.language);
        if editorials.is_empty() {
            return Err(Error::NotFound(text!("not-found-editorial")));
        }
        let chosen = self.choose(&problem, &editorials, wishes);
        Ok(Prose { html: Self::render(slug, chosen.html.trim()).await?, ..chosen })
    }
}
