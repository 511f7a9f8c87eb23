//! What its owners do to a problem, apart from its tests.

use serde::{Deserialize, Serialize};

use super::Problems;
use crate::app::staff::owners_named;
use crate::app::{Error, Page, PageQuery, Result, Teacher, read_language, require};
use crate::archive::Entry;
use crate::domain::{
    Details, Feedback, LONGEST_ATTEMPT_SECONDS, MOST_TRANSLATIONS, Problem, ProblemRecord, Right,
    Size, Spec, TextOrigin, TextPart, TextPlace, Texts, Translation, Translations, UNTIMED,
    check_label, check_tags, read_tags,
};
use crate::locale::{LanguageTag, Text};
use crate::store::{EarlierText, file_ref};

const LONGEST_TEXT: usize = 256 << 10;
const LARGEST_ATTACHMENT: Size = Size(32 << 20);
/// How many submissions the tallies look back over.
const TALLIED: u32 = 10_000;

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct ProblemSettings {
    pub slug: String,
    pub title: String,
    /// Markdown, as is the editorial.
    pub statement: String,
    pub editorial: String,
    /// That of these three texts, where somebody has said.
    pub language: Option<LanguageTag>,
    #[schema(value_type = BTreeMap<String, Translation>)]
    pub translations: Translations,
    pub credit: String,
    pub tags: Vec<String>,
    pub attachments: Vec<String>,
    pub feedback: Feedback,
    /// The timer of an attempt. Null when the problem hands out none in practice.
    pub attempt_seconds: Option<u32>,
    /// Whether users learn of it only when a contest that has it starts.
    pub hidden: bool,
    /// Whether practice on it is shut, even after a contest.
    pub closed: bool,
    /// Whether the editorial is open to those who have not solved the problem too.
    pub editorial_open: bool,
    /// The names of those who can change it and see its answers, beside the admins.
    pub owners: Vec<String>,
}

/// What is left out stays as it is.
#[derive(Debug, Default, PartialEq, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ProblemChanges {
    pub title: Option<String>,
    pub statement: Option<String>,
    pub editorial: Option<String>,
    /// That of these three texts, such as `it`. Empty leaves it unsaid.
    pub language: Option<String>,
    /// By language.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, Translation>)]
    pub translations: Translations,
    pub credit: Option<String>,
    /// They are kept in lower case, and a comma parts two.
    pub tags: Option<Vec<String>>,
    pub feedback: Option<Feedback>,
    /// At most 86,400. 0 turns attempts off, and 4,294,967,295 gives them no timer.
    pub attempt_seconds: Option<u32>,
    pub hidden: Option<bool>,
    pub closed: Option<bool>,
    pub editorial_open: Option<bool>,
    /// Teachers or admins, by name.
    pub owners: Option<Vec<String>>,
    /// The names of attachments to delete.
    #[serde(default)]
    pub remove_attachments: Vec<String>,
}

/// How users have fared on one test.
#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct TestTally {
    pub name: String,
    pub outputs: u32,
    pub wrong: u32,
    /// How many users sent a wrong output.
    pub users: u32,
}

impl ProblemSettings {
    fn of(problem: &Problem, texts: Texts, owners: Vec<String>) -> Self {
        Self {
            owners,
            slug: problem.slug.clone(),
            title: problem.title.clone(),
            statement: texts.statement,
            editorial: texts.editorial,
            language: texts.language,
            translations: texts.translations,
            credit: texts.credit,
            tags: problem.tags.clone(),
            attachments: texts.attachments.into_keys().collect(),
            feedback: problem.feedback,
            attempt_seconds: problem.attempt_seconds,
            hidden: problem.hidden,
            closed: problem.closed,
            editorial_open: problem.editorial_open,
        }
    }
}

impl ProblemChanges {
    fn check(&self, may_have_attempts: bool) -> Result<()> {
        let fits = |text: &Option<String>| {
            let fits = text.as_ref().is_none_or(|it| it.len() <= LONGEST_TEXT);
            require(fits, "A text can have 256 KiB at most.")
        };
        let seconds = self.attempt_seconds.unwrap_or(0);
        let can_be_made =
            &format!("For attempts, the live test set needs {}.", Spec::ATTEMPTS_NEED);
        for Translation { title, statement, editorial } in self.translations.values() {
            let title = title.as_ref().filter(|title| !title.is_empty());
            Error::check([
                ("title", title.map_or(Ok(()), |title| check_label("title", title))),
                ("statement", fits(statement)),
                ("editorial", fits(editorial)),
            ])?;
        }
        Error::check([
            ("title", self.title.as_ref().map_or(Ok(()), |title| check_label("title", title))),
            ("statement", fits(&self.statement)),
            ("editorial", fits(&self.editorial)),
            ("credit", fits(&self.credit)),
            ("tags", self.tags.as_deref().map_or(Ok(()), check_tags).map_err(Text::from)),
            (
                "attempt_seconds",
                require(
                    seconds <= LONGEST_ATTEMPT_SECONDS || seconds == UNTIMED,
                    "An attempt lasts a day at most.",
                ),
            ),
            ("attempt_seconds", require(seconds == 0 || may_have_attempts, can_be_made)),
        ])
    }
}

