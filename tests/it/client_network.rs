//! The client behind a connection that breaks, and before a server that cannot be trusted.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::client::{Desk, finish};
use crate::contests::{RIGHT, Round, TESTS, items};
use crate::support::{Client, zip};

/// A server on loopback that takes one request for each connection.
struct Mock {
    url: String,
    heads: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    /// `serve` gets a request's head, and the connection with the body unread.
    fn start(mut serve: impl FnMut(&str, &mut BufReader<TcpStream>) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let heads = Arc::new(Mutex::new(Vec::new()));
        let log = heads.clone();
        thread::spawn(move || {
            for stream in listener.incoming() {
                let (mut stream, mut head) = (BufReader::new(stream.unwrap()), String::new());
                while stream.read_line(&mut head).unwrap() > 2 {}
                log.lock().unwrap().push(head.clone());
                serve(&head, &mut stream);
            }
        });
        Self { url, heads }
    }

    fn replying(reply: impl Fn(&str) -> String + Send + 'static) -> Self {
        Self::start(move |head, stream| {
            let body = reply(head.split(' ').nth(1).unwrap());
            respond(stream, "200 OK", &body);
        })
    }

    fn desk(&self, token: Option<&str>) -> Desk {
        Desk::of(&Client::new(&self.url, token.or(Some("token"))))
    }

    fn requests(&self, start: &str) -> Vec<String> {
        self.heads.lock().unwrap().iter().filter(|head| head.starts_with(start)).cloned().collect()
    }
}

fn respond(stream: &mut BufReader<TcpStream>, status: &str, body: &str) {
    let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}", body.len());
    write!(stream.get_mut(), "{head}\r\n\r\n{body}").unwrap();
}

fn header<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

#[derive(Clone, Copy, PartialEq)]
enum Mishap {
    CutUpload,
    LostReply,
    Busy,
}

