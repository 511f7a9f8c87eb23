//! A bad moment of the machine delays work, and never changes a mark.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use serde_json::json;
use tempfile::TempDir;

use crate::support::faults::*;
use crate::support::{Form, Server, eventually, zip};

const MIB: u64 = 1 << 20;

/// A file system of its own, which a test can really fill.
struct SmallDisk(PathBuf);

impl SmallDisk {
    /// The server's log stays outside it.
    fn with_server(mebibytes: u64, reserve: &str) -> (Server, Self) {
        let folder = TempDir::new().unwrap();
        let data = folder.path().join("data");
        fs::create_dir(&data).unwrap();
        let size = format!("size={mebibytes}m");
        as_root(&["mount", "-t", "tmpfs", "-o", &size, "tmpfs"], &data);
        let flags = ["--submissions-per-minute", "0", "--min-free-space", reserve];
        let disk = Self(data);
        (Server::in_folder(folder, &flags), disk)
    }

    fn free(&self) -> u64 {
        let stats = rustix::fs::statvfs(&self.0).unwrap();
        stats.f_bavail * stats.f_frsize
    }

    /// Takes all but `left` bytes, until the file that it returns is dropped.
    fn fill(&self, left: u64) -> fs::File {
        let mut ballast = tempfile::tempfile_in(&self.0).unwrap();
        let zeros = vec![0; (self.free() - left) as usize];
        drop(std::io::Write::write_all(&mut ballast, &zeros));
        ballast
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        as_root(&["umount", "--lazy"], &self.0);
    }
}

fn as_root(words: &[&str], folder: &Path) {
    let sudo = (!rustix::process::geteuid().is_root()).then_some("sudo");
    let words: Vec<&str> = sudo.into_iter().chain(words.iter().copied()).collect();
    assert!(Command::new(words[0]).args(&words[1..]).arg(folder).status().unwrap().success());
}

fn metric(server: &Server, name: &str) -> u64 {
    let metrics = server.admin().api_get("/metrics").expect(200).text();
    let lines = metrics.lines().filter(|line| line.starts_with(name));
    lines.map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum()
}

#[test]
#[ignore = "needs g++, and root to mount a small disk"]
fn answers_are_whole_although_the_disk_fills_while_a_solver_prints() {
    // Both print a megabyte. Like most C++ programs, the first never asks whether that worked.
    let cpp = "#include <cstdio>\n#include <unistd.h>\nint main() { int n; scanf(\"%d\", &n); \
               usleep(100000); for (int i = 0; i < 250000; i++) printf(\"%d\\n\", n); }";
    let rust = "fn main() { let n = std::io::read_to_string(std::io::stdin()).unwrap(); \
                std::thread::sleep(std::time::Duration::from_millis(100)); \
                print!(\"{}\", n.repeat(250000)); }";
    let (server, disk) = SmallDisk::with_server(192, "0");
    let (admin, user) = (server.admin(), server.user("ada"));
    for (slug, name, source, first) in [("cpp", "s.cpp", cpp, 100), ("rust", "s.rs", rust, 200)] {
        let numbers = first..first + 20;
        let inputs = Vec::from_iter(numbers.clone().map(|n| (format!("{n}.in"), format!("{n}\n"))));
        let form = Form::files(&inputs).file("solver", name, source);
        let (stored, failures) = (names_in(&disk.0.join("files")).len(), || {
            server.log().matches("a job failed").count()
        });
        let failed = failures();
        admin
            .upload("/api/v1/problems", form.text("slug", slug).text("publish", "true"))
            .expect(201);
        eventually("the first answers", || {
            (names_in(&disk.0.join("files")).len() > stored).then_some(())
        });
        let ballast = disk.fill(MIB / 2);
        eventually("the disk to run out", || (failures() > failed).then_some(()));
        drop(ballast);

        let set = admin.api_get(&format!("/problems/{slug}/test-sets/1?wait=120")).json(200);
        assert_eq!((&set["live"], &set["errors"]), (&json!(true), &json!([])), "{slug}");
        let right = numbers.map(|n| (format!("{n}.out"), format!("{n}\n").repeat(250_000)));
        let judged = user.submit(&format!("/problems/{slug}"), &Vec::from_iter(right));
        assert_eq!(judged["score"], 100.0, "{slug}");
    }
    assert_sound(&server.data());
}

