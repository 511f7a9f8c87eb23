//! A contest's rules as the fields of a form, and back.

use std::collections::BTreeMap;

use crate::app::{Error, Result};
use crate::domain::{ContestRules, Counting, LatePolicy, Period, Time, time_zone};
use crate::web::pages::fields::{Fields, or_blank, tick};

pub const COUNTINGS: [(Counting, &str); 2] =
    [(Counting::Best, "The best"), (Counting::Last, "The last")];

pub const PERIODS: [(Period, &str); 2] = [(Period::Day, "Day"), (Period::Hour, "Hour")];

pub const INPUTS: [(&str, &str); 3] = [
    ("false", "The stored inputs"),
    ("true", "Personal and timed: only attempts score"),
    ("", "Either, where a problem offers attempts"),
];

pub const AUDIENCES: [(&str, &str); 4] = [
    ("", "Whoever can see the contest"),
    ("public", "Anyone, spectators too"),
    ("participants", "Only users who can take part"),
    ("own", "Private marks: each sees only their own row"),
];

/// What an `<input type="datetime-local">` holds.
const LOCAL_TIME: &str = "%Y-%m-%dT%H:%M";

pub fn fill(rules: &ContestRules) -> Fields {
    let local = |at: Time| at.in_zone(&rules.time_zone, LOCAL_TIME);
    let mut form = Fields::from_iter([
        ("title", rules.title.clone()),
        ("scoring", rules.scoring.to_string()),
        ("counting", rules.counting.to_string()),
        ("time_zone", rules.time_zone.clone()),
        ("starts_at", local(rules.starts_at)),
        ("ends_at", local(rules.ends_at)),
        ("freeze_at", or_blank(rules.freeze_at.map(local))),
        ("feedback", rules.feedback.to_string()),
        ("max_tries", or_blank(rules.max_tries)),
        ("wait_seconds", or_blank(Some(rules.wait_seconds).filter(|seconds| *seconds > 0))),
        ("withhold", tick(rules.withhold)),
        ("require_source", tick(rules.require_source)),
        ("attempts", or_blank(rules.attempts)),
        ("team_size", or_blank(Some(rules.team_size).filter(|size| *size > 1))),
        ("scoreboard", or_blank(rules.scoreboard)),
        ("window_minutes", or_blank(rules.window_minutes)),
        ("late_until", or_blank(rules.late.map(|late| local(late.until)))),
        ("late_percent", or_blank(rules.late.map(|late| late.percent))),
        ("late_per", rules.late.map_or(Period::Day, |late| late.per).to_string()),
        ("owners", rules.owners.join(", ")),
        ("assistants", rules.assistants.join(", ")),
    ]);
    for slug in &rules.problems {
        form.add(format!("weight:{slug}"), or_blank(rules.weights.get(slug)));
    }
    form.set("problems", rules.problems.clone());
    form.set("groups", rules.groups.clone());
    form.read_with(&["starts_at", "ends_at", "freeze_at", "late_until"], "time_zone");
    form
}

/// Sorts the ticked problems by the numbers beside them. Those without one come last, and of two
/// with the same number, the one that was moved takes the place.
pub fn order_problems(form: &mut Fields) {
    let mut problems: Vec<_> = form.all("problems").iter().cloned().zip(1..).collect();
    problems.sort_by_key(|(slug, old_place): &(String, u32)| {
        let place = form.get(&format!("place:{slug}")).parse().unwrap_or(u32::MAX);
        (place, place.cmp(old_place))
    });
    form.set("problems", problems.into_iter().map(|(slug, _)| slug).collect());
}

/// Of a copy, as a local time in the original's zone.
pub fn read_start(form: &Fields, zone: &str) -> Result<Time> {
    let zone = time_zone(zone).map_err(|fault| Error::at("starts_at", fault))?;
    let local = zone.to_ambiguous_timestamp(form.required::<jiff::civil::DateTime>("starts_at")?);
    local
        .unambiguous()
        .map(Time::from)
        .map_err(|_| Error::at("starts_at", "The clocks change at that time."))
}

pub fn read(form: &Fields, old: Option<&ContestRules>) -> Result<ContestRules> {
    let zone_name = form.get("time_zone");
    let zone = time_zone(zone_name).map_err(|fault| Error::at("time_zone", fault))?;
    let instant = |name: &'static str, was: Option<Time>| -> Result<Option<Time>> {
        // An untouched field keeps its instant: its seconds, and its side of a change of the clocks.
        if was.is_some_and(|was| was.in_zone(zone_name, LOCAL_TIME) == form.get(name)) {
            return Ok(was);
        }
        let Some(local) = form.optional::<jiff::civil::DateTime>(name)? else { return Ok(None) };
        let instant = zone.to_ambiguous_timestamp(local).unambiguous().map_err(|_| {
            Error::at(name, format!("The clocks change at that time in {zone_name}. Give the zone as an offset, such as +01:00."))
        })?;
        Ok(Some(instant.into()))
    };
    let needed = |name, was| instant(name, was)?.ok_or_else(|| Error::at(name, "This is needed."));
    let until = instant("late_until", old.and_then(|old| old.late).map(|late| late.until))?;
    let late = match (until, form.optional("late_percent")?) {
        (Some(until), Some(percent)) => {
            Some(LatePolicy { until, percent, per: form.required("late_per")? })
        }
        (None, None) => None,
        _ => {
            return Err(Error::at(
                "late",
                "Give both a time and a loss for late work, or neither.",
            ));
        }
    };
    let mut weights = BTreeMap::new();
    for slug in form.all("problems") {
        let weight = form.parse(&format!("weight:{slug}"), "weights")?;
        weights.extend(weight.map(|weight: f64| (slug.clone(), weight)));
    }
    Ok(ContestRules {
        late,
        weights,
        window_minutes: form.optional("window_minutes")?,
        owners: form.names("owners"),
        assistants: form.names("assistants"),
        title: form.get("title").into(),
        scoring: form.required("scoring")?,
        counting: form.required("counting")?,
        starts_at: needed("starts_at", old.map(|old| old.starts_at))?,
        ends_at: needed("ends_at", old.map(|old| old.ends_at))?,
        freeze_at: instant("freeze_at", old.and_then(|old| old.freeze_at))?,
        time_zone: zone_name.into(),
        problems: form.all("problems").to_vec(),
        groups: form.all("groups").to_vec(),
        feedback: form.required("feedback")?,
        max_tries: form.optional("max_tries")?,
        wait_seconds: form.optional("wait_seconds")?.unwrap_or(0),
        withhold: form.is_on("withhold"),
        require_source: form.is_on("require_source"),
        attempts: form.optional("attempts")?,
        team_size: form.optional("team_size")?.unwrap_or(1),
        scoreboard: form.optional("scoreboard")?,
    })
}
