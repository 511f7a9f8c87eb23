//! The legacy format's words for graders, which Kattis and DOMjudge share.

use serde_json::Value;

use super::data::SECRET;
use super::folders::Folders;
use crate::domain::{CheckerPoints, NoteKind};
use crate::package::import::Import;
use crate::package::yaml::{self, Loose};

/// The words that combine scores. The last one wins.
pub const COMBINING: [&str; 4] = ["sum", "avg", "min", "max"];
pub const VERDICTS: [&str; 4] = ["worst_error", "no_errors", "first_error", "always_accept"];

/// Refuses the values that the default grader would not take.
pub fn review(import: &mut Import, folders: &Folders) {
    for (folder, path, keys) in folders.all() {
        for (key, known) in
            [("on_reject", ["break", "continue"]), ("grading", ["default", "custom"])]
        {
            if let Some(word) = keys[key].text().filter(|word| !known.contains(&&**word)) {
                import.fault(format!("`{path}`: `{key}` is `{word}`, not {}", known.join(" or ")));
            }
        }
        let known =
            [&COMBINING[..], &VERDICTS, &["accept_if_any_accepted", "ignore_sample"]].concat();
        let unknown = keys["grader_flags"].words().into_iter().find(|it| !known.contains(&&**it));
        if let Some(flag) = unknown.filter(|_| folders.inherited(folder, "grading") != "custom") {
            import
                .note(NoteKind::Warning, format!("`{path}` has the unknown grader flag `{flag}`."));
        }
    }
}

/// The highest score that a `range` allows.
pub fn top_of(range: &Value) -> Option<f64> {
    range.words().get(1).and_then(|most| yaml::number(most))
}

pub fn group_name(folder: &str) -> String {
    folder[SECRET.len()..].trim_end_matches('/').replace('/', "-")
}

/// How the groups combine a checker's points, which tells what those are out of.
#[derive(Default)]
pub struct Scales {
    sums: bool,
    averages: bool,
    averages_groups: bool,
}

impl Scales {
    /// A group of `tests` tests, whose points count `scale` times.
    pub fn add(&mut self, combine: &str, tests: usize, scale: f64) {
        self.sums |= combine == "sum" && tests > 1;
        self.averages |= combine == "avg" && tests > 1;
        self.averages_groups |= scale != 1.0;
    }

    pub fn settle(&self, import: &mut Import) {
        if self.averages_groups || self.sums && self.averages {
            import.fault(
                "`grader_flags` takes the `avg` of a checker's points over groups, or mixes it with \
                 `sum`, and here those points have one meaning in all groups",
            );
        } else if self.averages {
            import.package.checker_dialect.points = CheckerPoints::OutOfGroup;
        } else if self.sums {
            import.package.checker_dialect.points = CheckerPoints::GroupPoints;
        }
    }
}
