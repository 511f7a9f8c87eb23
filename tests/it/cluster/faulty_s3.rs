//! Stands between the nodes and the S3 server, and goes wrong when it is told to.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use regex_lite::Regex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Fails,
    /// As for a bucket that does not exist.
    KnowsNothing,
    Hangs,
    /// A download breaks off.
    CutsOff,
    /// A download is short, and its length says so too.
    Shortens,
}

#[derive(Default)]
pub struct State {
    pub fault: Mutex<Option<Fault>>,
    /// How many requests it has spoilt.
    pub spoilt: AtomicUsize,
    pub downloads: AtomicUsize,
}

/// Returns its address. It lasts as long as the tests' process.
pub fn start(s3: &str) -> (String, Arc<State>) {
    let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<State>::default());
    let (address, s3, shared) =
        (listener.local_addr().unwrap(), s3.replace("http://", ""), state.clone());
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let pair = Arc::new(Pair {
                client,
                server: TcpStream::connect(&s3).unwrap(),
                is_get: false.into(),
                state: shared.clone(),
            });
            let other = pair.clone();
            thread::spawn(move || pair.relay(&pair.client, Pair::request));
            thread::spawn(move || other.relay(&other.server, Pair::reply));
        }
    });
    (format!("http://{address}"), state)
}

struct Pair {
    client: TcpStream,
    server: TcpStream,
    is_get: AtomicBool,
    state: Arc<State>,
}

impl Pair {
    /// `pass` says whether the connection goes on.
    fn relay(&self, mut from: &TcpStream, pass: fn(&Self, &[u8], Option<Fault>) -> bool) {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(read @ 1..) = from.read(&mut buffer) {
            let fault = *self.state.fault.lock().unwrap();
            if !pass(self, &buffer[..read], fault) {
                break;
            }
        }
        drop((self.client.shutdown(Shutdown::Both), self.server.shutdown(Shutdown::Both)));
    }

    fn request(&self, bytes: &[u8], fault: Option<Fault>) -> bool {
        if ["GET /", "PUT /", "HEAD /"].iter().any(|start| bytes.starts_with(start.as_bytes())) {
            self.is_get.store(bytes.starts_with(b"GET"), Ordering::Relaxed);
            self.state.downloads.fetch_add(bytes.starts_with(b"GET").into(), Ordering::Relaxed);
        }
        let status = match fault {
            Some(Fault::Fails) => Some("500 Internal Server Error"),
            Some(Fault::KnowsNothing) => Some("404 Not Found"),
            Some(Fault::Hangs) => None,
            _ => return (&self.server).write_all(bytes).is_ok(),
        };
        self.state.spoilt.fetch_add(1, Ordering::Relaxed);
        let Some(status) = status else { return true };
        drop(write!(
            &self.client,
            "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        ));
        false
    }

    fn reply(&self, bytes: &[u8], fault: Option<Fault>) -> bool {
        let is_download = self.is_get.load(Ordering::Relaxed) && bytes.starts_with(b"HTTP/1.1 20");
        if !is_download || !matches!(fault, Some(Fault::CutsOff | Fault::Shortens)) {
            return (&self.client).write_all(bytes).is_ok();
        }
        let text = String::from_utf8_lossy(bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let (length, body) =
            (Regex::new(r"(?i)content-length: \d+").unwrap(), &body[..body.len().min(500)]);
        let head = match fault {
            Some(Fault::Shortens) => {
                length.replace(head, format!("Content-Length: {}", body.len()))
            }
            _ => head.into(),
        };
        self.state.spoilt.fetch_add(1, Ordering::Relaxed);
        drop(write!(&self.client, "{head}\r\n\r\n{body}"));
        false
    }
}
