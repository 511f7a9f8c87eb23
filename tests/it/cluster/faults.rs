//! Whatever fails under load, nothing that was acknowledged is lost, each submission gets one
//! verdict and the right one, and the nodes recover by themselves.

use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use super::faulty_s3::{self, Fault};
use super::*;
use crate::support::faults::*;
use crate::support::{eventually, in_seconds};

#[derive(Default)]
struct Load {
    sent: AtomicUsize,
    acknowledged: AtomicUsize,
    /// With a 503 that says why.
    turned_away: AtomicUsize,
    is_over: AtomicBool,
}

struct Sent {
    id: String,
    file: (&'static str, String),
    verdict: &'static str,
}

impl Load {
    /// Small, large and checked outputs, right and wrong, and no two alike.
    fn keep_up(&self, user: &Client) -> Vec<Sent> {
        let mut all = Vec::new();
        while !self.is_over.load(Ordering::Relaxed) {
            let serial = self.sent.fetch_add(1, Ordering::Relaxed);
            let (problem, test, right, verdict) = match serial % 3 {
                0 => ("pair", "small", " ".repeat(serial) + "42\n", "partial"),
                1 => ("pair", "large", " ".repeat(serial) + &large("7"), "partial"),
                _ => ("nap", "1", nap(20)[0].1.clone(), "accepted"),
            };
            let (output, verdict) = if serial.is_multiple_of(4) {
                (right + "x", "wrong_answer")
            } else {
                (right, verdict)
            };
            let body = Form::files(&[(format!("{test}.out"), &output)]).into_bytes();
            let path = format!("/api/v1/contests/cup/problems/{problem}/submissions");
            match user.try_send("POST", &path, &Form::content_type(), &body) {
                Ok(reply) if reply.status == 503 => {
                    assert_eq!(reply.header("retry-after"), "2");
                    assert_refused(reply, 503, "cannot reach its database or its file store");
                    self.turned_away.fetch_add(1, Ordering::Relaxed);
                }
                Ok(reply) => {
                    all.push(Sent {
                        id: reply.json(201)["id"].as_str().unwrap().into(),
                        file: (test, output),
                        verdict,
                    });
                    self.acknowledged.fetch_add(1, Ordering::Relaxed);
                }
                // Its server has been killed.
                Err(_) => {}
            }
            thread::sleep(Duration::from_millis(150));
        }
        all
    }

    fn await_more(&self, count: &AtomicUsize, more: usize) {
        let enough = count.load(Ordering::Relaxed) + more;
        eventually("more requests", || (count.load(Ordering::Relaxed) >= enough).then_some(()));
    }
}

/// So that a failing test ends.
struct EndsLoad<'a>(&'a Load);

impl Drop for EndsLoad<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Ordering::Relaxed);
    }
}

