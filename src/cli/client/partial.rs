//! A file that is being downloaded, over as many connections as that takes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use flate2::read::GzDecoder;
use ureq::http::StatusCode;
use ureq::http::response::Parts;

use crate::domain::Hash;

pub struct Partial<'a> {
    file: &'a File,
    bytes: u64,
    most_bytes: u64,
    /// The server's name for the file that those bytes begin.
    tag: Option<String>,
}

impl<'a> Partial<'a> {
    pub fn new(file: &'a File, known: Option<Hash>, most_bytes: u64) -> io::Result<Self> {
        let bytes = file.metadata()?.len().min(most_bytes);
        Ok(Self { file, bytes, most_bytes, tag: known.map(|hash| format!("\"{hash}\"")) })
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn headers(&self) -> Vec<(&'static str, String)> {
        match self.tag.clone().zip(self.resumes_at()) {
            Some((tag, at)) => vec![("range", format!("bytes={at}-")), ("if-range", tag)],
            None => vec![("accept-encoding", "gzip".into())],
        }
    }

    /// One byte early, since all the bytes may be here, and a server has no empty part to send.
    fn resumes_at(&self) -> Option<u64> {
        self.bytes.checked_sub(1)
    }

    /// A server that sends the whole file again, as one does whose file has changed, starts it afresh.
    pub fn receive(
        &mut self,
        head: &Parts,
        body: impl Read,
        progress: impl Fn(u64),
    ) -> io::Result<()> {
        let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
        let is_part = head.status == StatusCode::PARTIAL_CONTENT;
        self.bytes = self.resumes_at().filter(|_| is_part).unwrap_or(0);
        let starts_there = |range: &str| range.starts_with(&format!("bytes {}-", self.bytes));
        if is_part && !header("content-range").is_some_and(starts_there) {
            return Err(io::Error::other("the judge sent another part than was asked for"));
        }
        self.tag = header("etag").map(Into::into);
        self.file.set_len(self.bytes)?;
        self.file.seek(SeekFrom::Start(self.bytes))?;
        let body: Box<dyn Read> = match header("content-encoding") {
            Some("gzip") => Box::new(GzDecoder::new(body)),
            _ => Box::new(body),
        };
        let (mut body, mut buffer) = (body.take(self.most_bytes - self.bytes), vec![0; 64 << 10]);
        loop {
            progress(self.bytes);
            match body.read(&mut buffer)? {
                0 => return Ok(()),
                read => {
                    self.file.write_all(&buffer[..read])?;
                    self.bytes += read as u64;
                }
            }
        }
    }
}
