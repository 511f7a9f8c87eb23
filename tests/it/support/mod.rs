//! A real server on loopback, and a client for it.

mod balancer;
pub mod busy;
mod client;
pub mod faults;
mod server;
pub mod services;
pub mod started;
pub mod stored;

use std::io::{Cursor, Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub use client::{Client, Form, Reply};
#[cfg(all(feature = "cluster", target_os = "linux"))]
pub use server::Node;
pub use server::Server;

/// The binary, with no `OUTJUDGE_` setting of the environment.
pub fn outjudge() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outjudge"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("OUTJUDGE_")) {
        command.env_remove(name);
    }
    command
}

/// Runs a command to its end with this standard input.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> std::process::Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, input) = (piped.spawn().unwrap(), input.as_ref());
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    })
}

/// The answer of a built-in problem's solver.
pub fn solve(slug: &str, input: &[u8]) -> Vec<u8> {
    let solved = run(outjudge().args(["solve", slug]), input);
    assert!(solved.status.success(), "{}", String::from_utf8_lossy(&solved.stderr));
    solved.stdout
}

/// Polls until `probe` gives something. The limit only keeps a broken build from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// RFC 3339, this many seconds from now.
pub fn in_seconds(seconds: i64) -> String {
    (jiff::Timestamp::now() + jiff::SignedDuration::from_secs(seconds)).to_string()
}

pub fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn unzip(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into_owned(), bytes)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(read).collect()
}
