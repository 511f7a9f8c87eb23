//! Running a contest. Each button is offered only where it does something, and a stale page that
//! still has one is told why nothing was done.

use std::num::NonZeroU32;
use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;
use serde::Deserialize;

use crate::app::{App, Error, Result};
use crate::domain::{Contest, ContestRules, Party, Right, Ruling, SubmissionId, Time, User};
use crate::web::Shared;
use crate::web::extract::{Me, Path, Query};
use crate::web::pages::chrome::Chrome;
use crate::web::pages::contests::{ContestHeader, contest_header};
use crate::web::pages::done::Done;
use crate::web::pages::fields::{Fields, or_blank, tick};
use crate::web::pages::reader::{Local, Translate};
use crate::web::pages::widgets::InUrl;
use crate::web::pages::{Reply, Routes, unknown_action};

pub fn routes() -> Routes {
    Router::new().route("/contests/{contest}/manage", get(show_controls).post(act_on_contest))
}

#[derive(Template)]
#[template(path = "admin/contest_controls.html")]
struct ControlsPage<'a> {
    chrome: Chrome,
    header: ContestHeader,
    contest: Arc<Contest>,
    now: Time,
    /// The form for one user's ruling, and the one that was sent of the others.
    form: &'a Fields,
    other_form: &'a Fields,
    ruled: Vec<Party>,
    borrowed: Vec<(SubmissionId, String, String)>,
}

impl ControlsPage<'_> {
    /// Why the one button that could be offered is not.
    fn why_not(&self) -> Option<&'static str> {
        why_not(!self.contest.is_frozen(self.now), &self.contest, self.now)
    }

    fn planned_freeze(&self) -> Option<Time> {
        let own = self.contest.rules.freeze_at.filter(|_| !self.contest.unfrozen);
        self.contest.planned_freeze_at.or(own).filter(|at| *at > self.now)
    }
}

/// Why freezing, or unfreezing, would not change what the public sees.
fn why_not(freeze: bool, contest: &Contest, now: Time) -> Option<&'static str> {
    Some(match (freeze, contest.is_frozen(now)) {
        _ if !contest.has_started(now) => {
            "The contest has not started. Plan a freeze under Settings."
        }
        _ if contest.withholds(false, now) => {
            "The scoreboard shows no results while verdicts are withheld. That ends when \
             everyone's time is up, or under Settings."
        }
        (true, true) => "The scoreboard is frozen already.",
        (true, false) if contest.is_over(now) => {
            "Everyone's time is up, and all results are public."
        }
        (false, false) => "The scoreboard is not frozen.",
        _ => return None,
    })
}

fn fill(ruling: Ruling) -> Fields {
    Fields::from_iter([
        ("extra_minutes", or_blank(Some(ruling.extra_minutes).filter(|minutes| *minutes > 0))),
        ("disqualified", tick(ruling.disqualified)),
    ])
}

async fn controls_page(app: &App, chrome: Chrome, me: &User, slug: &str, sent: Fields) -> Reply {
    let contest = app.catalog.contest_with(me.actor(), Right::Assist, slug)?;
    let (blank, unsent) = (fill(Ruling::default()).for_editing(), Fields::default());
    let (form, other_form) = if sent.is_on("user") { (&sent, &unsent) } else { (&blank, &sent) };
    sent.show(ControlsPage {
        chrome,
        header: contest_header(app, me.actor(), slug).await?,
        ruled: app.contests.ruled(me, &contest).await?,
        borrowed: app.contests.borrowed_outputs(me, slug).await?,
        now: app.clock.now(),
        contest,
        form,
        other_form,
    })
}

#[derive(Deserialize)]
struct Chosen {
    user: Option<String>,
}

async fn show_controls(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
    Query(chosen): Query<Chosen>,
) -> Reply {
    let mut form = Fields::default();
    if let Some(name) = chosen.user {
        let (contest, Party { participant, .. }) = app.contests.party_in(&me, &slug, &name).await?;
        form = fill(contest.ruling(participant.id)).for_editing();
        form.add("user", participant.name);
        form.add("chosen", tick(true));
    }
    controls_page(&app, chrome, &me, &slug, form).await
}

async fn set_frozen(app: &App, me: &User, slug: &str, freeze: bool) -> Result<Done> {
    let check = |contest: &Contest, now| match why_not(freeze, contest, now) {
        Some(why) => Err(Error::Conflict(format!("Nothing was done. {why}").into())),
        None => Ok(()),
    };
    app.contests.set_frozen(me, slug, freeze, check).await?;
    Ok(if freeze { Done::Frozen } else { Done::Unfrozen })
}

async fn extend(app: &App, me: &User, slug: &str, form: &Fields) -> Result<Done> {
    let (minutes, now) = (form.required::<NonZeroU32>("minutes")?, app.clock.now());
    let revise = |present: &ContestRules| {
        let from =
            if form.get("action") == "reopen" { present.ends_at.max(now) } else { present.ends_at };
        match from.plus_seconds(i64::from(minutes.get()) * 60) {
            ends_at if ends_at > now => Ok(present.ending_at(ends_at)),
            _ => Err(Error::at(
                "minutes",
                "Nothing was done: the contest has ended, and those minutes have passed too. You can reopen it from now.",
            )),
        }
    };
    app.contests.update(me, slug, revise).await.map(|_| Done::Extended)
}

async fn rule(app: &App, me: &User, slug: &str, form: &mut Fields) -> Result<Done> {
    let name = form.get("user").to_owned();
    let revise = |contest: &Contest, party: &Party| {
        form.rebase(fill(contest.ruling(party.participant.id)))?;
        let extra_minutes = form.optional("extra_minutes")?.unwrap_or(0);
        if extra_minutes > 0 && form.has_changed("extra_minutes") && !party.takes_part_in(contest) {
            let text = format!(
                "{} does not take part in this contest, so nothing was done.",
                party.participant.name
            );
            return Err(Error::at("user", text));
        }
        Ok(Ruling { extra_minutes, disqualified: form.is_on("disqualified") })
    };
    let closes_at =
        app.contests.set_ruling(me, slug, &name, revise).await.map_err(|error| match error {
            Error::NotFound(text) => Error::at("user", text),
            error => error,
        })?;
    let gives_time = form.has_changed("extra_minutes") && form.is_on("extra_minutes");
    Ok(if gives_time && closes_at < app.clock.now() {
        Done::TimeStillUp
    } else {
        Done::saved_if(form.has_changes())
    })
}

async fn act_on_contest(
    State(app): Shared,
    chrome: Chrome,
    me: Me,
    Path(slug): Path<String>,
    mut form: Fields,
) -> Reply {
    let done = match form.get("action") {
        "freeze" => set_frozen(&app, &me, &slug, true).await,
        "unfreeze" => set_frozen(&app, &me, &slug, false).await,
        "archive" => app.contests.set_archived(&me, &slug, true).await.map(|_| Done::Archived),
        "unarchive" => app.contests.set_archived(&me, &slug, false).await.map(|_| Done::Unarchived),
        "extend" | "reopen" => extend(&app, &me, &slug, &form).await,
        "rule" => rule(&app, &me, &slug, &mut form).await,
        _ => Err(unknown_action()),
    };
    match done {
        Ok(done) => done.at(format!("/contests/{slug}/manage")),
        Err(error) => controls_page(&app, chrome, &me, &slug, form.failed(error)?).await,
    }
}
