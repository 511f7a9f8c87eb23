//! A full disk gives a clear error, stores nothing by halves, and passes.

use crate::support::faults::*;
use crate::support::{Form, Server};

/// A limit on the size of its files makes the server's writes fail as a full disk does.
#[cfg(target_os = "linux")]
fn limit_file_size(server: &Server, bytes: Option<u64>) {
    use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
    let maximum = getrlimit(Resource::Fsize).maximum;
    let limit = Rlimit { current: bytes.or(maximum), maximum };
    prlimit(Pid::from_raw(server.pid() as i32), Resource::Fsize, limit).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_changes_delays_verdicts_and_needs_no_restart() {
    let server = Server::on_sqlite(&["--submissions-per-minute", "0"]);
    add_pair(&server);
    let (slow, user) = (add_slow(&server), server.user("ada"));
    let queued = fill_queue(&server, 5, || enqueue(&user, "/problems/slow", &slow));

    limit_file_size(&server, Some(0));
    let refused = [("small.out", "41\n".into()), ("large.out", large("8"))];
    for output in &refused {
        let form = Form::files(std::slice::from_ref(output));
        assert_refused(user.api_upload("/problems/pair/submissions", form), 507, "disk is full");
    }
    let token = user.api_post("/tokens", serde_json::json!({"label": "new"}));
    assert_refused(token, 507, "disk is full");
    // Longer than a failing job is tried for.
    let last = user.api_get(&format!("/submissions/{}?wait=5", queued[queued.len() - 1])).json(200);
    assert!(last["verdict"].is_null(), "{last}");

    limit_file_size(&server, None);
    assert!(refused.iter().all(|(_, output)| !is_stored(&server.data(), output)));
    let right = [("small.out", "42\n".into()), ("large.out", large("7"))];
    assert_eq!(user.submit("/problems/pair", &right)["verdict"], "accepted");
    wait_for_empty_queue(&server);
    assert_eq!(
        sql(&server.data(), "SELECT verdict FROM judgings"),
        vec!["accepted"; queued.len() + 1]
    );
    assert_sound(&server.data());
}

#[cfg(unix)]
#[test]
fn uploads_stop_at_the_reserve_and_everything_else_goes_on() {
    let server = Server::with_flags(&["--min-free-space", "100000TiB"]);
    let (admin, form) = (server.admin(), Form::files(&[("01.out", "1\n")]));
    for path in ["/problems/integer-game/submissions", "/problems/integer-game/test-sets"] {
        assert_refused(admin.api_upload(path, form.clone()), 413, "--min-free-space");
    }
    admin.api_post("/contests", running_contest("cup", "integer-game")).expect(201);
    let examined = command(&server.data(), &["doctor", "--min-free-space", "100000TiB"]);
    assert_says(examined, 1, "FAULT  free space");
}
