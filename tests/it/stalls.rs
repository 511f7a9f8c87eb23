//! Slow, stalled and abandoned requests end, and leave nothing behind.

use std::io::Write;
use std::thread;
use std::time::Duration;

use crate::support::faults::*;
use crate::support::{Form, Server, eventually};

/// Uploads in flight. Programs' working folders are in the same place.
fn scratch_files(server: &Server) -> usize {
    let is_upload =
        |path: &std::path::PathBuf| std::fs::read(path).is_ok_and(|it| it.starts_with(b"88888888"));
    local_files(&server.data(), "scratch").into_iter().filter(is_upload).count()
}

fn assert_nothing_left(server: &Server) {
    eventually("the scratch files to go", || (scratch_files(server) == 0).then_some(()));
    assert_eq!(sql(&server.data(), "SELECT id FROM submissions"), [""; 0]);
    assert!(!is_stored(&server.data(), &large("8")));
}

#[test]
fn requests_that_stall_or_trickle_time_out() {
    let server = Server::with_flags(&["--stall-timeout", "2"]);
    add_pair(&server);
    let (user, body) = (server.user("ada"), Form::files(&[("large.out", large("8"))]).into_bytes());

    let (silent, mut half_a_head) = (Wire::connect(&server.url), Wire::connect(&server.url));
    half_a_head.send("GET /healthz HTTP/1.1\r\nHost: loc");
    let document = Wire::announce(&user, "/tokens", 100, "");
    let mut stalled = Wire::admitted(&user, body.len());
    stalled.send(&body[..body.len() - 4]);
    let trickling = Wire::admitted(&user, body.len());
    let mut tap = trickling.0.try_clone().unwrap();
    thread::spawn(move || {
        for byte in body {
            thread::sleep(Duration::from_millis(100));
            if tap.write_all(&[byte]).is_err() {
                break;
            }
        }
    });

    for wire in [stalled, trickling, document] {
        wire.assert_reply(408, "nothing was stored");
    }
    assert_eq!([silent.rest(), half_a_head.rest()], ["", ""]);
    assert_nothing_left(&server);
}

#[test]
fn an_upload_cut_off_by_either_side_leaves_no_files() {
    let mut server = Server::start();
    add_pair(&server);
    let (user, body) = (server.user("ada"), Form::files(&[("large.out", large("8"))]).into_bytes());
    let start_upload = |server: &Server| {
        let mut upload = Wire::admitted(&user, body.len());
        upload.send(&body[..body.len() - 100]);
        eventually("a scratch file", || (scratch_files(server) == 1).then_some(()));
        upload
    };

    drop(start_upload(&server));
    assert_nothing_left(&server);

    let _upload = start_upload(&server);
    server.kill();
    server.start_again();
    assert_nothing_left(&server);
}
