//! DOMjudge's reading of the legacy keys: no folder inherits one, and `accept_score` is the worth
//! of a whole group, where Kattis gives it to each test.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Problem;
use super::data::{SAMPLE, SECRET};
use super::folders::Folders;
use super::grader::{COMBINING, Scales, group_name, top_of};
use crate::domain::{Aggregation, Checker, NoteKind, OnReject, TestGroup};
use crate::package::import::Import;
use crate::package::names::{self, folder_of};
use crate::package::yaml::{self, Loose};

/// Whether the package was written for DOMjudge. It warns where the two readings differ.
pub fn applies(import: &mut Import, problem: &Problem, folders: &Folders) -> bool {
    let uses_kattis_only = |(_, _, keys): (_, _, &Value)| {
        let is_shared = |flag: &String| flag == "ignore_sample" || COMBINING.contains(&&**flag);
        !keys["grader_flags"].words().iter().all(is_shared) || !keys["grading"].is_null()
    };
    let is_kattis = problem.is("score") || folders.all().any(uses_kattis_only);
    let (mut differing, mut per_test_total, mut fits_kattis) = (Vec::new(), 0.0, false);
    let leaves = leaves(import);
    for (folder, tests) in &leaves {
        let keys = own(folders, folder);
        let Some(score) = keys["accept_score"].number() else { continue };
        let is_summed = combine(keys) == "sum" && tests.len() > 1 && score > 0.0;
        let points = if is_summed { score * tests.len() as f64 } else { score };
        per_test_total += points;
        fits_kattis |= is_summed && top_of(&keys["range"]).is_some_and(|top| is_near(top, points));
        differing.extend(is_summed.then_some(folder));
    }
    fits_kattis |= !differing.is_empty() && is_near(per_test_total, 100.0);
    let states_each = leaves.keys().map(|folder| own(folders, folder)).all(|keys| {
        !keys["accept_score"].is_null() || !keys["range"].is_null() && import.may_give_part_marks()
    });
    let is_likely = problem.may_be_domjudge || writes_scores(import) && problem.is_legacy;
    let applies =
        !is_kattis && (expects_scores(import) || is_likely && states_each && !fits_kattis);
    if !differing.is_empty() && (applies || !is_kattis && !fits_kattis) {
        let text = format!(
            "DOMjudge takes `accept_score` as the worth of a whole group, and Kattis as that of each \
             test. It is read as in {} for {}; `groups` in `outjudge.yaml` can say otherwise.",
            if applies { "DOMjudge" } else { "Kattis" },
            names::listing(differing)
        );
        import.note(NoteKind::Warning, text);
    }
    applies
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

fn writes_scores(import: &Import) -> bool {
    import.package.programs.checker.as_ref().is_some_and(Checker::seems_to_score)
}

/// Only DOMjudge reads this mark in a submission.
fn expects_scores(import: &Import) -> bool {
    import.paths("submissions/").iter().take(200).any(|path| {
        let head = import.peek(path).and_then(|content| content.head(8 << 10).ok());
        String::from_utf8_lossy(&head.unwrap_or_default()).contains("@EXPECTED_SCORE@")
    })
}

/// The secret tests, by the folder that holds them.
fn leaves(import: &Import) -> BTreeMap<String, Vec<usize>> {
    let mut leaves = BTreeMap::<_, Vec<_>>::new();
    for (at, test) in import.package.tests.iter().enumerate() {
        if test.origin.starts_with(SECRET) {
            leaves.entry(folder_of(&test.origin).to_owned()).or_default().push(at);
        }
    }
    leaves
}

fn own<'a>(folders: &'a Folders, folder: &str) -> &'a Value {
    folders.own(folder).map_or(&Value::Null, |(_, keys)| keys)
}

fn combine(keys: &Value) -> String {
    let mut flags = keys["grader_flags"].words().into_iter();
    flags.rfind(|flag| COMBINING.contains(&&**flag)).unwrap_or_else(|| "sum".into())
}

pub fn read(import: &mut Import, folders: &Folders) {
    import.note(NoteKind::Recognised, "Scores are read as in DOMjudge.");
    let has_samples = import.package.tests.iter().any(|test| test.sample);
    if has_samples
        && own(folders, SAMPLE)["accept_score"].number().is_some_and(|score| score > 0.0)
        && !own(folders, "data/")["grader_flags"].words().contains(&"ignore_sample".into())
    {
        import.note(NoteKind::Approximated, "The package lets samples score; here they never do.");
    }
    let mut reader = Reader { folders, leaves: leaves(import), scales: Scales::default() };
    reader.add(import, SECRET, 1.0, true);
    reader.scales.settle(import);
}