/// Passes requests on, but for a mishap to each of the first POSTs.
fn proxy(to: &str, mishaps: &'static [Mishap]) -> Mock {
    let (to, mut mishaps) = (to.trim_start_matches("http://").to_owned(), mishaps.iter().copied());
    Mock::start(move |head, client| {
        let mishap = if head.starts_with("POST") { mishaps.next() } else { None };
        let length: u64 = header(head, "content-length").map_or(0, |it| it.parse().unwrap());
        if mishap == Some(Mishap::Busy) {
            io::copy(&mut client.take(length), &mut io::sink()).unwrap();
            return respond(client, "503 Busy\r\nRetry-After: 1", r#"{"detail": "Busy."}"#);
        }
        let mut server = TcpStream::connect(&to).unwrap();
        write!(server, "{}\r\nconnection: close\r\n\r\n", head.trim_end()).unwrap();
        if mishap == Some(Mishap::CutUpload) {
            io::copy(&mut client.take(length / 2), &mut server).unwrap();
            return client.get_ref().shutdown(Shutdown::Both).unwrap();
        }
        io::copy(&mut client.take(length), &mut server).unwrap();
        match mishap {
            Some(_) => io::copy(&mut server, &mut io::sink()),
            None => io::copy(&mut server, client.get_mut()),
        }
        .unwrap();
    })
}

#[test]
fn a_dropped_upload_is_sent_again_with_its_key_and_stored_once() {
    let round = Round::new(json!({"max_tries": 1}));
    let ada = round.user("ada");
    let proxy = proxy(&round.url, &[Mishap::CutUpload, Mishap::LostReply, Mishap::Busy]);
    let desk = proxy.desk(ada.token.as_deref());
    desk.write(RIGHT);
    let ran = desk.run("submit double . --contest cup").exits(0);
    assert!(
        ran.err.contains("The connection broke") && ran.err.contains("Busy. Trying again in 1 s.")
    );
    let posts = proxy.requests("POST");
    let keys = Vec::from_iter(posts.iter().map(|head| header(head, "idempotency-key").unwrap()));
    assert_eq!(keys, [keys[0]; 4]);
    assert_eq!(items(&ada, "/submissions").len(), 1);
}

#[test]
fn a_package_that_may_have_arrived_is_not_sent_again() {
    let round = Round::without_contest(&[]);
    let proxy = proxy(&round.url, &[Mishap::LostReply]);
    let desk = proxy.desk(round.admin().token.as_deref());
    desk.write(&[("double.zip", zip(TESTS))]);
    desk.run("upload double.zip").fails_with("may have been stored");
    assert_eq!(items(round.admin(), "/problems/double/test-sets").len(), 2);
}

#[test]
fn a_short_wait_between_tries_is_sat_out_and_a_long_one_reported() {
    let round = Round::new(json!({"wait_seconds": 2}));
    let desk = Desk::of(&round.user("ada"));
    desk.write(RIGHT);
    desk.run("submit double 1.out --contest cup").exits(1);
    desk.run("submit double . --contest cup").exits(0);
    round.change(json!({"wait_seconds": 600}));
    desk.run("submit double . --contest cup").fails_with("wait between tries");
}

#[test]
fn inputs_are_fetched_once_and_again_when_the_cached_copy_is_damaged() {
    let round = Round::without_contest(&[]);
    let proxy = proxy(&round.url, &[]);
    let desk = proxy.desk(round.user("ada").token.as_deref());
    let fetched = |to: &str| {
        desk.run(&format!("download double --to {to}")).exits(0);
        assert_eq!(fs::read_to_string(desk.path(to).join("2.in")).unwrap(), "2\n");
        proxy.requests("GET /api/v1/problems/double/inputs/").len()
    };
    assert_eq!([fetched("a"), fetched("b")], [4, 4]);
    for cached in fs::read_dir(desk.path("../outjudge/inputs")).unwrap() {
        fs::write(cached.unwrap().path(), "0\n").unwrap();
    }
    assert_eq!(fetched("c"), 8);
}

#[test]
fn a_token_goes_to_no_server_but_its_own() {
    let other = Mock::replying(|_| "{}".into());
    let moved = format!("307 Moved\r\nLocation: {}/", other.url);
    let own = Mock::start(move |head, stream| match head.starts_with("GET /api/v1/me ") {
        true => respond(stream, "200 OK", r#"{"name": "ada"}"#),
        false => respond(stream, &moved, ""),
    });
    let saved = Desk::new();
    finish(&mut saved.command(&format!("login {}", own.url)), "token").exits(0);
    for desk in [saved, own.desk(None)] {
        desk.run(&format!("problems --server {}", other.url)).fails_with("not signed in");
        desk.run(&format!("login {}", other.url)).fails_with("neither a token");
        desk.run("problems").fails_with("redirects to");
    }
    assert!(other.requests("").is_empty());
}

#[test]
fn names_from_the_server_are_neither_paths_nor_terminal_commands() {
    const HASH_OF_X: &str = "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881";
    let problem_with = |changes: Value| {
        let mut test = json!({
            "name": "1", "sample": false, "input_url": "/x", "input_sha256": HASH_OF_X, "input_size": 1,
        });
        test.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let problem = json!({"test_set": 1, "tests": [test], "attempts_only": false, "require_source": false});
        Mock::replying(move |path| if path == "/x" { "x".into() } else { problem.to_string() })
    };
    problem_with(json!({})).desk(None).run("download p").exits(0);
    for (changes, cause) in [
        (json!({"name": "../escaped"}), "no file can have"),
        (json!({"name": "..\\escaped"}), "no file can have"),
        (json!({"name": "a\u{1b}[2J"}), "no file can have"),
        (json!({"input_url": "x"}), "another server"),
        (json!({"input_sha256": "../../escaped"}), "not understood"),
        (json!({"input_sha256": "0".repeat(64)}), "does not have the hash"),
    ] {
        let desk = problem_with(changes).desk(None);
        desk.run("download p").fails_with(cause);
        assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 0);
    }

    let title = "\u{1b}]0;x\u{7}\u{9b}2J\u{202e}\nline";
    let progress = json!({"score": 0, "solved": false, "tried": false});
    let item =
        json!({"slug": "p", "title": title, "total": 1, "progress": progress, "locked": false});
    let desk =
        Mock::replying(move |_| json!({"items": [item], "next": null}).to_string()).desk(None);
    assert_eq!(desk.run("problems").exits(0).out, "p  �]0;x��2J��line  -\n");
    let ran = desk.run("problems --json");
    assert!(ran.out.is_ascii());
    assert_eq!(ran.json(0)["items"][0]["title"], title);
}

#[test]
fn a_download_that_keeps_breaking_is_finished_piece_by_piece() {
    let (round, input) = (Round::without_contest(&[]), crate::downloads::long_input(40_000));
    round.admin().add_problem("long", &[("1.in", &*input), ("1.ans", "1\n")]);
    let to = round.url.trim_start_matches("http://").to_owned();
    let proxy = Mock::start(move |head, client| {
        let mut server = TcpStream::connect(&to).unwrap();
        write!(server, "{}\r\nconnection: close\r\n\r\n", head.trim_end()).unwrap();
        io::copy(&mut server.take(50_000), client.get_mut()).unwrap();
    });
    let desk = proxy.desk(round.user("ada").token.as_deref());
    desk.run("download long").exits(0);
    assert!(fs::read_to_string(desk.path("long/1.in")).unwrap() == input);
    let fetches = proxy.requests("GET /api/v1/problems/long/inputs/1");
    assert_eq!(header(&fetches[0], "accept-encoding"), Some("gzip"));
    // More than the tries that a connection gets which brings nothing.
    assert!((10..=15).contains(&fetches.len()), "{}", fetches.len());
    assert!(fetches[1..].iter().all(|head| header(head, "range").is_some()));
}
