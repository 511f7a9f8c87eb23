//! The legacy format's tree of graders, as a flat list of groups.

use std::collections::BTreeMap;

use super::Problem;
use super::data::{SAMPLE, SECRET};
use super::folders::Folders;
use super::grader::{COMBINING, Scales, VERDICTS, group_name, top_of};
use super::legacy_node::{Node, Rejected};
use crate::domain::{Aggregation, NoteKind, OnReject, TestGroup};
use crate::package::import::Import;
use crate::package::yaml::{self, Loose};

struct Grading<'a> {
    folders: &'a Folders,
    /// Whether the checker gives the scores.
    is_custom: bool,
    scales: Scales,
}

pub fn read(import: &mut Import, problem: &Problem, folders: &Folders) {
    let checker = import.package.programs.checker.as_ref();
    let writes_scores = checker.is_some_and(|checker| checker.source.text.contains("score"));
    let is_custom = problem.is("score") || !problem.is_legacy && writes_scores;
    let mut grading = Grading { folders, is_custom, scales: Scales::default() };
    let tests = &import.package.tests;
    let secret = (0..tests.len()).filter(|at| !tests[*at].sample).collect();
    let samples_score = tests.iter().any(|test| test.sample)
        && folders.inherited(SAMPLE, "accept_score").number() != Some(0.0)
        && !folders.inherited("data/", "grader_flags").words().contains(&"ignore_sample".into());
    if samples_score {
        import.note(NoteKind::Approximated, "The package lets samples score; here they never do.");
    }
    let mut root = grading.node(import, SECRET.to_owned(), secret);
    let mut needs_every_test = !root.is_lenient && root.adds_up();
    let above = folders.inherited("data/", "grader_flags").words();
    if needs_every_test && (root.has_grader || problem.is_domjudge) {
        let text = "Kattis's default grader would give nothing once a test fails, but the package has \
            a grader of its own or is also for DOMjudge. Here the other tests keep their points.";
        import.note(NoteKind::Warning, text);
        (root.is_lenient, root.stops_early, needs_every_test) = (true, false, false);
    } else if needs_every_test && above.contains(&"always_accept".into()) {
        // `data/` accepts whatever `data/secret/` has scored.
        (root.is_lenient, needs_every_test) = (true, false);
    }
    match needs_every_test && !root.children.is_empty() {
        true => grading.add_parts(import, &root, 1.0, OnReject::VoidProblem),
        false => grading.flatten(import, &root, 1.0),
    }
    grading.scales.settle(import);
}