impl Problems {
    pub async fn settings(&self, by: &Teacher, slug: &str) -> Result<ProblemSettings> {
        let problem = self.catalog.own_problem(by.actor(), slug)?;
        self.describe(&problem, self.store.texts(problem.id).await?).await
    }

    async fn describe(&self, problem: &Problem, texts: Texts) -> Result<ProblemSettings> {
        Ok(ProblemSettings::of(problem, texts, self.store.names_of(&problem.owners).await?))
    }

    /// `revise` says what to change, given the settings as they are within the transaction.
    /// `attachments` are added, or replace those of the same name.
    pub async fn update(
        &self,
        by: &Teacher,
        slug: &str,
        revise: impl FnOnce(&ProblemSettings) -> Result<ProblemChanges>,
        attachments: Vec<Entry>,
    ) -> Result<ProblemSettings> {
        let known = self.catalog.own_problem(by.actor(), slug)?;
        let live = self.catalog.live_set(&known).await.ok();
        let can_make_attempts = live.as_ref().is_some_and(|it| it.spec.can_make_attempts());
        let has_goal = live.is_some_and(|it| it.spec.goal.is_some());
        Error::check([("attachment", attachments.iter().try_for_each(check_attachment))])?;
        let contents = attachments.iter().map(|file| file.content.clone()).collect();
        let _staged = self.store.files.put(contents).await?;
        let mut tx = self.changes.begin_with(by.actor(), Right::OwnProblem(known.id)).await?;
        let mut record = tx.problem_record(known.id).await?;
        let present = self.describe(&record.problem, record.texts.clone()).await?;
        let mut changes = revise(&present)?;
        changes.tags = changes.tags.map(|tags| read_tags(&tags.join(",")));
        changes.check(can_make_attempts || present.attempt_seconds.is_some() && !has_goal)?;
        if changes == ProblemChanges::default() && attachments.is_empty() {
            return Ok(present);
        }
        let ProblemChanges {
            title,
            statement,
            editorial,
            credit,
            tags,
            feedback,
            attempt_seconds,
            translations,
            ..
        } = changes;
        let details = Details {
            title,
            statement,
            editorial,
            credit,
            tags,
            feedback,
            attempt_seconds,
            translations,
            ..Details::default()
        };
        let before = (record.problem.clone(), record.texts.clone());
        for (place, text) in details.parts() {
            record.write(place, text, TextOrigin::Edit);
        }
        if let Some(text) = &changes.language {
            let text = read_language(text)?.map(|it| it.to_string()).unwrap_or_default();
            record.write(
                TextPlace { part: TextPart::Language, language: None },
                text,
                TextOrigin::Edit,
            );
        }
        check_languages(&record.texts)?;
        let ProblemRecord { problem, texts, .. } = &mut record;
        if let Some(names) = &changes.owners {
            problem.owners = owners_named(&mut tx, by.actor(), names, &present.owners).await?;
        }
        texts.attachments.retain(|name, _| !changes.remove_attachments.contains(name));
        texts
            .attachments
            .extend(attachments.into_iter().map(|it| (it.path, file_ref(&it.content))));
        problem.hidden = changes.hidden.unwrap_or(problem.hidden);
        problem.closed = changes.closed.unwrap_or(problem.closed);
        problem.editorial_open = changes.editorial_open.unwrap_or(problem.editorial_open);
        problem.customised = true;
        let detail = format!("{slug}: {}", differences(&before, problem, texts));
        tx.save(&record).await?;
        tx.commit("change problem", &detail).await?;
        self.describe(&record.problem, record.texts).await
    }

    /// Every text that a problem has had or been offered, newest first.
    pub async fn earlier_texts(
        &self,
        by: &Teacher,
        slug: &str,
        page: &PageQuery,
    ) -> Result<Page<EarlierText>> {
        let (problem, limit) = (self.catalog.own_problem(by.actor(), slug)?, page.limit()?);
        let before = page.cursor()?.unwrap_or(i64::MAX);
        let mut texts = self.store.earlier_texts(problem.id, before, limit + 1).await?;
        let present = self.store.texts(problem.id).await?;
        texts.iter_mut().for_each(|it| it.current = it.place.read(&problem, &present) == it.text);
        Ok(Page::cut(texts, limit, |text| text.id.to_string()))
    }