fn note_stop(import: &mut Import, folder: &str, is_honoured: bool) {
    let there = format!(
        "`{folder}` lacks `on_reject: continue`, so DOMjudge stops at its first failure unless it is \
         set to judge every test."
    );
    let (kind, here) = match is_honoured {
        true => (NoteKind::Converted, "What follows a failure earns nothing here either."),
        false => (NoteKind::Warning, "Here all that follows still scores, as with that setting."),
    };
    import.note(kind, format!("{there} {here}"));
}

struct Reader<'a> {
    folders: &'a Folders,
    leaves: BTreeMap<String, Vec<usize>>,
    scales: Scales,
}

impl Reader<'_> {
    /// Adds the groups for `folder`, whose points count `scale` times. DOMjudge judges on until the
    /// whole problem has a result, so a folder that does not continue stops the judging only where
    /// its own result `ends_judging`.
    fn add(&mut self, import: &mut Import, folder: &str, scale: f64, ends_judging: bool) {
        let below =
            || self.leaves.range(folder.to_owned()..).take_while(|it| it.0.starts_with(folder));
        let child =
            |leaf: &String| Some(format!("{folder}{}/", leaf[folder.len()..].split_once('/')?.0));
        let mut children: Vec<_> = below().filter_map(|(leaf, _)| child(leaf)).collect();
        children.dedup();
        let tests: Vec<_> = below().flat_map(|(_, tests)| tests).copied().collect();
        let combine = combine(own(self.folders, folder));
        let stops = ends_judging && own(self.folders, folder)["on_reject"] != "continue";
        let (points, aggregation) = if children.is_empty() {
            self.leaf(import, folder, &combine, tests.len(), scale)
        } else if self.leaves.contains_key(folder) {
            return import.fault(format!(
                "`{folder}` holds both tests and groups, and DOMjudge would not count its tests"
            ));
        } else if combine == "sum" || combine == "avg" {
            let scale = if combine == "avg" { scale / children.len() as f64 } else { scale };
            // Without a file of its own, the folder is no group to DOMjudge.
            let is_exact = self.folders.own(folder).is_some()
                && combine == "sum"
                && !import.may_give_part_marks();
            if stops && children.len() > 1 {
                note_stop(import, folder, is_exact);
            }
            let mut barrier = Vec::new();
            for (at, child) in children.iter().enumerate() {
                let first = import.package.groups.len();
                self.add(import, child, scale, stops || ends_judging && at + 1 == children.len());
                let added = &mut import.package.groups[first..];
                added.iter_mut().for_each(|group| group.requires.extend(barrier.clone()));
                if stops && is_exact {
                    barrier = added.iter().map(|group| group.name.clone()).collect();
                }
            }
            return;
        } else if let Some(even) = self.even_singles(import, &children, &combine) {
            even
        } else {
            return import.fault(format!(
                "`{folder}` takes the `{combine}` of its groups, and here groups add up"
            ));
        };
        let mut group = TestGroup::new(&group_name(folder), points * scale, aggregation);
        if stops && tests.len() > 1 && matches!(aggregation, Aggregation::Sum | Aggregation::Max) {
            note_stop(import, folder, combine != "avg");
            if combine != "avg" {
                group.on_reject = OnReject::Break;
            }
        }
        import.group_tests(group, &tests);
    }

    /// The `min` or `max` of groups that have one test each and one score is itself a group.
    fn even_singles(
        &self,
        import: &Import,
        children: &[String],
        combine: &str,
    ) -> Option<(f64, Aggregation)> {
        let score = |child: &String| {
            let is_single = self.leaves.get(child)?.len() == 1;
            let is_whole = combine == "min" && !writes_scores(import);
            own(self.folders, child)["accept_score"].number().filter(|_| is_single || is_whole)
        };
        let first = score(children.first()?)?;
        let aggregation = if combine == "min" { Aggregation::Min } else { Aggregation::Max };
        children.iter().all(|child| score(child) == Some(first)).then_some((first, aggregation))
    }

    fn leaf(
        &mut self,
        import: &mut Import,
        folder: &str,
        combine: &str,
        tests: usize,
        scale: f64,
    ) -> (f64, Aggregation) {
        let (path, keys) = self.folders.own(folder).unwrap_or((folder, &Value::Null));
        let accept_score = yaml::points(import, path, keys, "accept_score");
        let is_custom = writes_scores(import) || accept_score.is_none() && import.needs_checker();
        let points = match is_custom {
            true => top_of(&keys["range"]).or(accept_score),
            false => accept_score,
        };
        if points.is_none() {
            let key = if is_custom { "range" } else { "accept_score" };
            import.fault(format!("`{folder}` needs its own `{key}` to say what it is worth"));
        }
        if is_custom {
            self.scales.add(combine, tests, scale);
        }
        let aggregation = match combine {
            _ if !is_custom => Aggregation::AllOrNothing,
            "min" => Aggregation::Min,
            "max" => Aggregation::Max,
            _ => Aggregation::Sum,
        };
        (points.unwrap_or(0.0), aggregation)
    }
}
