use std::collections::{BTreeMap, HashSet};

use super::{Contest, Feedback, ProblemId, TestSetId, UserId};
use crate::locale::LanguageTag;

pub const DEFAULT_ATTEMPT_SECONDS: u32 = 360;
pub const LONGEST_ATTEMPT_SECONDS: u32 = 86_400;
/// The seconds of an attempt that has no timer.
pub const UNTIMED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Problem {
    pub id: ProblemId,
    pub slug: String,
    pub title: String,
    /// A copy of what its texts say, for lists.
    pub titles: BTreeMap<LanguageTag, String>,
    /// In lower case.
    pub tags: Vec<String>,
    pub owners: Vec<UserId>,
    pub live_set_id: Option<TestSetId>,
    /// Rises whenever the set that judges it, in practice or in a contest, may have changed.
    pub publications: i64,
    /// A hidden problem is unknown until a contest that has it starts.
    pub hidden: bool,
    /// A closed problem is never open for practice.
    pub closed: bool,
    /// Whether its editorial is open to those who have not solved it too.
    pub editorial_open: bool,
    /// False only for a built-in problem that no admin has changed.
    pub customised: bool,
    pub feedback: Feedback,
    /// The timer of an attempt, where the problem hands them out in practice.
    pub attempt_seconds: Option<u32>,
}

impl Problem {
    /// Whether anybody can practise on it, and so any teacher can set it.
    pub fn is_public(&self) -> bool {
        self.live_set_id.is_some() && !self.hidden && !self.closed
    }

    /// The set that judges it in practice, or in a contest.
    pub fn set_in(&self, contest: Option<&Contest>) -> Option<TestSetId> {
        contest.and_then(|it| it.kept_sets.get(&self.id).copied()).or(self.live_set_id)
    }

    /// The timer of an attempt in practice, or in a contest. None where there are no attempts.
    pub fn attempt_seconds_in(&self, contest: Option<&Contest>) -> Option<u32> {
        match contest.and_then(|contest| contest.rules.attempts) {
            None => self.attempt_seconds,
            Some(true) => self.attempt_seconds.or(Some(DEFAULT_ATTEMPT_SECONDS)),
            Some(false) => None,
        }
    }
}

/// Tags as they are kept: in lower case, with single spaces, and each once. A comma parts two.
pub fn read_tags(text: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    let tidy = |tag: &str| Vec::from_iter(tag.split_whitespace()).join(" ").to_lowercase();
    text.split(',').map(tidy).filter(|tag| !tag.is_empty() && seen.insert(tag.clone())).collect()
}

pub fn check_tags(tags: &[String]) -> Result<(), String> {
    const MOST: usize = 20;
    const LONGEST: usize = 40;
    let is_plain = |tag: &String| tag.chars().count() <= LONGEST && !tag.contains(char::is_control);
    match tags.iter().find(|tag| !is_plain(tag)) {
        Some(tag) => Err(format!(
            "The tag `{:.LONGEST$}` is longer than {LONGEST} characters, or has a control character.",
            tag.replace(char::is_control, "\u{fffd}")
        )),
        None if tags.len() > MOST => Err(format!("A problem can have {MOST} tags at most.")),
        None => Ok(()),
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
