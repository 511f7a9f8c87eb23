//! Keeps a readable, bounded part of whatever a program prints.

use std::io::{self, Write};

/// A compiler's first error is at the start, and a panic after any debugging lines at the end.
const HEAD: usize = 2500;
const TAIL: usize = 1000;

#[derive(Default)]
pub struct Excerpt {
    head: Vec<u8>,
    tail: Vec<u8>,
    skipped: u64,
}

impl Excerpt {
    pub fn text(&self) -> String {
        let gap = match self.skipped {
            0 => String::new(),
            bytes => format!("\n[{bytes} bytes left out]\n"),
        };
        let bytes = [&self.head, gap.as_bytes(), &self.tail].concat();
        let unprintable = |c: char| c.is_control() && c != '\n' && c != '\t';
        String::from_utf8_lossy(&bytes).replace(unprintable, "").trim().to_owned()
    }
}

impl Write for Excerpt {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (head, tail) = bytes.split_at(bytes.len().min(HEAD - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(tail);
        let excess = self.tail.len().saturating_sub(TAIL);
        self.tail.drain(..excess);
        self.skipped += excess as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
