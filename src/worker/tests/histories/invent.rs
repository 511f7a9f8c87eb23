//! Random sets and contests, in the model's terms and as an admin would send them.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use super::PROBLEMS;
use crate::app::SetUpload;
use crate::domain::ProgramRole;
use crate::worker::tests::judge::{file, time};
use crate::worker::tests::model::{Checker, Contest, Groups, Set, Test};

const GROUPS: [&str; 2] = ["first", "second"];
const GENERATOR: &str = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap()); }"#;
const SOLVER: &str = r#"fn main() {
    println!("{}LETTER", std::io::read_to_string(std::io::stdin()).unwrap().trim());
}"#;
const CHECKER: &str = r#"fn main() {
    let args: Vec<String> = std::env::args().collect();
    let answer = std::fs::read_to_string(&args[2]).unwrap();
    match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
        "junk" if FRAGILE => panic!(),
        "half" => std::fs::write(format!("{}/score_multiplier.txt", args[3]), "0.5").unwrap(),
        output if output != answer.trim() => std::process::exit(43),
        _ => {}
    }
    std::process::exit(42)
}"#;

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Inputs and answers are few, so that tests often share one or both.
    fn test(&mut self, name: &str) -> Test {
        let input = (1 + self.below(5)).to_string();
        let answer = format!("{input}{}", self.pick(&['x', 'x', 'y']));
        let (sample, weight) = (name == "s", self.pick(&[1, 1, 3]));
        Test { name: name.into(), input, answer, sample, weight, group: self.below(2) }
    }

    pub fn first_set(&mut self, problem: usize) -> Set {
        let tests = ["s", "a", "b", "c"].map(|name| self.test(name)).into();
        let checker = if problem == 0 && self.one_in(2) { Checker::Fragile } else { Checker::None };
        self.settle(Set { tests, groups: None, checker, solver: (problem == 1).then_some('x') })
    }

    pub fn revised(&mut self, mut set: Set) -> Set {
        for _ in 0..=self.below(2) {
            let any = 1 + self.below(set.tests.len() - 1);
            let unused = ["a", "b", "c", "d", "e"]
                .into_iter()
                .find(|it| set.tests.iter().all(|test| test.name != *it));
            match (self.below(9), unused) {
                (0 | 1, _) => set.tests[any] = self.test(&set.tests[any].name),
                (2, _) if set.tests.len() > 3 => drop(set.tests.remove(any)),
                (3, Some(name)) => set.tests.push(self.test(name)),
                (4, Some(name)) => set.tests[any].name = name.into(),
                (5, _) => set.tests[0].sample ^= true,
                (6, _) => {
                    set.groups = self.one_in(2).then(|| Groups {
                        second_requires_first: self.one_in(2),
                        on_reject: self.pick(&["continue", "break", "void_group", "void_problem"]),
                    })
                }
                _ if set.solver.is_some() => set.solver = Some(self.pick(&['x', 'y'])),
                _ => set.checker = self.pick(&[Checker::None, Checker::Fragile, Checker::Mended]),
            }
        }
        self.settle(set)
    }

    /// Makes a set one that the judge takes, in the order in which it keeps the tests.
    fn settle(&mut self, mut set: Set) -> Set {
        set.tests.sort_by_key(|test| (test.name != "s", test.name.clone()));
        (set.tests[1].group, set.tests[2].group) = (0, 1);
        for test in &mut set.tests {
            if let Some(letter) = set.solver {
                test.answer = format!("{}{letter}", test.input);
            }
        }
        set
    }

    pub fn contest(&mut self, starts: i64) -> Contest {
        let (attempts, ends) = (self.pick(&[None, None, Some(false), Some(true)]), starts + 1500);
        Contest {
            icpc: self.one_in(2),
            last_counts: self.one_in(2),
            starts,
            ends,
            freeze: self.one_in(3).then_some(ends - 600),
            withhold: self.one_in(4),
            max_tries: self.pick(&[None, Some(2), Some(4)]),
            wait: self.pick(&[0, 0, 120]),
            attempts,
            problems: if attempts == Some(true) { vec![1] } else { vec![0, 1] },
            ..Contest::default()
        }
    }
}

pub fn rules_of(contest: &Contest) -> Value {
    json!({
        "title": "Cup", "groups": ["class"], "withhold": contest.withhold, "attempts": contest.attempts,
        "scoring": if contest.icpc { "icpc" } else { "points" },
        "counting": if contest.last_counts { "last" } else { "best" },
        "starts_at": time(contest.starts), "ends_at": time(contest.ends), "freeze_at": contest.freeze.map(time),
        "max_tries": contest.max_tries, "wait_seconds": contest.wait,
        "problems": Vec::from_iter(contest.problems.iter().map(|problem| PROBLEMS[*problem])),
    })
}

/// A plain archive with settings, which states the whole of a set.
pub fn upload_of(set: &Set) -> SetUpload {
    let (mut files, mut tests) = (Vec::new(), Vec::new());
    for Test { name, input, answer, sample, weight, group } in &set.tests {
        let stem = wire_name(name);
        files.push(file(&format!("{stem}.in"), format!("{input}\n")));
        files.extend(
            set.solver.is_none().then(|| file(&format!("{stem}.ans"), format!("{answer}\n"))),
        );
        tests.push(
            json!({"name": stem, "sample": sample, "weight": weight, "group": GROUPS[*group]}),
        );
    }
    let groups = set.groups.map_or(json!([]), |Groups { second_requires_first, on_reject }| {
        let requires = &GROUPS[..usize::from(second_requires_first)];
        json!([{"name": GROUPS[0], "points": 40, "aggregation": "all_or_nothing"},
               {"name": GROUPS[1], "points": 60, "aggregation": "sum", "requires": requires,
                "on_reject": on_reject}])
    });
    let mut programs = Vec::new();
    if let Some(letter) = set.solver {
        programs.push((
            ProgramRole::Solver,
            file("a.rs", SOLVER.replace("LETTER", &letter.to_string())),
        ));
        programs.push((ProgramRole::Generator, file("a.rs", GENERATOR)));
    }
    if set.checker != Checker::None {
        let is_fragile = (set.checker == Checker::Fragile).to_string();
        programs
            .push((ProgramRole::Checker, file("a.rs", CHECKER.replace("FRAGILE", &is_fragile))));
    }
    let changes = json!({"tests": tests, "groups": groups, "remove": ["checker"]});
    SetUpload {
        files,
        programs,
        changes: serde_json::from_value(changes).unwrap(),
        ..SetUpload::default()
    }
}

/// What the judge calls one of the model's tests. It keeps them in the order of these names.
pub fn wire_name(name: &str) -> String {
    if name == "s" { "0s".into() } else { name.into() }
}
