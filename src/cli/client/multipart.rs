//! A multipart body that streams from its files, and can be sent more than once.

use std::io::{self, Read};
use std::slice;

use indicatif::ProgressBar;

use super::terminal;
use crate::archive::Content;

pub struct Multipart {
    boundary: String,
    /// Framing and files in turn. The last piece closes the body.
    pieces: Vec<Content>,
}

impl Default for Multipart {
    fn default() -> Self {
        let boundary = format!("outjudge-{}", uuid::Uuid::now_v7().simple());
        Self { pieces: vec![Content::from_bytes(format!("--{boundary}--\r\n"))], boundary }
    }
}

/// As browsers write it.
fn quoted(name: &str) -> String {
    let name = name.replace('\\', "/").replace('"', "%22").replace(char::is_control, "_");
    format!("\"{name}\"")
}

impl Multipart {
    pub fn text(&mut self, field: &str, value: impl ToString) {
        self.part(&format!("name={}", quoted(field)), Content::from_bytes(value.to_string()));
    }

    pub fn file(&mut self, field: &str, name: &str, content: Content) {
        self.part(&format!("name={}; filename={}", quoted(field), quoted(name)), content);
    }

    fn part(&mut self, names: &str, content: Content) {
        let head =
            format!("--{}\r\nContent-Disposition: form-data; {names}\r\n\r\n", self.boundary);
        let end = self.pieces.len() - 1;
        self.pieces
            .splice(end..end, [Content::from_bytes(head), content, Content::from_bytes("\r\n")]);
    }

    pub(super) fn content_type(&self) -> String {
        format!("multipart/form-data; boundary={}", self.boundary)
    }

    pub(super) fn length(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.size).sum()
    }

    pub(super) fn stream(&self) -> Stream<'_> {
        Stream {
            rest: self.pieces.iter(),
            open: (Box::new(io::empty()) as Box<dyn Read>).take(0),
            bar: terminal::bytes_bar("Sending", self.length()),
            local_fault: None,
        }
    }
}

pub(super) struct Stream<'a> {
    rest: slice::Iter<'a, Content>,
    open: io::Take<Box<dyn Read>>,
    bar: ProgressBar,
    /// Why a file could not be read, which sending again would not mend.
    pub(super) local_fault: Option<String>,
}

impl Stream<'_> {
    pub(super) fn is_spent(&self) -> bool {
        self.rest.len() == 0 && self.open.limit() == 0
    }

    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() {
            if self.open.limit() == 0 {
                let Some(piece) = self.rest.next() else { break };
                self.open = (piece.open()? as Box<dyn Read>).take(piece.size);
                continue;
            }
            match self.open.read(&mut buffer[filled..])? {
                0 => return Err(io::Error::other("it has become shorter")),
                read => filled += read,
            }
        }
        Ok(filled)
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.fill(buffer).inspect_err(|error| {
            self.local_fault = Some(format!("cannot read a file while sending it: {error}"));
        })?;
        self.bar.inc(read as u64);
        Ok(read)
    }
}
