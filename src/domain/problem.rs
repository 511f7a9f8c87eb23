use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Feedback, FileRef, Note, NoteKind, ProblemId, TestSetId};

pub const DEFAULT_ATTEMPT_SECONDS: u32 = 360;

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Problem {
    pub id: ProblemId,
    pub slug: String,
    pub title: String,
    pub live_set_id: Option<TestSetId>,
    /// A hidden problem is seen only through a contest that has started.
    pub hidden: bool,
    /// False only for a built-in problem that no admin has changed.
    pub customised: bool,
    pub feedback: Feedback,
    /// The timer of an attempt, where the problem hands them out in practice.
    pub attempt_seconds: Option<u32>,
}

/// The long parts of a problem, read only where they are shown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Texts {
    pub statement: String,
    pub editorial: String,
    pub credit: String,
    pub attachments: BTreeMap<String, FileRef>,
}

impl Texts {
    /// Whether an attachment is as secret as the editorial, which alone shows it or links to it.
    pub fn only_editorial_uses(&self, attachment: &str) -> bool {
        let spellings = [attachment.to_owned(), attachment.replace(' ', "%20")];
        let links = |text: &str| {
            let mut mentions = spellings.iter().flat_map(|name| text.match_indices(name));
            mentions.any(|(at, _)| {
                text[..at].ends_with(['(', '<', '"', '/']) || text[..at].ends_with("]: ")
            })
        };
        links(&self.editorial) && !links(&self.statement)
    }
}

/// What a package says about its problem, apart from the tests. What it omits stays as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Details {
    pub title: Option<String>,
    pub statement: Option<String>,
    pub editorial: Option<String>,
    pub credit: Option<String>,
    pub attachments: BTreeMap<String, FileRef>,
    pub feedback: Option<Feedback>,
    pub attempt_seconds: Option<u32>,
}

impl Details {
    /// Warns of the texts that `apply` would replace, which an admin may have edited.
    pub fn replaced_note(&self, problem: &Problem, texts: &Texts) -> Option<Note> {
        let parts = [
            ("title", &self.title, &problem.title),
            ("statement", &self.statement, &texts.statement),
            ("editorial", &self.editorial, &texts.editorial),
        ];
        let replaced = parts
            .iter()
            .filter(|(_, new, old)| !old.is_empty() && new.as_ref().is_some_and(|new| new != *old));
        let names: Vec<&str> = replaced.map(|(name, ..)| *name).collect();
        let text =
            format!("Publishing this version replaces the problem's {}.", names.join(" and "));
        (!names.is_empty()).then(|| Note::new(NoteKind::Warning, text))
    }

    pub fn apply(self, problem: &mut Problem, texts: &mut Texts) {
        for (field, text) in [
            (&mut problem.title, self.title),
            (&mut texts.statement, self.statement),
            (&mut texts.editorial, self.editorial),
            (&mut texts.credit, self.credit),
        ] {
            if let Some(text) = text {
                *field = text;
            }
        }
        texts.attachments.extend(self.attachments);
        problem.feedback = self.feedback.unwrap_or(problem.feedback);
        problem.attempt_seconds = self.attempt_seconds.or(problem.attempt_seconds);
    }
}

/// Slugs name problems and contests in URLs and as folders.
pub fn check_slug(slug: &str) -> Result<(), String> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
    if (1..=64).contains(&slug.len()) && slug.chars().all(allowed) && !slug.starts_with(['-', '_'])
    {
        return Ok(());
    }
    Err("A slug is 1 to 64 lower-case letters, digits, hyphens and underscores, \
         and starts with a letter or digit."
        .into())
}
