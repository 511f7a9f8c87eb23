//! Finds DMOJ's cases by the names of their files, where `test_cases` is no list.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::FILE;
use crate::package::import::Import;
use crate::package::yaml::{self, Loose};
use crate::package::{Extent, names, plain};

/// The last number in a path is the case. The one before it is the batch, if it starts a word.
const NUMBERED: &str = r".*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$";

/// The name of a batch or case. Words come before numbers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    Word(String),
    Number(u64),
}

impl Label {
    fn of(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Word(text.to_owned()), Self::Number)
    }
}

/// A batch, or a case on its own.
#[derive(Default)]
struct Item {
    is_batch: bool,
    /// The input and answer of each case.
    cases: BTreeMap<Label, [Option<String>; 2]>,
}

type Found = BTreeMap<Label, Item>;

/// The list of cases that `formats` stands for.
pub fn cases(import: &mut Import, formats: &Value, files: &[String]) -> Vec<Value> {
    yaml::warn_of_unknown_keys(import, FILE, formats, "input_format output_format case_points");
    let mut found = Found::new();
    let inputs = find(import, &mut found, 0, formats["input_format"].text(), files);
    let answers = find(import, &mut found, 1, formats["output_format"].text(), files);
    let mut other_answers = BTreeMap::new();
    if answers == 0 {
        // DMOJ knows only `.out`, but an answer that is plainly there should not be lost.
        let pairs = plain::pairs(import, files).into_iter().filter(|pair| !pair.answer.is_empty());
        other_answers.extend(pairs.map(|pair| (pair.input, pair.answer)));
    }
    let points = formats["case_points"].items();
    if !points.is_empty() && points.len() < found.len() {
        let (stated, needed) = (points.len(), found.len());
        import.fault(format!("`{FILE}` has {stated} `case_points` for {needed} cases and batches"));
    }
    let needs_inputs = inputs > 0 || import.extent == Extent::Part;
    let mut list = Vec::new();
    for (at, item) in found.into_values().enumerate() {
        let mut cases = Vec::new();
        for [input, answer] in item.cases.into_values() {
            if input.is_none() && needs_inputs {
                import.answer_without_input(&answer.unwrap_or_default());
                continue;
            }
            let answer = answer.or_else(|| other_answers.remove(input.as_ref()?));
            cases.push(json!({"in": input, "out": answer}));
        }
        let entry = if item.is_batch { Some(json!({"batched": cases})) } else { cases.pop() };
        if let Some(mut entry) = entry {
            entry["points"] = points.get(at).cloned().unwrap_or_default();
            list.push(entry);
        }
    }
    list
}

/// Adds the inputs (`side` 0) or the answers, and counts them.
fn find(
    import: &mut Import,
    found: &mut Found,
    side: usize,
    stated: Option<String>,
    files: &[String],
) -> usize {
    let source = stated.as_deref().unwrap_or(NUMBERED);
    let pattern = match names::pattern(source) {
        Ok(pattern) => pattern,
        Err(error) => {
            import.fault(format!("`{FILE}`: the pattern `{source}` cannot be used: {error}"));
            return 0;
        }
    };
    let word = ["in", "out"][side];
    let has_role = |path: &&String| {
        let path = path.to_lowercase();
        stated.is_some() || path.starts_with(word) || path.contains(&format!(".{word}"))
    };
    let mut count = 0;
    for path in files.iter().filter(has_role) {
        let Some(groups) = pattern.captures(path) else { continue };
        let label = |name| groups.name(name).map(|it| Label::of(it.as_str()));
        let Some(case) = label("case") else {
            import.fault(format!("`{FILE}`: the pattern `{source}` gives `{path}` no `case`"));
            break;
        };
        let batch = label("batch");
        let item = found.entry(batch.clone().unwrap_or(case.clone())).or_default();
        item.is_batch |= batch.is_some();
        if let Some(other) = item.cases.entry(case).or_default()[side].replace(path.clone()) {
            import.fault(format!("`{other}` and `{path}` have the same case number"));
        }
        count += 1;
    }
    count
}