    /// The text that it replaces stays among the earlier ones.
    pub async fn restore_text(&self, by: &Teacher, slug: &str, id: i64) -> Result<ProblemSettings> {
        let problem = self.catalog.own_problem(by.actor(), slug)?;
        let found = self.store.earlier_texts(problem.id, id.saturating_add(1), 1).await?.pop();
        let found = found.filter(|it| it.id == id).ok_or_else(|| Error::not_found("such text"))?;
        let mut tx = self.changes.begin_with(by.actor(), Right::OwnProblem(problem.id)).await?;
        let mut record = tx.problem_record(problem.id).await?;
        let label = found.place.label();
        if record.write(found.place, found.text, TextOrigin::Edit) {
            check_languages(&record.texts)?;
            record.problem.customised = true;
            tx.save(&record).await?;
            tx.commit("restore text", &format!("{slug}: {label}")).await?;
        }
        self.settings(by, slug).await
    }

    /// The live tests, those that fail most first, over the latest 10,000 submissions to practice
    /// and to the viewer's own contests.
    pub async fn test_tallies(&self, by: &Teacher, slug: &str) -> Result<Vec<TestTally>> {
        let problem = self.catalog.own_problem(by.actor(), slug)?;
        let set = self.catalog.live_set(&problem).await?;
        let untried =
            |name: &String| TestTally { name: name.clone(), outputs: 0, wrong: 0, users: 0 };
        let mut tallies: Vec<TestTally> =
            set.spec.tests.iter().map(|test| untried(&test.name)).collect();
        let catalog = self.catalog.current();
        let staffed = catalog.contests().filter(|it| by.actor().is_staff_of(it)).map(|it| it.id);
        let staffed = Vec::from_iter(staffed);
        for (test, outputs, wrong, users) in
            self.store.test_tallies(problem.id, set.id, &staffed, TALLIED).await?
        {
            let tally = &mut tallies[test as usize];
            (tally.outputs, tally.wrong, tally.users) = (outputs, wrong, users);
        }
        tallies.sort_by_key(|tally| std::cmp::Reverse((tally.wrong, tally.users)));
        Ok(tallies)
    }
}

/// For the audit log.
fn differences((was, had): &(Problem, Texts), problem: &Problem, texts: &Texts) -> String {
    let fields = [
        (was.title != problem.title, "title"),
        (had.statement != texts.statement, "statement"),
        (had.editorial != texts.editorial, "editorial"),
        (had.language != texts.language, "language"),
        (had.translations != texts.translations, "translations"),
        (had.credit != texts.credit, "credit"),
        (was.tags != problem.tags, "tags"),
        (was.owners != problem.owners, "owners"),
        (had.attachments != texts.attachments, "attachments"),
        (was.attempt_seconds != problem.attempt_seconds, "attempts"),
        (was.feedback != problem.feedback, &format!("feedback {}", problem.feedback)),
        (was.hidden != problem.hidden, if problem.hidden { "hidden" } else { "shown" }),
        (was.closed != problem.closed, if problem.closed { "closed" } else { "opened" }),
        (
            was.editorial_open != problem.editorial_open,
            if problem.editorial_open { "editorial opened" } else { "editorial shut" },
        ),
    ];
    let changed: Vec<&str> = fields.iter().filter(|(is, _)| *is).map(|(_, what)| *what).collect();
    if changed.is_empty() { "nothing".into() } else { changed.join(", ") }
}

fn check_languages(texts: &Texts) -> Result<()> {
    let twice = texts.language.as_ref().filter(|main| texts.translations.contains_key(main));
    let same = "The main texts and a translation cannot be in the same language.";
    let too_many = format!("A problem can have {MOST_TRANSLATIONS} translations at most.");
    Error::check([
        ("language", require(twice.is_none(), same)),
        ("language", require(texts.translations.len() <= MOST_TRANSLATIONS, too_many)),
    ])
}

fn check_attachment(Entry { path, content }: &Entry) -> Result<(), Text> {
    check_label("file's name", path)?;
    let is_plain = !path.contains(['/', '\\', ':']) && !path.starts_with('.');
    require(is_plain, format!("{path} is not a plain file name."))?;
    require(
        content.size <= LARGEST_ATTACHMENT.0,
        format!("{path} is larger than {LARGEST_ATTACHMENT}."),
    )
}
