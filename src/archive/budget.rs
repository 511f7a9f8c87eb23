use super::ArchiveError;
use crate::domain::Size;
use crate::locale::text;

/// What one upload may unpack to.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub bytes: u64,
    pub entries: usize,
    /// The flag that sets `bytes`, for messages.
    pub flag: &'static str,
}

/// What is left of the bounds. One budget covers all archives of an upload, nested ones too.
#[derive(Debug)]
pub struct Budget {
    bounds: Bounds,
    bytes: u64,
    entries: usize,
}

impl Budget {
    pub fn new(bounds: Bounds) -> Self {
        Self { bounds, bytes: bounds.bytes, entries: bounds.entries }
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), ArchiveError> {
        self.afford(bytes)?;
        self.bytes -= bytes;
        Ok(())
    }

    /// Fails as spending would, so that a stated size can be refused before any work.
    pub(super) fn afford(&self, bytes: u64) -> Result<(), ArchiveError> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let (limit, flag) = (Size(self.bounds.bytes), self.bounds.flag);
        Err(ArchiveError::TooLarge(text!("upload-unpacks-too-large", limit, flag)))
    }

    pub(super) fn spend_entries(&mut self, entries: usize) -> Result<(), ArchiveError> {
        self.entries = self.entries.checked_sub(entries).ok_or_else(|| {
            let limit = self.bounds.entries;
            ArchiveError::TooLarge(text!("upload-too-many-entries", limit))
        })?;
        Ok(())
    }
}
