//! Turning an uploaded test set into a ready or a failed one.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use super::prepare_test::{Bench, Prepared};
use super::toolkit::{Findings, Toolkit};
use super::{POLL, rest, retry};
use crate::app::{App, Error, Result, in_background};
use crate::domain::{Note, NoteKind, SetStatus, Size, Spec, Test, TestSetId, Time};
use crate::program::{BUILTINS, Failure};
use crate::scoring::Sheet;
use crate::store::{Files, JobKind};

const MOST_UNDER_WAY: usize = 4;
/// Once failing tests have taken this long, the rest are not tried: a solver that loops on
/// thousands of inputs would take days.
const PATIENCE_WITH_FAULTS: Duration = Duration::from_secs(30);

pub(super) async fn prepare_all(app: Arc<App>) {
    let (mut tasks, mut under_way) = (JoinSet::new(), HashMap::new());
    loop {
        while let Some(ended) = tasks.try_join_next_with_id() {
            let task = ended.as_ref().map_or_else(|error| error.id(), |(task, ())| *task);
            under_way.retain(|_, running| *running != task);
        }
        let round = async {
            let due = app.store.due_jobs(JobKind::Prepare, Time::now()).await?;
            for job in due {
                let id = TestSetId(job.subject.parse().map_err(Error::internal)?);
                if under_way.len() < MOST_UNDER_WAY && !under_way.contains_key(&id) {
                    under_way.insert(id, tasks.spawn(run_job(app.clone(), id)).id());
                }
            }
            note_readiness(&app).await
        };
        rest(round.await, &app.queue.to_prepare, POLL).await;
    }
}

/// The server is ready once no built-in problem is waiting for its first test set.
async fn note_readiness(app: &App) -> Result<()> {
    let catalog = app.catalog();
    let is_live = |slug| catalog.problem_named(slug).is_some_and(|it| it.live_set_id.is_some());
    if !app.queue.ready.load(Ordering::Relaxed)
        && (BUILTINS.iter().all(|it| is_live(it.slug))
            || app.store.queue_lengths().await?.prepare == 0
                && app.catalog().revision == catalog.revision)
    {
        app.queue.ready.store(true, Ordering::Relaxed);
    }
    Ok(())
}

async fn run_job(app: Arc<App>, id: TestSetId) {
    let give_up = async |error: Error| {
        if retry::is_hopeless(&app, JobKind::Prepare, &id.0.to_string(), &error).await? {
            let mut set = app.store.test_set(id).await?;
            (set.status, set.errors) = (
                SetStatus::Failed,
                vec![format!("The server could not prepare this set: {error}")],
            );
            app.finish_preparing(&set).await?;
        }
        Ok::<(), Error>(())
    };
    if let Err(error) = prepare(&app, id).await
        && give_up(error).await.is_err()
    {
        tokio::time::sleep(POLL).await;
    }
    app.queue.prepared_tests.lock().remove(&id);
    app.queue.to_prepare.notify_one();
}

