//! Deleting files that nothing refers to, while uploads go on.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::sync::Arc;

use parking_lot::Mutex;

use super::files::LARGEST_ROW;
use super::sql::{List, Query};
use super::{Files, Result, Tx};
use crate::domain::Hash;

/// Files that are being stored, and that a sweep may therefore not see a reference to.
#[derive(Default)]
pub(super) struct Pins(Mutex<PinCounts>);

#[derive(Default)]
struct PinCounts {
    counts: HashMap<Hash, usize>,
    /// While set, entries stay at a count of zero: their references are newer than the scan.
    sweeping: bool,
}

pub(super) struct Pin(Arc<Pins>, Vec<Hash>);

impl Pins {
    pub(super) fn pin(self: &Arc<Self>, hashes: Vec<Hash>) -> Pin {
        let mut pins = self.0.lock();
        hashes.iter().for_each(|hash| *pins.counts.entry(*hash).or_default() += 1);
        Pin(self.clone(), hashes)
    }

    fn set_sweeping(&self, sweeping: bool) {
        let mut pins = self.0.lock();
        pins.sweeping = sweeping;
        pins.counts.retain(|_, count| *count > 0);
        pins.counts.shrink_to_fit();
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        let mut pins = self.0.0.lock();
        for hash in &self.1 {
            let count = pins.counts.entry(*hash).or_insert(1);
            *count -= 1;
            if *count == 0 && !pins.sweeping {
                pins.counts.remove(hash);
            }
        }
    }
}

impl Files {
    /// Returns how many files went, or none while a backup or a check is reading them. On one
    /// machine only the server may call it, since pins are in its memory.
    pub async fn sweep(&self) -> Result<Option<usize>> {
        if let Some(cluster) = &self.cluster {
            return cluster.sweep().await;
        }
        let Some(_lock) = self.folder.lock_for_sweeping()? else { return Ok(None) };
        self.pins.set_sweeping(true);
        // The disk goes first: deleting rows needs room, and deleting files makes some.
        let swept = async { Ok(Some(self.sweep_disk().await? + self.sweep_rows().await?)) }.await;
        self.pins.set_sweeping(false);
        swept
    }

    async fn sweep_rows(&self) -> Result<usize> {
        let unneeded: Vec<Hash> =
            Query::new("SELECT hash FROM files EXCEPT SELECT hash FROM needed_files")
                .fetch_all(&self.reader)
                .await?;
        let mut swept = 0;
        for chunk in unneeded.chunks(64) {
            // Pins are read inside the transaction: a later upload then inserts the row again.
            let mut tx = Tx::begin(&self.writer).await?;
            let is_free = |hash: &&Hash| !self.pins.0.lock().counts.contains_key(hash);
            let free: Vec<&Hash> = chunk.iter().filter(is_free).collect();
            swept += free.len();
            Query::new("DELETE FROM files WHERE hash IN (SELECT value FROM json_each($1))")
                .bind(List(free))
                .execute(&mut tx.0)
                .await?;
            tx.delete_checks(chunk).await?;
            tx.commit().await?;
        }
        Ok(swept)
    }

    async fn sweep_disk(&self) -> Result<usize> {
        let entries = fs::read_dir(self.folder.files())?.flatten();
        let stored: Vec<Hash> =
            entries.filter_map(|e| e.file_name().to_str()?.parse().ok()).collect();
        if stored.is_empty() {
            return Ok(0);
        }
        let unneeded: Vec<Hash> = Query::new(
            "SELECT value FROM json_each($1) EXCEPT SELECT hash FROM needed_files WHERE size > $2",
        )
        .bind(List(stored))
        .bind(LARGEST_ROW as i64)
        .fetch_all(&self.reader)
        .await?;
        let (files, doomed) = (self.clone(), unneeded.clone());
        let removed = tokio::task::spawn_blocking(move || files.remove_unpinned(doomed)).await;
        let removed = removed.map_err(io::Error::other)??;
        for chunk in unneeded.chunks(64) {
            let mut tx = Tx::begin(&self.writer).await?;
            tx.delete_checks(chunk).await?;
            tx.commit().await?;
        }
        Ok(removed)
    }

    fn remove_unpinned(&self, hashes: Vec<Hash>) -> io::Result<usize> {
        let mut swept = 0;
        for hash in hashes {
            let path = self.folder.file(hash);
            // Freeing a large file is slow. While it is open, that waits until the lock is let go.
            let _open = File::open(&path);
            let pins = self.pins.0.lock();
            if !pins.counts.contains_key(&hash) {
                fs::remove_file(path)?;
                swept += 1;
            }
        }
        Ok(swept)
    }
}
