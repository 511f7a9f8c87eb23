//! Parts of files, compressed files, and zips that are made once.

use std::fs;
use std::io::Read;

use serde_json::json;

use crate::support::faults::{Wire, local_files, replace_large, running_contest, sha256};
use crate::support::{Client, Form, Reply, Server, eventually, in_seconds, unzip};

const INPUT: &str = "/problems/long/inputs/1";
const ZIP: &str = "/problems/long/inputs.zip";

/// Lines of numbers, which compress to about half.
pub fn long_input(lines: u64) -> String {
    (0..lines).map(|line| format!("{}\n", line.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 7)).collect()
}

fn add_long(server: &Server, lines: u64) -> String {
    let input = long_input(lines);
    server.admin().add_problem("long", &[("1.in", &*input), ("1.ans", "1\n")]);
    input
}

fn packs(server: &Server) -> Vec<std::path::PathBuf> {
    local_files(&server.data(), "downloads")
}

fn from(user: &Client, start: usize, tag: &str) -> Client {
    user.with_header("range", &format!("bytes={start}-")).with_header("if-range", tag)
}

#[test]
fn a_broken_download_goes_on_where_it_stopped_even_after_a_restart() {
    let mut server = Server::start();
    let (input, user) = (add_long(&server, 20_000), server.user("ada"));
    let sent = user.submit("/problems/long", &[("1.out", &input)]);
    let own = format!("/submissions/{}/outputs.zip", sent["id"].as_str().unwrap());
    let wholes = [INPUT, ZIP, &own].map(|path| (path, user.api_get(path).expect(200)));
    assert_eq!(unzip(&wholes[1].1.body), [("1.in".into(), input.clone().into())]);
    assert_eq!(wholes[0].1.header("etag"), format!("\"{}\"", sha256(&input)));
    server.kill();
    server.start_again();
    for (path, whole) in &wholes {
        let (tag, size) = (whole.header("etag"), whole.body.len());
        assert_eq!(whole.header("accept-ranges"), "bytes");
        let rest = from(&user, 70_000, tag).api_get(path).expect(206);
        assert_eq!(rest.header("content-range"), format!("bytes 70000-{}/{size}", size - 1));
        assert!(rest.body == whole.body[70_000..], "{path}");
        let middle = user.with_header("range", "bytes=65530-65545").api_get(path).expect(206);
        assert_eq!(middle.body, whole.body[65_530..=65_545]);
        let past = from(&user, size, tag).api_get(path).expect(416);
        assert_eq!(past.header("content-range"), format!("bytes */{size}"));
        user.with_header("if-none-match", tag).api_get(path).expect(304);
        assert!(from(&user, 70_000, "\"earlier\"").api_get(path).expect(200).body == whole.body);
    }
}

#[test]
fn text_is_compressed_once_for_those_who_ask() {
    let server = Server::alone(&[]);
    let (input, user) = (add_long(&server, 20_000), server.user("ada"));
    assert_eq!(user.api_get(INPUT).header("content-encoding"), "");
    let asking = user.with_header("accept-encoding", "gzip, br");
    let is_packed = |reply: &Reply| reply.header("content-encoding") == "gzip";
    let packed = eventually("a compressed reply", || Some(asking.api_get(INPUT)).filter(is_packed));
    let gunzip =
        |bytes: &[u8]| std::io::read_to_string(flate2::read::GzDecoder::new(bytes)).unwrap();
    assert!(gunzip(&packed.body) == input && packed.body.len() < input.len() * 6 / 10);
    let made = packs(&server);
    assert!(asking.api_get(INPUT).body == packed.body);
    assert_eq!((made.len(), packs(&server)), (1, made));
    // A browser has saved the text itself, and counts in that.
    let rest = from(&asking, 1000, packed.header("etag")).api_get(INPUT).expect(206);
    assert!(!is_packed(&rest) && rest.body == input.as_bytes()[1000..]);
    assert_eq!(gunzip(&asking.get("/assets/style.css").body), user.page("/assets/style.css"));
}