/// Faults of the set make it `failed`. An error is the server's own, and leaves it `preparing`.
pub async fn prepare(app: &Arc<App>, id: TestSetId) -> Result<()> {
    let mut set = app.store.test_set(id).await?;
    if set.status != SetStatus::Preparing {
        return Ok(());
    }
    let spec = Arc::new(set.spec.clone());
    let (toolkit, mut findings) = build(app.clone(), spec.clone()).await?;
    let (toolkit, sheet) = (Arc::new(toolkit), Sheet::new(&spec));
    let to_prepare = if findings.errors.is_empty() { &mut set.spec.tests[..] } else { &mut [] };
    let (mut staged, mut lost_time, mut doubted) = (Vec::new(), Duration::ZERO, false);
    let mut conversions: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (position, test) in to_prepare.iter_mut().enumerate() {
        if lost_time > PATIENCE_WITH_FAULTS {
            findings.errors.push(format!("Test {} and those after it were not tried.", test.name));
            break;
        }
        let started = Instant::now();
        // One doubt is enough, and a checker that loops would take its whole limit on each test.
        let tries_checker = spec.programs.checker.is_some() && !doubted;
        let worth = sheet.worth(position);
        let prepared =
            prepare_test(app, &spec, &toolkit, test.clone(), worth, tries_checker).await?;
        let storing = Instant::now();
        staged.push(app.store.files.put(prepared.contents).await?);
        *test = prepared.test;
        if let Some(fault) = prepared.fault {
            findings.errors.push(fault);
            lost_time += started.elapsed();
        }
        if let Some(doubt) = prepared.doubt {
            doubted = true;
            findings.warn(format!(
                "The checker does not accept the answer of test {} as an output: {doubt}",
                test.name
            ));
        }
        for what in prepared.converted {
            let names = conversions.entry(what).or_default();
            names.extend((names.last() != Some(&test.name)).then(|| test.name.clone()));
        }
        app.queue.prepared_tests.lock().insert(id, position + 1);
        app.give_way(storing).await;
    }
    for (what, names) in conversions {
        let text =
            format!("Converted to UTF-8 with LF, from {what}: the files of {}.", listed(&names));
        findings.notes.push(Note::new(NoteKind::Converted, text));
    }
    warn_of_limits(app, &set.spec, &mut findings);
    set.status = if findings.errors.is_empty() { SetStatus::Ready } else { SetStatus::Failed };
    set.errors = findings.errors;
    set.report.extend(findings.notes);
    app.finish_preparing(&set).await
}

/// Also tries the generator once, so that a broken one shows now and not in a contest.
async fn build(app: Arc<App>, spec: Arc<Spec>) -> Result<(Toolkit, Findings)> {
    in_background(move || {
        let mut findings = Findings::default();
        let toolkit = Toolkit::build(&app, &spec, &mut findings)?;
        if findings.errors.is_empty()
            && let Some(Err(failure)) = toolkit.make_personal(&app, 1, spec.limits)
        {
            let Failure::Program(cause) = failure else { return Err(failure.into()) };
            findings.errors.push(format!("The generator's input for seed 1: {cause}"));
        }
        Ok((toolkit, findings))
    })
    .await
}

async fn prepare_test(
    app: &Arc<App>,
    spec: &Arc<Spec>,
    toolkit: &Arc<Toolkit>,
    test: Test,
    worth: f64,
    tries_checker: bool,
) -> Result<Prepared> {
    let input = app.store.files.load(test.input).await?;
    let answer = match test.answer {
        Some(answer) => Some(app.store.files.load(answer).await?),
        None => None,
    };
    let (app, spec, toolkit) = (app.clone(), spec.clone(), toolkit.clone());
    in_background(move || {
        // An answer made from a damaged file would fail everyone's right outputs.
        answer.iter().chain([&input]).try_for_each(Files::verify)?;
        Bench { app: &app, spec: &spec, toolkit: &toolkit, worth, tries_checker }
            .prepare(test, input, answer)
    })
    .await
}

fn warn_of_limits(app: &App, spec: &Spec, findings: &mut Findings) {
    let limit = spec.limits.time_ms;
    let slow =
        spec.tests.iter().filter(|test| test.usage.is_some_and(|usage| usage.time_ms > limit));
    let slow: Vec<String> = slow.map(|test| test.name.clone()).collect();
    if !slow.is_empty() {
        findings.warn(format!(
            "The solver took longer than the time limit of {limit} ms on {}.",
            listed(&slow)
        ));
    }
    let answers = Size(spec.tests.iter().filter_map(|test| test.answer).map(|it| it.size).sum());
    let most = app.settings.max_submission;
    if answers > most {
        findings.warn(format!(
            "The answers take {answers}, so they cannot be sent in one submission of {most} \
             (--max-submission)."
        ));
    }
}

fn listed(names: &[String]) -> String {
    const NAMED: usize = 10;
    match names {
        [only] => format!("test {only}"),
        _ if names.len() <= NAMED => format!("tests {}", names.join(", ")),
        _ => format!("tests {} and {} more", names[..NAMED].join(", "), names.len() - NAMED),
    }
}
