//! The rest of `problem.xml`: what changes the meaning of points, and what is not known.

use std::collections::BTreeSet;

use roxmltree::Node;

use super::FILE;
use super::xml::{all, first};
use crate::domain::{Aggregation, Checker, CheckerPoints, NoteKind};
use crate::package::import::Import;
use crate::package::yaml::number;
use crate::package::{names, programs};

const CMS_SETTINGS: &str = "files/cms_conf.py";
const PERCENT: &str = "treat-points-from-checker-as-percent";
/// The elements that bear on judging, with their known attributes and children.
const KNOWN: [(&str, &str); 6] = [
    (
        "judging",
        "cpu-name cpu-speed input-file output-file run-count testset \
         treat-points-from-checker-as-percent",
    ),
    (
        "judging/testset",
        "name time-limit memory-limit test-count input-path-pattern output-path-pattern \
         answer-path-pattern tests groups",
    ),
    ("judging/testset/tests/test", "method cmd sample group points description from-file"),
    ("judging/testset/groups/group", "name points points-policy feedback-policy dependencies"),
    ("assets", "checker validator validators solutions interactor programs scorer"),
    ("assets/checker", "name type source binary copy testset"),
];

pub fn review(import: &mut Import, problem: Node, testset: Node) {
    warn_of_the_unknown(import, problem);
    if first(problem, "assets/scorer").is_some() {
        import.fault(format!("`{FILE}` has a `scorer` to add up the tests, which is not run here"));
    }
    let kind = first(problem, "assets/checker").and_then(|checker| checker.attribute("type"));
    if let Some(kind) = kind.filter(|kind| *kind != "testlib") {
        import.package.programs.checker = None;
        programs::miss_checker(
            import,
            &format!("the `{kind}` protocol in `{FILE}` is not supported"),
        );
    }
    let others = all(problem, "judging/testset").into_iter().filter(|other| *other != testset);
    let others = names::listing(others.map(|other| other.attribute("name").unwrap_or("")));
    if !others.is_empty() {
        import.note(NoteKind::Warning, format!("One testset is read. Left out: {others}."));
    }
    for group in all(testset, "groups/group") {
        let policy = group.attribute("points-policy");
        if let Some(policy) = policy.filter(|it| !matches!(*it, "complete-group" | "each-test")) {
            import.fault(format!(
                "`{FILE}`: `points-policy` is `{policy}`, not complete-group or each-test"
            ));
        }
        if let Some(points) = group.attribute("points").filter(|it| number(it).is_none()) {
            import.fault(format!("`{FILE}`: a group's `points` is `{points}`, not a number"));
        }
    }
    if import.take(CMS_SETTINGS).is_some() {
        let text = format!(
            "`{CMS_SETTINGS}` is a program that may give CMS other scores, and is not run. The \
             points are those of `{FILE}`."
        );
        import.note(NoteKind::Warning, text);
    }
    review_points(import, problem, testset);
}

fn review_points(import: &mut Import, problem: Node, testset: Node) {
    let is_percent = first(problem, "judging").and_then(|it| it.attribute(PERCENT)) == Some("true");
    if is_percent {
        import.package.checker_dialect.points = CheckerPoints::Percent;
    }
    if !import.package.programs.checker.as_ref().is_some_and(Checker::seems_to_score) {
        return;
    }
    if !is_percent && all(testset, "tests/test").iter().all(|it| !it.has_attribute("points")) {
        let text = "The checker gives points, but no test has any. They are read as points out of \
            an equal share of 100; `checker_points` in `outjudge.yaml` can say otherwise.";
        import.note(NoteKind::Warning, text);
    }
    let groups = import.package.groups.iter();
    let whole = groups.filter(|it| it.aggregation == Aggregation::AllOrNothing && it.points > 0.0);
    let whole = names::listing(whole.map(|group| &group.name));
    if !whole.is_empty() {
        let text = format!(
            "The checker gives part marks, but under `complete-group` only full marks on every \
             test score: {whole}. Some judges give such a group its lowest marks; for that, set \
             its `aggregation` to `min`."
        );
        import.note(NoteKind::Warning, text);
    }
    let required: BTreeSet<_> = import.package.groups.iter().flat_map(|it| &it.requires).collect();
    let required = names::listing(required);
    if !required.is_empty() {
        let text = format!(
            "The checker gives part marks, but a group that others depend on passes only with full \
             marks on every test: {required}. Where part marks should do, take it out of `requires`."
        );
        import.note(NoteKind::Warning, text);
    }
}

fn warn_of_the_unknown(import: &mut Import, problem: Node) {
    for (path, known) in KNOWN {
        let mut found = BTreeSet::new();
        for node in all(problem, path) {
            found.extend(node.attributes().map(|attribute| attribute.name()));
            found.extend(node.children().filter(Node::is_element).map(|it| it.tag_name().name()));
        }
        found.retain(|name| !known.split(' ').any(|known| known == *name));
        if !found.is_empty() {
            let text = format!("`{FILE}` has unknown keys in `{path}`: {}.", names::listing(found));
            import.note(NoteKind::Warning, text);
        }
    }
}
