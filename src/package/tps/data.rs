//! `gen/data`: which command makes each test, and which subtasks hold it.

use std::collections::BTreeSet;

/// One line that makes a test.
pub struct Line {
    pub number: usize,
    /// TPS's name for it in a task that is not output-only.
    pub name: String,
    pub command: String,
    pub args: Vec<String>,
}

pub struct TestSet {
    pub name: String,
    pub is_subtask: bool,
    /// Places among the lines, with those of the sets that it includes.
    pub tests: BTreeSet<usize>,
}

#[derive(Default)]
pub struct Data {
    pub lines: Vec<Line>,
    pub sets: Vec<TestSet>,
}

pub fn parse(text: &str) -> Result<Data, String> {
    let (mut data, mut prefix, mut count) = (Data::default(), String::new(), 0);
    for (number, line) in (1..).zip(text.lines()) {
        let fault = |what: &str| format!("`gen/data`, line {number}: {what}");
        let outside = || fault("no `@subtask` or `@testset` comes before it");
        match &line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [first, ..] if first.starts_with('#') => {}
            [kind @ ("@subtask" | "@testset"), name, ..] => {
                let is_subtask = *kind == "@subtask";
                let subtasks = data.sets.iter().filter(|set| set.is_subtask).count();
                prefix = if is_subtask { subtasks.to_string() } else { (*name).into() };
                count = 0;
                data.sets.push(TestSet {
                    name: (*name).into(),
                    is_subtask,
                    tests: BTreeSet::new(),
                });
            }
            ["@include", names @ ..] => {
                for name in names {
                    let other = data.sets.iter().find(|set| set.name == *name);
                    let other =
                        other.ok_or_else(|| fault(&format!("`{name}` is not defined yet")))?;
                    let tests = other.tests.clone();
                    data.sets.last_mut().ok_or_else(outside)?.tests.extend(tests);
                }
            }
            [first, ..] if first.starts_with('@') => {
                return Err(fault(&format!("`{first}` is unknown, or lacks a name")));
            }
            [command, args @ ..] => {
                data.sets.last_mut().ok_or_else(outside)?.tests.insert(data.lines.len());
                count += 1;
                let (command, args) =
                    ((*command).into(), args.iter().map(|&it| it.into()).collect());
                data.lines.push(Line {
                    number,
                    name: format!("{prefix}-{count:02}"),
                    command,
                    args,
                });
            }
        }
    }
    Ok(data)
}