fn survives(mut site: Site, fault: impl FnOnce(&mut Site, &Load)) {
    add_pair(&site);
    site.add_nap();
    let mut cup = running_contest("cup", "pair");
    cup["problems"] = json!(["pair", "nap"]);
    site.admin().api_post("/contests", cup).expect(201);
    let (users, load) = (["ada", "bob", "cy"].map(|name| site.user(name)), &Load::default());
    let sent: Vec<Sent> = thread::scope(|scope| {
        let ends = EndsLoad(load);
        let threads = users.each_ref().map(|user| scope.spawn(|| load.keep_up(user)));
        load.await_more(&load.acknowledged, 12);
        fault(&mut site, load);
        load.await_more(&load.acknowledged, 12);
        drop(ends);
        threads.into_iter().flat_map(|it| it.join().unwrap()).collect()
    });

    wait_for_empty_queue(&site);
    for Sent { id, file: (test, output), verdict } in &sent {
        assert_eq!(verdict_of(site.admin(), id), *verdict, "{id}");
        let kept = site.admin().api_get(&format!("/submissions/{id}/outputs/{test}")).expect(200);
        assert!(kept.body == output.as_bytes(), "{id} has other bytes");
    }
    // Those whose reply was lost are whole too.
    let unsettled = "SELECT id FROM submissions s WHERE verdict = 'judge_error'
                     OR (SELECT count(*) FROM judgings WHERE submission_id = s.id) <> 1";
    assert_eq!(site.sql(unsettled), [""; 0]);
    let [one, other] = site
        .each(site.admin())
        .map(|it| it.api_get("/contests/cup/scoreboard").json(200)["items"].take());
    assert_eq!((&one, one.as_array().unwrap().len()), (&other, users.len()));
    assert_sound(&site.data());
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn servers_are_killed() {
    survives(Site::start(&NO_RATE, 0), |site, load| {
        for node in [0, 1, 0] {
            site.nodes[node].kill();
            load.await_more(&load.acknowledged, 6);
            site.start_node_with(node, |_| ());
        }
    });
}

/// Returns a slow submission, and the worker that is in the middle of it.
fn begin_slow_job(site: &Site, millis: u32) -> (String, usize) {
    let id = enqueue(site.admin(), "/problems/nap", &nap(millis));
    let holder = site.holder_of(&id);
    (id, site.workers.iter().position(|worker| worker.pid() == holder).unwrap())
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_worker_is_killed_in_the_middle_of_a_job() {
    survives(Site::start(&ONLY_SERVING, 2), |site, _| {
        let (id, worker) = begin_slow_job(site, 2000);
        site.workers[worker].kill();
        assert_eq!(
            site.sql(&format!("SELECT id FROM judgings WHERE submission_id = '{id}'")),
            [""; 0]
        );
        assert_eq!(verdict_of(site.admin(), &id), "accepted");
        eventually("it to be shown as lost", || {
            site.nodes_shown().into_iter().find(|it| it["alive"] == false)
        });
    });
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_worker_is_stopped_for_longer_than_its_lease_and_goes_on() {
    survives(Site::start(&ONLY_SERVING, 2), |site, _| {
        let (id, worker) = begin_slow_job(site, 2000);
        let stopped = &site.workers[worker];
        stopped.signal(Signal::STOP);
        eventually("another's claim", || (site.holder_of(&id) != stopped.pid()).then_some(()));
        // It wakes with a finished check, while the other is still at work.
        stopped.signal(Signal::CONT);
        assert_eq!(verdict_of(site.admin(), &id), "accepted");
        site.workers[1 - worker].stop();
        assert_eq!(
            verdict_of(site.admin(), &enqueue(site.admin(), "/problems/nap", &nap(0))),
            "accepted"
        );
    });
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn a_writer_that_is_stopped_holds_the_others_up_only_for_a_while() {
    let site = Site::start(&NO_RATE, 0);
    add_pair(&site);
    let (user, name) = (site.user("ada"), &site.services.name);
    let [first, second] = site.each(&user);
    // It is stopped while it waits for the lock, so it has that as soon as the test lets go.
    let hold = "SELECT pg_advisory_lock('judge'::regclass::oid::bigint), pg_sleep(100)";
    let locks = |granted| {
        let locks = format!("SELECT pid FROM pg_locks JOIN pg_stat_activity USING (pid)
                             WHERE datname = '{name}' AND locktype = 'advisory' AND granted = {granted}");
        site.sql(&locks).pop()
    };
    eventually("a full stock", || (site.sql("SELECT 1 FROM attempts").len() >= 8).then_some(()));
    thread::scope(|scope| {
        scope.spawn(|| crate::support::services::psql(&site.services.database(), hold));
        let holder = eventually("the lock", || locks(true));
        let late = scope.spawn(|| {
            first.api_upload("/problems/pair/submissions", Form::files(&[("small.out", "1")]))
        });
        eventually("a waiting writer", || locks(false));
        site.nodes[0].signal(Signal::STOP);
        site.sql(&format!("SELECT pg_terminate_backend({holder})"));
        assert_eq!(second.submit("/problems/pair", &[("small.out", "42")])["verdict"], "partial");
        site.nodes[0].signal(Signal::CONT);
        late.join().unwrap().expect(503);
    });
    assert_eq!(first.submit("/problems/pair", &[("small.out", "2")])["verdict"], "wrong_answer");
    assert_eq!(
        site.sql("SELECT verdict FROM submissions ORDER BY seq"),
        ["partial", "wrong_answer"]
    );
}

/// A PostgreSQL that a test may stop.
struct OwnPostgres(TempDir, u16);

impl OwnPostgres {
    fn start() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let own = Self(TempDir::new().unwrap(), port);
        assert!(own.tell("start"));
        own
    }

    fn tell(&self, verb: &str) -> bool {
        let mut script = Command::new("bash");
        script.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(".ci/services")).arg("postgres");
        script.arg(self.0.path()).args([verb, &self.1.to_string()]).status().unwrap().success()
    }
}

impl Drop for OwnPostgres {
    fn drop(&mut self) {
        self.tell("crash");
    }
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn postgres_is_restarted_and_crashes() {
    let postgres = OwnPostgres::start();
    let services = Services::fresh_on(format!("postgres://outjudge@127.0.0.1:{}", postgres.1));
    survives(Site::on(services, &NO_RATE, 1), |site, load| {
        for ending in ["stop", "crash"] {
            enqueue(site.admin(), "/problems/nap", &nap(500));
            assert!(postgres.tell(ending));
            load.await_more(&load.turned_away, 6);
            site.anonymous().get("/healthz").expect(503);
            assert!(site.anonymous().get("/").expect(503).text().contains("Try again in a moment"));
            assert!(postgres.tell("start"));
            load.await_more(&load.acknowledged, 9);
        }
    });
}

fn survives_s3(faults: &[Fault]) {
    let services = Services::fresh();
    let (s3, state) = faulty_s3::start(&services.s3);
    survives(Site::on(Services { s3, ..services }, &ONLY_SERVING, 1), |site, load| {
        for &fault in faults {
            // Its output is stored before the fault, and fetched during it.
            let (slow, _) = begin_slow_job(site, 1500);
            let output = format!("{}\n", large(&format!("{fault:?}")));
            let id = enqueue(site.admin(), "/problems/nap", &[("1.out", output)]);
            *state.fault.lock().unwrap() = Some(fault);
            let failing = format!("SELECT error FROM jobs WHERE subject = '{id}' AND failures > 0");
            let error = eventually("a failed job", || site.sql(&failing).pop());
            assert!(error.starts_with("the file store failed"), "{fault:?}: {error}");
            if !matches!(fault, Fault::CutsOff | Fault::Shortens) {
                load.await_more(&load.turned_away, 1);
                let files = site.admin().api_get("/dashboard").json(200)["cluster"]["files"].take();
                assert!(files["error"].is_string(), "{files}");
            }
            // What needs no large file goes on.
            assert_eq!(verdict_of(site.admin(), &slow), "accepted");
            assert_eq!(
                site.admin().submit("/problems/pair", &[("small.out", "42")])["verdict"],
                "partial"
            );
            *state.fault.lock().unwrap() = None;
            assert_eq!(verdict_of(site.admin(), &id), "wrong_answer");
        }
    });
    assert!(state.spoilt.load(Ordering::Relaxed) >= faults.len());
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn s3_fails_and_loses_its_bucket() {
    survives_s3(&[Fault::Fails, Fault::KnowsNothing]);
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn s3_hangs() {
    survives_s3(&[Fault::Hangs]);
}

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn s3_returns_short_bodies() {
    survives_s3(&[Fault::CutsOff, Fault::Shortens]);
}

#[test]
#[ignore = "needs PostgreSQL, S3 and libfaketime"]
fn a_nodes_clock_is_wrong() {
    let library =
        format!("/usr/lib/{}-linux-gnu/faketime/libfaketimeMT.so.1", std::env::consts::ARCH);
    assert!(Path::new(&library).exists(), "{library} is missing");
    survives(Site::start(&NO_RATE, 0), |site, load| {
        let admin = site.admin().clone();
        let mut rules = running_contest("short", "coloring-game");
        (rules["starts_at"], rules["ends_at"]) = (json!(in_seconds(-120)), json!(in_seconds(240)));
        admin.api_post("/contests", rules).expect(201);
        let mut rules = running_contest("soon", "integer-game");
        rules["starts_at"] = json!(in_seconds(240));
        admin.api_post("/contests", rules).expect(201);
        let user = site.token_for("ada");
        for (skew, sign) in [("+10m", 1), ("-10m", -1)] {
            site.nodes[1].stop();
            let variables = [
                ("LD_PRELOAD", &*library),
                ("FAKETIME", skew),
                ("FAKETIME_DONT_FAKE_MONOTONIC", "1"),
                // rustc hangs under that library, so this node is to find no compiler.
                ("PATH", "/nowhere"),
            ];
            site.start_node_with(1, |command| _ = command.envs(variables));
            load.await_more(&load.acknowledged, 9);

            let [_, skewed] = site.each(&user);
            let before = in_seconds(-1);
            let sent = skewed.submit("/contests/short/problems/coloring-game", &[("01.out", "x")]);
            let at = sent["submitted_at"].as_str().unwrap();
            assert!(*before < *at && *at < *in_seconds(1) && sent["late"] == false, "{sent}");
            skewed.api_get("/contests/soon/problems/integer-game").expect(404);
            let ahead =
                site.nodes_shown().into_iter().map(|it| it["clock_ahead_ms"].as_i64().unwrap());
            assert_eq!(ahead.filter(|ms| (ms * sign - 600_000).abs() < 5000).count(), 1);
        }
        site.admin()
            .api_send("DELETE", "/contests/short?with_submissions=true", json!({}))
            .expect(204);
    });
}