#[test]
#[ignore = "needs root to mount a small disk"]
fn a_small_archive_cannot_unpack_into_the_reserve() {
    let (server, disk) = SmallDisk::with_server(128, "64MiB");
    add_pair(&server);
    let (ada, bob) = (server.user("ada"), server.user("bob"));
    let huge = "0\n".repeat(50 << 20);
    let uploads = [
        (&ada, "submissions", zip(&[("large.out", &*huge)])),
        (server.admin(), "test-sets", zip(&[("1.in", "1\n"), ("1.ans", &*huge)])),
    ];
    for (client, route, archive) in uploads {
        let (path, form) = (format!("/problems/pair/{route}"), Form::files(&[("a.zip", archive)]));
        std::thread::scope(|scope| {
            let upload = scope.spawn(|| client.api_upload(&path, form));
            while !upload.is_finished() {
                assert!(disk.free() >= 64 * MIB, "{route}");
                assert_eq!(
                    bob.submit("/problems/pair", &[("small.out", "42")])["verdict"],
                    "partial"
                );
            }
            assert_refused(upload.join().unwrap(), 413, "--min-free-space");
        });
    }
    eventually("an empty scratch folder", || {
        names_in(&disk.0.join("scratch")).is_empty().then_some(())
    });
}

#[test]
fn a_rejudge_that_runs_out_of_open_files_says_so_and_changes_no_verdict() {
    let server = Server::on_sqlite(&["--submissions-per-minute", "0"]);
    let (slow, user) = (add_slow(&server), server.user("ada"));
    let ids: Vec<String> = (0..12).map(|_| enqueue(&user, "/problems/slow", &slow)).collect();
    wait_for_empty_queue(&server);
    let limit_open_files = |most: Option<u64>| {
        let maximum = getrlimit(Resource::Nofile).maximum;
        let limit = Rlimit { current: most.or(maximum), maximum };
        prlimit(Pid::from_raw(server.pid() as i32), Resource::Nofile, limit).unwrap();
    };

    let new_rule = Form::default().text("settings", r#"{"rule": {"mode": "tokens"}}"#);
    server
        .admin()
        .api_upload("/problems/slow/test-sets", new_rule.text("publish", "true"))
        .expect(201);
    limit_open_files(Some(0));
    // More than the three tries that a lasting fault gets.
    eventually("failures", || (server.log().matches("a job failed").count() > 8).then_some(()));
    limit_open_files(None);

    wait_for_empty_queue(&server);
    let verdicts = sql(&server.data(), "SELECT verdict FROM judgings");
    assert_eq!(verdicts, vec!["accepted"; 2 * ids.len()]);
    assert!(server.log().contains("Too many open files"));
    assert!(metric(&server, "outjudge_job_failures_total") > 8);
}

#[test]
fn a_database_that_lets_nothing_be_judged_is_not_healthy() {
    let mut server = Server::on_sqlite(&[]);
    add_pair(&server);
    let user = server.user("ada");
    user.submit("/problems/pair", &[("small.out", "42")]);
    server.stop();
    let number = |query: &str| -> usize {
        sql(&server.data(), &format!("SELECT CAST(({query}) AS TEXT)"))[0].parse().unwrap()
    };
    let page = number("SELECT rootpage FROM sqlite_schema WHERE name = 'judgings'");
    let size = number("SELECT page_size FROM pragma_page_size");
    let file = server.data().join("outjudge.db");
    let mut bytes = fs::read(&file).unwrap();
    bytes[(page - 1) * size..page * size].fill(0xff);
    fs::write(&file, bytes).unwrap();

    server.start_again_unhealthy();
    let health = eventually("bad health", || {
        Some(server.anonymous().get("/healthz")).filter(|it| it.text().contains("damaged"))
    });
    assert_eq!(health.status, 503);
}
