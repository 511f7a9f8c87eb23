//! The legacy format's tree of graders, as a flat list of groups.

use std::collections::BTreeMap;

use super::Problem;
use super::data::{Folders, SAMPLE, SECRET};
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
    /// The most that it can score.
    points: f64,
    /// The part of that which its own tests give.
    own_points: f64,
}

struct Grading<'a> {
    folders: &'a Folders,
    /// Whether the checker gives the scores.
    is_custom: bool,
}

pub fn read(import: &mut Import, problem: &Problem, folders: &Folders) {
    let checker = import.package.programs.checker.as_ref();
    let writes_scores = checker.is_some_and(|checker| checker.source.text.contains("score"));
    let grading =
        Grading { folders, is_custom: problem.is("score") || !problem.is_legacy && writes_scores };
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
        root.is_lenient = true;
    }
    grading.flatten(import, &root, 1.0);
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
        let children: Vec<_> =
            below.into_iter().map(|(it, members)| self.node(import, it, members)).collect();
        let inherited = |key| self.folders.inherited(&folder, key);
        let flags = inherited("grader_flags").words();
        let last =
            |kind: &[&str]| flags.iter().rfind(|flag| kind.contains(&flag.as_str())).cloned();
        let combine = last(&["sum", "avg", "min", "max"]).unwrap_or_else(|| "sum".into());
        let verdict = last(&["worst_error", "no_errors", "first_error", "always_accept"]);
        let is_lenient = verdict.as_deref() == Some("always_accept")
            || last(&["accept_if_any_accepted"]).is_some();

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
            let text = "The package's own grader is not run: groups are scored by their `range`.";
            import.note(NoteKind::Approximated, text);
        }
        if children.is_empty() {
            // A range that is only inherited is the parent's maximum, so it merely caps.
            let own = self.folders.own(&folder).is_some_and(|(_, keys)| !keys["range"].is_null());
            match inherited("range").words().get(1).and_then(|most| yaml::number(most)) {
                Some(most) if (self.is_custom || has_grader) && (own || folder == SECRET) => {
                    points = most
                }
                Some(most) if points > most || (points - most).abs() < 1e-6 => points = most,
                None if self.is_custom => {
                    let text = format!(
                        "`{folder}` has no highest score in `range`, so it is worth {points}."
                    );
                    import.note(NoteKind::Approximated, text);
                }
                _ => {}
            }
        }
        if inherited("reject_score").number().is_some_and(|score| score != 0.0) {
            import.note(
                NoteKind::Approximated,
                "`reject_score` is dropped: a wrong output scores 0.",
            );
        }
        let own_points = if children.is_empty() { points } else { each * tests.len() as f64 };
        Node { folder, tests, children, combine, is_lenient, points, own_points }
    }

    /// Adds the groups for `node`, whose points count `scale` times.
    fn flatten(&self, import: &mut Import, node: &Node, scale: f64) {
        let adds_up = matches!(&*node.combine, "sum" | "avg");
        if node.is_lenient && adds_up && !node.children.is_empty() {
            let count = node.tests.len() + node.children.len();
            let scale = if node.combine == "avg" { scale / count as f64 } else { scale };
            node.children.iter().for_each(|child| self.flatten(import, child, scale));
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
        let stops_early = self.folders.inherited(&node.folder, "on_reject") != "continue";
        let is_exact = match aggregation {
            Aggregation::AllOrNothing => {
                !node.is_lenient
                    || node.children.iter().all(|it| !it.is_lenient || it.combine == "min")
            }
            Aggregation::Min => node.children.is_empty(),
            _ => node.children.is_empty() && node.is_lenient && !stops_early,
        };
        if !is_exact {
            let folder = &node.folder;
            let text = format!(
                "`{folder}` is scored by the {aggregation} of all its tests, whichever fail."
            );
            import.note(NoteKind::Approximated, text);
        }
        add(import, node, node.all_tests(), node.points * scale, aggregation);
    }
}

impl Node {
    fn all_tests(&self) -> Vec<usize> {
        self.children.iter().flat_map(Self::all_tests).chain(self.tests.iter().copied()).collect()
    }
}

fn add(import: &mut Import, node: &Node, tests: Vec<usize>, points: f64, aggregation: Aggregation) {
    let name = node.folder[SECRET.len()..].trim_end_matches('/').replace('/', "-");
    if name.is_empty() {
        import.group_the_rest(points, aggregation);
    } else if !tests.is_empty() {
        import.add_group(&name, points, aggregation);
        tests.into_iter().for_each(|at| import.package.tests[at].group = Some(name.clone()));
    }
}
