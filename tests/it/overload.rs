//! Too much at once: what is bounded, and who still gets through.

use crate::support::faults::*;
use crate::support::{Form, Server, eventually};

#[test]
fn connections_are_bounded() {
    let server = Server::alone(&["--max-connections", "8"]);
    let health = || server.anonymous().get("/healthz");
    // The last health check's connection may not have ended yet, so some are turned away too.
    let mut held: Vec<_> = (0..8).map(|_| Wire::connect(&server.url)).collect();
    let refused = eventually("a refusal", || {
        held.push(Wire::connect(&server.url));
        Some(health()).filter(|reply| reply.status != 200)
    });
    assert!(held.len() < 16);
    assert_eq!(refused.header("retry-after"), "2");
    assert_refused(refused, 503, "8 connections (--max-connections)");
    drop(held);
    eventually("room", || (health().status == 200).then_some(()));
}

#[test]
fn uploads_under_way_are_bounded_for_each_user_and_in_all() {
    let server = Server::alone(&["--max-uploads", "3"]);
    add_pair(&server);
    let [ada, bob, cy, di] = ["ada", "bob", "cy", "di"].map(|name| server.user(name));
    let (path, form) = ("/problems/pair/submissions", Form::files(&[("small.out", "42\n")]));

    let mut held = vec![Wire::admitted(&ada, 1000)];
    let own = ada.api_upload(path, form.clone());
    assert_eq!(own.header("retry-after"), "1");
    assert_refused(own, 429, "for one user (--max-uploads)");
    bob.api_upload(path, form.clone()).expect(201);

    held.extend([&bob, &cy].map(|user| Wire::admitted(user, 1000)));
    let shared = di.api_upload(path, form.clone());
    assert_eq!(shared.header("retry-after"), "1");
    assert_refused(shared, 503, "3 uploads under way (--max-uploads)");
    drop(held);
    eventually("room", || (ada.api_upload(path, form.clone()).status == 201).then_some(()));
}

#[test]
fn one_users_flood_neither_turns_away_nor_starves_a_contest_submission() {
    let server = Server::with_flags(&["--workers", "1", "--submissions-per-minute", "0"]);
    let (output, venue) = (add_slow(&server), "/contests/cup/problems/slow");
    server.admin().api_post("/contests", running_contest("cup", "slow")).expect(201);
    let (flooder, rival) = (server.user("flooder"), server.user("rival"));
    fill_queue(&server, 60, || enqueue(&flooder, venue, &output));

    let judged = rival.submit(venue, &output);
    assert_eq!((&judged["verdict"], &judged["late"]), (&"accepted".into(), &false.into()));
    assert!(queue(&server)["judge"].as_u64() > Some(30), "the rival waited behind the flood");
}
