//! What only several machines have to get right. With `OUTJUDGE_TEST_CLUSTER`, all other tests run
//! on two servers as well.

mod faults;
mod faulty_s3;
mod joining;
mod limits;
mod moving;
mod operating;
mod references;
mod workers;

use std::ops::{Deref, DerefMut};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::faults::{outjudge_on, sql};
use crate::support::services::Services;
use crate::support::stored::put_on;
use crate::support::{Client, Form, Node, Server};

const NO_RATE: [&str; 2] = ["--submissions-per-minute", "0"];
/// For servers that leave all judging to workers.
const ONLY_SERVING: [&str; 4] = ["--workers", "0", NO_RATE[0], NO_RATE[1]];

/// Two servers behind a balancer.
struct Site {
    workers: Vec<Node>,
    server: Server,
    services: Services,
}

impl Deref for Site {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}

impl DerefMut for Site {
    fn deref_mut(&mut self) -> &mut Server {
        &mut self.server
    }
}

fn folder_on(services: &Services) -> TempDir {
    let folder = TempDir::new().unwrap();
    put_on(&folder.path().join("data"), services);
    folder
}

fn launch_worker(folder: &std::path::Path, set_up: impl Fn(&mut Command)) -> Node {
    let mut command = outjudge_on(&folder.join("data"), &["worker"]);
    set_up(&mut command);
    Node::launch(&mut command, folder)
}

impl Site {
    fn start(flags: &[&str], workers: usize) -> Self {
        Self::on(Services::fresh(), flags, workers)
    }

    /// All of its nodes start at the same moment.
    fn on(services: Services, flags: &[&str], workers: usize) -> Self {
        let folder = folder_on(&services);
        let launch = |_| launch_worker(folder.path(), |it| _ = it.args(["--workers", "1"]));
        let workers = Vec::from_iter((0..workers).map(launch));
        let server = Server::launch(folder, 2, flags, |_| ());
        Self { workers: workers.into_iter().map(Node::started).collect(), server, services }
    }

    fn add_worker(&mut self, set_up: impl Fn(&mut Command)) {
        let worker = launch_worker(self.data().parent().unwrap(), set_up).started();
        self.workers.push(worker);
    }

    /// The same user, on each server.
    fn each(&self, user: &Client) -> [Client; 2] {
        [0, 1].map(|node| user.at(&self.nodes[node].url))
    }

    fn sql(&self, statement: &str) -> Vec<String> {
        sql(&self.data(), statement)
    }

    /// The problem `nap`, whose one answer is `42`.
    fn add_nap(&self) {
        let set = self.admin().api_upload("/problems", nap_form()).json(201);
        assert_eq!(set["live"], true, "{set}");
    }

    fn nodes_shown(&self) -> Vec<Value> {
        serde_json::from_value(
            self.admin().api_get("/dashboard").json(200)["cluster"]["nodes"].take(),
        )
        .unwrap()
    }

    /// Waits until a node has a submission's job.
    fn holder_of(&self, id: &str) -> u32 {
        let holder = format!(
            "SELECT about ->> 'name' FROM leases JOIN nodes ON id = node WHERE name = 'judge/{id}'"
        );
        let name = crate::support::eventually("a claim", || self.sql(&holder).pop());
        name.rsplit('/').next().unwrap().parse().unwrap()
    }
}

fn nap_form() -> Form {
    let form = Form::files(&[("1.in", "?\n"), ("1.ans", "42\n")])
        .text("slug", "nap")
        .text("publish", "true");
    form.file("checker", "checker.rs", include_str!("sleeper.rs")).text("checker_protocol", "icpc")
}

/// A right output for `nap` that is like no other.
fn nap(millis: u32) -> [(&'static str, String); 1] {
    [("1.out", format!("sleep {millis} {}\n42\n", uuid::Uuid::new_v4()))]
}

fn verdict_of(user: &Client, id: &str) -> Value {
    user.api_get(&format!("/submissions/{id}?wait=120")).json(200)["verdict"].take()
}
