//! The form that makes a new version of a test set from its rule, limits, groups and samples.

use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use crate::app::{
    App, Error, ProblemSettings, Result, SetChanges, SetUpload, Target, Teacher, TestChanges,
    TestSetView,
};
use crate::domain::{Aggregation, Limits, Mode, OnReject, PartMarks, ProgramRole, Rule, TestGroup};
use crate::web::Shared;
use crate::web::extract::Path;
use crate::web::pages::chrome::Chrome;
use crate::web::pages::fields::{Fields, or_blank, tick};
use crate::web::pages::reader::Local;
use crate::web::pages::{Reply, Routes, go_to};

const SPARE_GROUP_ROWS: usize = 2;
const MOST_GROUP_ROWS: usize = 1000;
const MODES: [(Mode, &str); 3] = [
    (Mode::Lines, "Lines: spacing within a line is free"),
    (Mode::Tokens, "Tokens: line breaks are free too"),
    (Mode::Exact, "Exact: spacing counts"),
];
const REJECTIONS: [(OnReject, &str); 4] = [
    (OnReject::Continue, "That test"),
    (OnReject::Break, "The later tests too"),
    (OnReject::VoidGroup, "The group"),
    (OnReject::VoidProblem, "The whole problem"),
];
pub const OBJECTIVES: [(&str, &str); 2] = [("max", "Higher values"), ("min", "Lower values")];
pub const SCALES: [(&str, &str); 3] = [
    ("raw", "Its value, with no maximum"),
    ("relative", "Relative to the best value so far"),
    ("target", "Relative to a fixed target"),
];
pub const PART_MARKS: [(&str, &str); 3] =
    [("none", "None"), ("lines", "For each right line"), ("cases", "For each right Case k: block")];

pub fn routes() -> Routes {
    Router::new().route(
        "/admin/problems/{slug}/test-sets/{version}/settings",
        get(edit_settings).post(save_settings),
    )
}

#[derive(Template)]
#[template(path = "admin/set_settings.html")]
struct SettingsPage<'a> {
    chrome: Chrome,
    problem: ProblemSettings,
    set: TestSetView,
    form: &'a Fields,
    group_rows: usize,
}

impl SettingsPage<'_> {
    /// What a cell of one of the two tables holds.
    fn cell(&self, column: &str, row: impl ToString) -> &str {
        self.form.raw(&key(column, row))
    }

    fn roles(&self) -> Vec<ProgramRole> {
        let mut roles: Vec<ProgramRole> =
            self.set.programs.iter().map(|program| program.role).collect();
        roles.dedup();
        roles
    }
}

fn key(column: &str, row: impl ToString) -> String {
    format!("{column}:{}", row.to_string())
}

fn fill(set: &TestSetView) -> Fields {
    let mut form = Fields::from_iter([
        ("mode", set.rule.mode.to_string()),
        ("ignore_case", tick(set.rule.ignore_case)),
        ("abs_tol", or_blank(set.rule.abs_tol)),
        ("rel_tol", or_blank(set.rule.rel_tol)),
        ("time_ms", set.limits.time_ms.to_string()),
        ("memory_mib", set.limits.memory_mib.to_string()),
    ]);
    match set.marking.goal() {
        Some(goal) => {
            form.add("objective", goal.objective.as_str());
            form.add("scale", goal.scale.as_str());
            set.tests.iter().for_each(|it| form.add(key("target", &it.name), or_blank(it.target)));
        }
        None => form.add("part_marks", set.marking.part_marks.as_str()),
    }
    for (row, group) in set.groups.iter().enumerate() {
        form.add(key("name", row), &group.name);
        form.add(key("points", row), group.points.to_string());
        form.add(key("aggregation", row), group.aggregation.as_str());
        form.add(key("on_reject", row), group.on_reject.as_str());
        form.add(key("requires", row), group.requires.join(", "));
    }
    for test in &set.tests {
        form.add(key("sample", &test.name), tick(test.sample));
        form.add(key("group", &test.name), or_blank(test.group.as_ref()));
        form.add(key("weight", &test.name), test.weight.to_string());
    }
    form
}

fn group_rows(form: &Fields) -> usize {
    (0..MOST_GROUP_ROWS).take_while(|row| !form.all(&key("name", row)).is_empty()).count()
}

