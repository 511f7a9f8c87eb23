//! What the parts of an export agree on: its format, and what each test is worth.

use std::collections::HashMap;

use crate::domain::{
    Aggregation, Checker, CheckerPoints, Objective, Protocol, TestGroup, word_enum,
};
use crate::package::{Package, PackageTest, rules};

word_enum! {
    /// The reader that an export is written for.
    #[derive(Default)]
    ExportFormat {
        #[default]
        Draft = "2023-07-draft",
        Current = "2025-09",
        /// 2025-09 as pass-fail, since BAPCtools reads no scoring problem.
        Bapctools = "bapctools",
        Domjudge = "domjudge",
    }
}

impl ExportFormat {
    pub(super) fn is_current(self) -> bool {
        matches!(self, Self::Current | Self::Bapctools)
    }
}

/// Secret tests that score together, each with its place in the package.
pub struct Part<'a> {
    /// A problem without groups has one that has no name.
    pub group: TestGroup,
    pub tests: Vec<(usize, &'a PackageTest)>,
}

pub struct Plan<'a> {
    pub package: &'a Package,
    pub format: ExportFormat,
    pub parts: Vec<Part<'a>>,
    /// Whether the problem has more to say than that all tests must pass.
    pub has_scores: bool,
    /// Whether the export says it to other judges.
    pub is_scored: bool,
    /// The output validator's flags, where `problem.yaml` states them for all tests. Older
    /// releases of DOMjudge read them only there.
    pub common_flags: Option<String>,
    /// By place: what a checker's points are out of, and whether only full marks score.
    stakes: HashMap<usize, (f64, bool)>,
}

impl<'a> Plan<'a> {
    pub fn new(package: &'a Package, format: ExportFormat) -> Self {
        let secret = || package.tests.iter().enumerate().filter(|(_, test)| !test.sample);
        let part = |group: &TestGroup| Part {
            tests: secret().filter(|(_, test)| test.group.as_ref() == Some(&group.name)).collect(),
            group: group.clone(),
        };
        let mut parts: Vec<_> = package.groups.iter().map(part).collect();
        if parts.is_empty() {
            let group = TestGroup::new("", 100.0, Aggregation::Sum);
            parts.push(Part { group, tests: secret().collect() });
        }
        let checker = package.programs.checker.as_ref();
        let has_scores = !package.groups.is_empty()
            || package.objective.is_some()
            || parts.iter().any(|part| !part.is_even())
            || checker.is_some_and(|it| it.protocol == Protocol::Icpc && it.seems_to_score());
        let is_scored = has_scores && format != ExportFormat::Bapctools;
        let mut plan = Self {
            package,
            format,
            parts,
            has_scores,
            is_scored,
            common_flags: None,
            stakes: HashMap::new(),
        };
        for Part { group, tests } in &plan.parts {
            let weights: f64 = tests.iter().map(|(_, test)| test.weight).sum();
            for (at, test) in tests {
                let worth = match group.aggregation {
                    Aggregation::Sum if weights > 0.0 && !plan.takes_means() => {
                        group.points * test.weight / weights
                    }
                    _ => group.points,
                };
                plan.stakes.insert(*at, (worth, group.aggregation == Aggregation::AllOrNothing));
            }
        }
        let tests = package.tests.iter().enumerate();
        let mut flags = tests.map(|(at, test)| plan.output_args(at, test).join(" "));
        let first = flags.next().filter(|_| format == ExportFormat::Domjudge);
        plan.common_flags = first.filter(|first| flags.all(|other| other == *first));
        plan
    }

    pub fn checker(&self) -> Option<&'a Checker> {
        self.package.programs.checker.as_ref()
    }

    /// Whether other judges are told to add the checker's values up.
    pub fn is_unbounded(&self) -> bool {
        self.is_scored && self.package.objective.is_some()
    }

    pub fn minimises(&self) -> bool {
        self.is_scored && self.package.objective == Some(Objective::Min)
    }

    /// Only the legacy version can say that lower is better.
    pub fn is_legacy(&self) -> bool {
        self.format == ExportFormat::Domjudge || self.minimises()
    }

    /// Whether the checker scores each test out of its whole group's points.
    pub fn takes_means(&self) -> bool {
        self.checker().is_some_and(|checker| checker.dialect.points == CheckerPoints::OutOfGroup)
    }

    pub fn total(&self) -> f64 {
        self.parts.iter().map(|part| part.group.points).sum()
    }

    /// A sample is worth 0.
    pub fn worth(&self, at: usize) -> f64 {
        self.stakes.get(&at).map_or(0.0, |(worth, _)| *worth)
    }

    /// What the adapter takes a test to be worth unless it is told.
    pub fn usual_worth(&self) -> f64 {
        self.package.tests.iter().position(|test| !test.sample).map_or(0.0, |at| self.worth(at))
    }

    /// The file in which the adapter reports part marks. Without one they count as wrong.
    pub fn score_file(&self) -> &'static str {
        match self.format {
            _ if !self.is_scored => "",
            ExportFormat::Current if !self.is_unbounded() => "score_multiplier.txt",
            _ => "score.txt",
        }
    }

    /// The output validator's arguments for one test.
    pub fn output_args(&self, at: usize, test: &PackageTest) -> Vec<String> {
        let Some(checker) = self.checker() else {
            let flags = rules::to_icpc_flags(test.rule.or(self.package.rule).unwrap_or_default());
            return flags.iter().flat_map(|flag| flag.split(' ')).map(str::to_owned).collect();
        };
        let mut args = test.checker_args.clone();
        if checker.protocol != Protocol::Icpc && !checker.gives_values() {
            if self.worth(at) != self.usual_worth() {
                args.push(format!("outjudge_worth={}", self.worth(at)));
            }
            if self.is_scored && self.stakes.get(&at).is_none_or(|(_, is_whole)| *is_whole) {
                args.push("outjudge_whole".into());
            }
        }
        args
    }

    /// The reason why the format's judge would read the checker's scores wrongly, if it would.
    pub fn misread_scores(&self) -> Option<&'static str> {
        if self.minimises() && self.format != ExportFormat::Draft {
            return Some("lower values are better, which only the default export can say");
        }
        if self.is_unbounded() && self.format == ExportFormat::Domjudge {
            return Some("its values have no maximum");
        }
        if self.package.part_marks.is_some()
            && matches!(self.format, ExportFormat::Current | ExportFormat::Domjudge)
        {
            return Some("it gives part marks without a checker");
        }
        let checker =
            self.checker().filter(|it| it.protocol == Protocol::Icpc && self.is_scored)?;
        let writes = |file| checker.source.text.contains(file);
        if checker.dialect.points == CheckerPoints::Ignored && writes("score.txt") {
            Some("the checker writes scores that must not count")
        } else if self.format == ExportFormat::Domjudge && writes("score_multiplier") {
            Some("the checker writes `score_multiplier.txt`, which DOMjudge does not read")
        } else if self.takes_means()
            && (self.format.is_current() || !self.parts.iter().all(Part::is_even))
        {
            Some("the checker scores each test out of its whole group's points")
        } else {
            None
        }
    }
}

impl Part<'_> {
    pub fn is_even(&self) -> bool {
        self.tests.windows(2).all(|pair| pair[0].1.weight == pair[1].1.weight)
    }
}