#[test]
fn a_contests_zip_is_made_before_it_starts_and_kept_from_users_until_then() {
    let server = Server::alone(&[]);
    let (admin, user) = (server.admin(), server.user("ada"));
    add_long(&server, 20_000);
    admin.api_post("/problems/long/settings", json!({"hidden": true})).expect(200);
    let mut contest = running_contest("cup", "long");
    contest["starts_at"] = in_seconds(600).into();
    admin.api_post("/contests", contest).expect(201);
    let made = eventually("the zip and the input are packed", || {
        Some(packs(&server)).filter(|packs| packs.len() == 2)
    });
    let zip = admin.api_get(ZIP).expect(200);
    assert_eq!(packs(&server), made);
    for asking in
        [user.clone(), from(&user, 1, zip.header("etag")), user.with_header("if-none-match", "*")]
    {
        asking.api_get(ZIP).expect(404);
        asking.api_get(&format!("/contests/cup{ZIP}")).expect(404);
    }
}

#[test]
fn a_zip_that_is_lost_or_damaged_is_made_again_and_a_damaged_input_never_ends() {
    let server = Server::alone(&[]);
    let (input, user) = (add_long(&server, 20_000), server.user("ada"));
    let whole = user.api_get(ZIP).expect(200).body;
    fs::remove_dir_all(packs(&server)[0].parent().unwrap()).unwrap();
    assert!(user.api_get(ZIP).expect(200).body == whole);
    let spoil = |path: &std::path::Path| {
        let mut bytes = fs::read(path).unwrap();
        bytes[100] ^= 1;
        fs::write(path, bytes).unwrap();
    };
    let fetch =
        |user: &Client, path: &str| user.try_send("GET", &format!("/api/v1{path}"), "", &[]);
    spoil(&packs(&server)[0]);
    assert!(fetch(&user, ZIP).is_err());
    let resumed = from(&user, 5000, &format!("\"{}\"", sha256(&whole)));
    assert!(resumed.api_get(ZIP).expect(200).body == whole, "its start was damaged");

    // The harm lies in the part that the user has already.
    replace_large(&server.data(), &input, Some(format!("#{}", &input[1..]).as_bytes()));
    let rest = fetch(&user.with_header("range", "bytes=200000-"), INPUT);
    assert!(rest.map_or(true, |reply| reply.status == 500));
}

#[test]
fn a_zip_is_not_kept_on_a_disk_that_is_nearly_full() {
    let mut server = Server::start();
    let (input, token) = (add_long(&server, 20_000), server.user("ada").token);
    server.kill();
    let server = server.with_other_flags(&["--min-free-space", "1000000GiB"]);
    let user = Client::new(&server.url, token.as_deref()).with_header("accept-encoding", "gzip");
    assert_eq!(unzip(&user.api_get(ZIP).expect(200).body), [("1.in".into(), input.clone().into())]);
    assert!(user.api_get(INPUT).expect(200).body == input.as_bytes());
    assert!(packs(&server).is_empty());
}

#[test]
fn one_user_cannot_take_every_download() {
    let server = Server::alone(&[]);
    add_long(&server, 600_000);
    let (greedy, other) = (server.user("greedy"), server.user("other"));
    let stall = |_| {
        let (mut wire, mut start) = (Wire::connect(&server.url), [0; 12]);
        let token = greedy.token.as_ref().unwrap();
        wire.send(format!(
            "GET /api/v1{INPUT} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n\r\n"
        ));
        wire.0.read_exact(&mut start).unwrap();
        assert_eq!(&start, b"HTTP/1.1 200");
        wire
    };
    let stalled = Vec::from_iter((0..16).map(stall));
    assert!(greedy.api_get(ZIP).refusal(429).contains("16 downloads under way"));
    other.api_get(ZIP).expect(200);
    drop(stalled);
    eventually("the downloads have ended", || (greedy.api_get(ZIP).status == 200).then_some(()));
}

#[test]
fn an_input_that_was_not_handed_over_is_not_taken_as_downloaded() {
    let server = Server::start();
    add_long(&server, 10);
    let user = server.user("ada");
    user.api_get(ZIP).expect(200);
    let other = Form::files(&[("1.in", "new\n"), ("1.ans", "2\n")]).text("publish", "true");
    server.admin().api_upload("/problems/long/test-sets", other).expect(201);
    let is_replaced = || user.api_get("/problems/long").json(200)["tests"][0]["replaced"] == true;
    for path in [ZIP, INPUT] {
        user.send("HEAD", &format!("/api/v1{path}"), "", &[]).expect(200);
        user.with_header("range", "bytes=9000-").api_get(path).expect(416);
        user.with_header("if-match", "\"old\"").api_get(path).expect(412);
    }
    assert!(is_replaced());
    user.api_get(INPUT).expect(200);
    assert!(!is_replaced());
}
