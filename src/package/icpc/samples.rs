//! The files that a sample shows in place of those that it is judged by.

use crate::domain::NoteKind;
use crate::package::import::Import;

/// The answer that is judged against is kept in the test set's own record.
const MAX_JUDGED: u64 = 64 << 10;

/// The path of the answer to show, and the text to judge against where that is another.
pub fn answers(import: &mut Import, base: &str, answer: String) -> (String, Option<String>) {
    for path in ["in.statement", "in.download"].map(|ending| format!("{base}.{ending}")) {
        if import.take(&path).is_some() {
            let text = format!("`{path}` is not shown: users need the input that is judged.");
            import.note(NoteKind::Warning, text);
        }
    }
    let endings = ["out", "ans.download", "ans.statement"];
    let Some(shown) = import.first(endings.map(|ending| format!("{base}.{ending}"))) else {
        return (answer, None);
    };
    match import.peek(&answer).map(|content| content.size) {
        None => (answer, None),
        Some(..=MAX_JUDGED) => (shown, import.text(&answer)),
        Some(_) => {
            import.take(&shown);
            let text =
                format!("`{answer}` is too large to be replaced by `{shown}`, so users see it.");
            import.note(NoteKind::Warning, text);
            (answer, None)
        }
    }
}
