//! The legacy format's tree of graders, as a flat list of groups.

use std::collections::BTreeMap;

use super::Problem;
use super::data::{SAMPLE, SECRET};
use super::folders::Folders;
use super::grader::{COMBINING, Scales, VERDICTS, group_name, top_of};
use crate::domain::{Aggregation, NoteKind};
use crate::package::import::Import;
use crate::package::yaml::{self, Loose};

/// A folder of tests, with what its `testdata.yaml` files say.
struct Node {
    folder: String,
    tests: Vec<usize>,
    children: Vec<Node>,
    /// `sum`, `avg`, `min` or `max`.
    combine: String,
    /// Whether it still scores when a test in it fails.
    is_lenient: bool,
    /// Whether what follows a failure in it is not judged.
    stops_early: bool,
    /// The most that it can score.
    points: f64,
    /// Whether it, or a folder in it, states a `range`.
    is_bounded: bool,
    /// The part of that which its own tests give.
    own_points: f64,
}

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
    if !root.is_lenient && matches!(&*root.combine, "sum" | "avg") {
        let text = "The package scores nothing once a test fails; here the rest keep their points.";
        import.note(NoteKind::Approximated, text);
        (root.is_lenient, root.stops_early) = (true, root.stops_early && root.children.is_empty());
    }
    grading.flatten(import, &root, 1.0);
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

        let stops_early = inherited("on_reject") != "continue";
        let has_range =
            |folder: &str| self.folders.own(folder).is_some_and(|(_, it)| !it["range"].is_null());
        // Folders that only add up a checker's points share the one maximum that is stated.
        let only_adds = |it: &Node| it.is_lenient && it.combine == "sum" && !it.is_bounded;
        if self.is_custom
            && combine == "sum"
            && has_range(&folder)
            && children.iter().all(only_adds)
        {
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
            let text = "The package's own grader is not run: groups are scored by their `range`. \
                Where it scores otherwise, state the groups in `outjudge.yaml`.";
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
            is_bounded,
            points,
            own_points,
        }
    }

    /// Adds the groups for `node`, whose points count `scale` times.
    fn flatten(&mut self, import: &mut Import, node: &Node, scale: f64) {
        let adds_up = matches!(&*node.combine, "sum" | "avg");
        if node.is_lenient && adds_up && !node.children.is_empty() {
            let count = node.tests.len() + node.children.len();
            let scale = if node.combine == "avg" { scale / count as f64 } else { scale };
            let mut barrier = None;
            for child in &node.children {
                let first = import.package.groups.len();
                self.flatten(import, child, scale);
                for group in &mut import.package.groups[first..] {
                    group.requires.extend(barrier.clone());
                }
                // Under `on_reject: break`, a rejected group ends the judging.
                if node.stops_early && !child.is_lenient && !self.is_custom {
                    barrier = Some(group_name(&child.folder));
                }
            }
            return add(
                import,
                node,
                node.tests.clone(),
                node.own_points * scale,
                Aggregation::Sum,
            );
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
            let text =
                format!("`{folder}` has no highest score in `range`, so it is worth {points}.");
            import.note(NoteKind::Warning, text);
        }
        let is_exact = match aggregation {
            _ if node.children.is_empty() && node.tests.len() == 1 => true,
            Aggregation::AllOrNothing => {
                !node.is_lenient
                    || node.children.iter().all(|it| !it.is_lenient || it.combine == "min")
            }
            Aggregation::Min => node.children.is_empty(),
            _ => node.children.is_empty() && node.is_lenient && !node.stops_early,
        };
        if !is_exact {
            let folder = &node.folder;
            let text = format!(
                "`{folder}` is scored by the {aggregation} of all its tests, whichever fail."
            );
            import.note(NoteKind::Warning, text);
        }
        let tests = node.all_tests();
        if self.is_custom {
            self.scales.add(&node.combine, tests.len(), scale);
        }
        add(import, node, tests, node.points * scale, aggregation);
    }
}

impl Node {
    fn all_tests(&self) -> Vec<usize> {
        self.children.iter().flat_map(Self::all_tests).chain(self.tests.iter().copied()).collect()
    }
}

fn add(import: &mut Import, node: &Node, tests: Vec<usize>, points: f64, aggregation: Aggregation) {
    let name = group_name(&node.folder);
    if name.is_empty() {
        import.group_the_rest(points, aggregation);
    } else if !tests.is_empty() {
        import.add_group(&name, points, aggregation);
        tests.into_iter().for_each(|at| import.package.tests[at].group = Some(name.clone()));
    }
}