impl Grading<'_> {
    fn node(&self, import: &mut Import, folder: String, members: Vec<usize>) -> Node {
        let (mut tests, mut below) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for at in members {
            match import.package.tests[at].origin[folder.len()..].split_once('/') {
                Some((name, _)) => below.entry(format!("{folder}{name}/")).or_default().push(at),
                None => tests.push(at),
            }
        }
        let mut children: Vec<_> =
            below.into_iter().map(|(it, members)| self.node(import, it, members)).collect();
        let inherited = |key| self.folders.inherited(&folder, key);
        let flags = inherited("grader_flags").words();
        let last =
            |kind: &[&str]| flags.iter().rfind(|flag| kind.contains(&flag.as_str())).cloned();
        let combine = last(&COMBINING).unwrap_or_else(|| "sum".into());
        let verdict = last(&VERDICTS);
        let is_lenient = verdict.as_deref() == Some("always_accept")
            || last(&["accept_if_any_accepted"]).is_some();

        let all_are = |kind| children.iter().all(|child| child.rejected == kind);
        let rejected = match verdict.as_deref() {
            Some("always_accept") => Rejected::Never,
            _ if tests.is_empty() && all_are(Rejected::Never) => Rejected::Never,
            _ if all_are(Rejected::ByAnyTest)
                && (!is_lenient || tests.len() + children.len() == 1) =>
            {
                Rejected::ByAnyTest
            }
            _ => Rejected::Otherwise,
        };
        let mut stops_early = inherited("on_reject") != "continue";
        let has_range =
            |folder: &str| self.folders.own(folder).is_some_and(|(_, it)| !it["range"].is_null());
        // Folders that only add up a checker's points share the one maximum that is stated.
        let only_adds = |it: &Node| it.is_lenient && it.combine == "sum" && !it.is_bounded;
        let is_merged = self.is_custom
            && combine == "sum"
            && has_range(&folder)
            && !children.is_empty()
            && children.iter().all(only_adds);
        if is_merged {
            stops_early &= !tests.is_empty() || !all_are(Rejected::Never);
            stops_early |= children.iter().any(Node::stops_anywhere);
            tests.extend(children.drain(..).flat_map(|child| child.all_tests()));
        }
        let is_bounded = has_range(&folder) || children.iter().any(|child| child.is_bounded);

        let file = self.folders.nearest(&folder, &["accept_score"]);
        let each = file
            .and_then(|(path, keys)| yaml::points(import, path, keys, "accept_score"))
            .unwrap_or(1.0);
        let scores = tests.iter().map(|_| each).chain(children.iter().map(|child| child.points));
        let count = (tests.len() + children.len()).max(1) as f64;
        let mut points = match &*combine {
            "sum" => {
                each * tests.len() as f64 + children.iter().map(|child| child.points).sum::<f64>()
            }
            "avg" if children.is_empty() => each,
            "avg" => scores.sum::<f64>() / count,
            "min" => scores.reduce(f64::min).unwrap_or(0.0),
            _ => scores.fold(0.0, f64::max),
        };
        let has_grader = inherited("grading") == "custom";
        if has_grader {
            let text = "The package's own grader is not run, so scores may differ from its judge's. \
                Each group is worth the top of its `range`, and its tests are combined as the \
                default grader would. Compare the groups with `graders/`; `groups` in \
                `outjudge.yaml` can say otherwise.";
            import.note(NoteKind::Warning, text);
        }
        if children.is_empty() {
            // A range that is only inherited is the parent's maximum, so it merely caps.
            let own = has_range(&folder);
            match top_of(inherited("range")) {
                Some(most) if (self.is_custom || has_grader) && (own || folder == SECRET) => {
                    points = most
                }
                Some(most) if points > most || (points - most).abs() < 1e-6 => points = most,
                _ => {}
            }
        }
        // A rejected group scores nothing, so only a lenient one can pay for a wrong output.
        let pays = inherited("reject_score").number().is_some_and(|score| score != 0.0);
        if pays && is_lenient && !tests.is_empty() {
            import.fault(format!(
                "`reject_score` gives wrong outputs in `{folder}` a score, and here they have 0"
            ));
        }
        let own_points = if children.is_empty() { points } else { each * tests.len() as f64 };
        Node {
            folder,
            tests,
            children,
            combine,
            is_lenient,
            stops_early,
            rejected,
            is_merged,
            has_grader,
            is_bounded,
            points,
            own_points,
        }
    }

    /// Adds the groups for `node`, whose points count `scale` times.
    fn flatten(&mut self, import: &mut Import, node: &Node, scale: f64) {
        if node.is_lenient && node.adds_up() && !node.children.is_empty() {
            let on_reject = if node.stops_early { OnReject::Break } else { OnReject::Continue };
            return self.add_parts(import, node, scale, on_reject);
        }
        let aggregation = match &*node.combine {
            _ if !node.is_lenient && !self.is_custom => Aggregation::AllOrNothing,
            "min" if !self.is_custom => Aggregation::AllOrNothing,
            "min" => Aggregation::Min,
            "max" => Aggregation::Max,
            _ => Aggregation::Sum,
        };
        let is_capped = node.is_bounded || node.folder == SECRET;
        if self.is_custom
            && !(is_capped && top_of(self.folders.inherited(&node.folder, "range")).is_some())
        {
            let (folder, points) = (&node.folder, node.points);
            let text = format!(
                "`{folder}` has no highest score in `range`, so it is worth {points}. If its scores have no maximum, put `scale: raw` in `outjudge.yaml`."
            );
            import.note(NoteKind::Warning, text);
        }
        let tests = node.all_tests();
        let group = TestGroup::new(&group_name(&node.folder), node.points * scale, aggregation);
        let on_reject = node.on_reject(aggregation).unwrap_or_else(|| {
            let folder = &node.folder;
            let text = format!(
                "`{folder}` is scored by the {aggregation} of all its tests, whichever fail. Its own \
                 judge goes by the verdicts of its folders, or leaves out what follows a failure, \
                 and may then give another score. `groups` in `outjudge.yaml` can say otherwise."
            );
            import.note(NoteKind::Warning, text);
            OnReject::Continue
        });
        let is_inner = node.folder != SECRET && !node.has_grader;
        if is_inner && !node.is_lenient && node.combine != "min" && tests.len() > 1 {
            let text = "A rejected group earns nothing, as the format says. problemtools would count \
                the points that it had gathered.";
            import.note(NoteKind::Approximated, text);
        }
        if self.is_custom {
            self.scales.add(&node.combine, tests.len(), scale);
        }
        import.group_tests(TestGroup { on_reject, ..group }, &tests);
    }

    /// Adds the groups of the folders that `node` adds up, and one of its own tests. `on_reject` is
    /// what a rejected folder or test costs there.
    fn add_parts(&mut self, import: &mut Import, node: &Node, scale: f64, on_reject: OnReject) {
        let count = node.tests.len() + node.children.len();
        let scale = if node.combine == "avg" { scale / count as f64 } else { scale };
        let breaks = on_reject == OnReject::Break;
        // Tests and folders are judged in one order, and a mean is of what has been judged.
        let mut is_exact = !breaks || node.tests.is_empty();
        let mut barrier = None;
        for (at, child) in node.children.iter().enumerate() {
            let first = import.package.groups.len();
            self.flatten(import, child, scale);
            let added = &mut import.package.groups[first..];
            added.iter_mut().for_each(|group| group.requires.extend(barrier.clone()));
            let is_last = at + 1 == node.children.len();
            match (on_reject, child.rejected, added) {
                (OnReject::Continue, ..) | (_, Rejected::Never, _) => {}
                (OnReject::Break, ..) if is_last => {}
                (OnReject::Break, Rejected::ByAnyTest, [group]) if !self.is_custom => {
                    barrier = Some(group.name.clone());
                    is_exact &= node.combine == "sum";
                }
                (OnReject::VoidProblem, Rejected::ByAnyTest, added) => {
                    added.iter_mut().for_each(|group| group.on_reject = on_reject);
                }
                _ => is_exact = false,
            }
        }
        if !is_exact {
            let folder = &node.folder;
            let there = if breaks { "stops judging" } else { "gives no points" };
            let text = format!(
                "The package's own judge {there} once a part of `{folder}` is rejected. Here the \
                 other parts may keep their points, each out of its own share. `groups` in \
                 `outjudge.yaml` can say otherwise."
            );
            import.note(NoteKind::Warning, text);
        }
        let own =
            TestGroup::new(&group_name(&node.folder), node.own_points * scale, Aggregation::Sum);
        if !node.tests.is_empty() {
            import.group_tests(TestGroup { on_reject, ..own }, &node.tests);
        }
    }
}