/// None for a row that was left empty.
fn read_group(form: &Fields, set: &TestSetView, row: usize) -> Result<Option<TestGroup>> {
    let [name, points, requires] = ["name", "points", "requires"].map(|it| key(it, row));
    if [&name, &points, &requires].iter().all(|cell| form.get(cell).is_empty()) {
        return Ok(None);
    }
    let lacks = |what| Error::at("groups", format!("The group in row {} has no {what}.", row + 1));
    let untouched = set.groups.get(row).filter(|_| !form.has_changed(&requires));
    Ok(Some(TestGroup {
        name: Some(form.get(&name))
            .filter(|it| !it.is_empty())
            .ok_or_else(|| lacks("name"))?
            .into(),
        points: form.parse(&points, "groups")?.ok_or_else(|| lacks("points"))?,
        aggregation: form
            .parse(&key("aggregation", row), "groups")?
            .unwrap_or(Aggregation::AllOrNothing),
        on_reject: form.parse(&key("on_reject", row), "groups")?.unwrap_or_default(),
        // A group's name can hold a comma.
        requires: untouched.map_or_else(|| form.list(&requires, ','), |it| it.requires.clone()),
    }))
}

fn read(form: &mut Fields, set: &TestSetView) -> Result<SetChanges> {
    form.rebase(fill(set))?;
    let groups = (0..group_rows(form)).filter_map(|row| read_group(form, set, row).transpose());
    let groups = groups.collect::<Result<Vec<_>>>()?;
    let drops_a_test = set.tests.iter().any(|test| form.is_on(&key("drop", &test.name)));
    if !form.has_changes() && groups == set.groups && !drops_a_test && !form.is_on("remove") {
        return Err(Error::invalid("You changed nothing, so no version was made."));
    }
    let (mut tests, mut group) = (Vec::new(), "");
    for name in set.tests.iter().map(|test| &test.name) {
        group = Some(form.get(&key("group", name))).filter(|it| !it.is_empty()).unwrap_or(group);
        tests.push(TestChanges {
            name: name.clone(),
            sample: Some(form.is_on(&key("sample", name))),
            group: Some(group.into()),
            weight: form.parse(&key("weight", name), "tests")?,
            target: Some(form.parse(&key("target", name), "tests")?),
            remove: form.is_on(&key("drop", name)),
        });
    }
    let keeps_scorer = !form.has("remove", ProgramRole::Checker.as_str());
    Ok(SetChanges {
        objective: form.optional("objective")?.filter(|_| keeps_scorer),
        scale: form.optional("scale")?.filter(|_| keeps_scorer),
        part_marks: form.optional("part_marks")?,
        rule: Some(Rule {
            mode: form.required("mode")?,
            ignore_case: form.is_on("ignore_case"),
            abs_tol: form.optional("abs_tol")?,
            rel_tol: form.optional("rel_tol")?,
        }),
        limits: Some(Limits {
            time_ms: form.required("time_ms")?,
            memory_mib: form.required("memory_mib")?,
        }),
        groups: Some(groups),
        tests,
        remove: form.all("remove").iter().filter_map(|role| role.parse().ok()).collect(),
    })
}

async fn settings_page(
    app: &App,
    chrome: Chrome,
    teacher: &Teacher,
    set: TestSetView,
    form: Fields,
) -> Reply {
    let problem = app.problems.settings(teacher, &set.problem).await?;
    let group_rows = match group_rows(&form) {
        rows if !form.has_failed() => rows + SPARE_GROUP_ROWS,
        rows => rows,
    };
    form.show(SettingsPage { chrome, problem, set, form: &form, group_rows })
}

async fn edit_settings(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path((slug, version)): Path<(String, u32)>,
) -> Reply {
    let set = app.test_sets.get(&teacher, &slug, version, Duration::ZERO).await?;
    let form = fill(&set);
    settings_page(&app, chrome, &teacher, set, form).await
}

async fn save_settings(
    State(app): Shared,
    chrome: Chrome,
    teacher: Teacher,
    Path((slug, version)): Path<(String, u32)>,
    mut form: Fields,
) -> Reply {
    let set = app.test_sets.get(&teacher, &slug, version, Duration::ZERO).await?;
    if form.get("action") == "add-rows" {
        return settings_page(&app, chrome, &teacher, set, form).await;
    }
    let imported = async {
        let (changes, reason) = (read(&mut form, &set)?, form.get("reason").into());
        let upload = SetUpload { changes, reason, base: Some(version), ..SetUpload::default() };
        app.test_sets.import(teacher.actor(), Target::Existing(&slug), upload).await
    };
    match imported.await {
        Ok((_, version)) => go_to(format!("/admin/problems/{slug}/test-sets/{version}")),
        Err(error) => settings_page(&app, chrome, &teacher, set, form.failed(error)?).await,
    }
}
