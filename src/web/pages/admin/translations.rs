//! A problem's title, statement and editorial in further languages.

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::routing::get;
use serde::Deserialize;

use crate::app::{
    Error, ProblemChanges, ProblemSettings, Problems, Result, Teacher, UploadKind, read_language,
};
use crate::domain::{Size, Translation};
use crate::locale::LanguageTag;
use crate::web::Shared;
use crate::web::body::read_parts;
use crate::web::extract::{Path, Query};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::done::Done;
use crate::web::pages::fields::{Fields, or_blank};
use crate::web::pages::reader::Local;
use crate::web::pages::{Reply, Routes, go_to};

pub fn routes() -> Routes {
    Router::new().route("/admin/problems/{slug}/translations", get(list_translations)).route(
        "/admin/problems/{slug}/translations/{language}",
        get(edit_translation).post(save_translation),
    )
}

#[derive(Template)]
#[template(path = "admin/translations.html")]
struct TranslationsPage<'a> {
    chrome: Chrome,
    problem: ProblemSettings,
    form: &'a Fields,
}

#[derive(Template)]
#[template(path = "admin/translation.html")]
struct TranslationPage<'a> {
    chrome: Chrome,
    problem: ProblemSettings,
    language: LanguageTag,
    form: &'a Fields,
    preview: String,
}

#[derive(Deserialize)]
struct Adding {
    #[serde(default)]
    language: String,
}

async fn list_translations(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path(slug): Path<String>,
    Query(Adding { language }): Query<Adding>,
) -> Reply {
    let problem = app.problems.settings(&teacher, &slug).await?;
    let form = Fields::from_iter([("language", &language)]);
    let form = match LanguageTag::recognise(language.trim())
        .map_or_else(|| read_language(&language), |it| Ok(Some(it)))
    {
        Ok(None) => form,
        Ok(Some(main)) if problem.language.as_ref() == Some(&main) => {
            form.failed(Error::at("language", "That is the language of the main texts."))?
        }
        Ok(Some(language)) => {
            return go_to(format!("/admin/problems/{slug}/translations/{language}"));
        }
        Err(error) => form.failed(error)?,
    };
    form.show(TranslationsPage { chrome, problem, form: &form })
}

fn fill(problem: &ProblemSettings, language: &LanguageTag) -> Fields {
    let Translation { title, statement, editorial } =
        problem.translations.get(language).cloned().unwrap_or_default();
    let texts = [("title", title), ("statement", statement), ("editorial", editorial)];
    texts.into_iter().map(|(name, text)| (name, or_blank(text))).collect()
}

async fn translation_page(
    chrome: Chrome,
    problem: ProblemSettings,
    language: LanguageTag,
    form: Fields,
) -> Reply {
    let preview = Problems::render(&problem.slug, form.raw("statement")).await?;
    form.show(TranslationPage { chrome, problem, language, form: &form, preview })
}

async fn edit_translation(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path((slug, language)): Path<(String, LanguageTag)>,
) -> Reply {
    let problem = app.problems.settings(&teacher, &slug).await?;
    let form = fill(&problem, &language).for_editing();
    translation_page(chrome, problem, language, form).await
}

fn changes(
    form: &mut Fields,
    present: &ProblemSettings,
    language: &LanguageTag,
) -> Result<ProblemChanges> {
    form.rebase(fill(present, language))?;
    let translation = Translation {
        title: form.change("title", |form, name| form.get(name).into()),
        statement: form.change("statement", Fields::text),
        editorial: form.change("editorial", Fields::text),
    };
    let changed = Some((language.clone(), translation)).filter(|(_, it)| !it.is_empty());
    Ok(ProblemChanges { translations: changed.into_iter().collect(), ..ProblemChanges::default() })
}

async fn save_translation(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path((slug, language)): Path<(String, LanguageTag)>,
    request: Request,
) -> Reply {
    let problem = app.problems.settings(&teacher, &slug).await?;
    let (_intake, parts) = read_parts(&app, &teacher, UploadKind::TestSet, request).await?;
    let mut form = Fields::from_parts(&parts, Size(u64::MAX))?;
    if form.get("action") == "preview" {
        return translation_page(chrome, problem, language, form).await;
    }
    let revise = |present: &ProblemSettings| changes(&mut form, present, &language);
    match app.problems.update(&teacher, &slug, revise, Vec::new()).await {
        Ok(_) => {
            Done::saved_if(form.has_changes()).at(format!("/admin/problems/{slug}/translations"))
        }
        Err(error) => translation_page(chrome, problem, language, form.failed(error)?).await,
    }
}
