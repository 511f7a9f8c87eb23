//! Bytes that users send: held by hash, and unpacked within bounds.

mod content;

pub use content::{Content, ContentWriter, Reader, Scratch};
