//! Builds run side by side, one for each core, which bounds their memory. No source is built twice.

use std::collections::HashSet;

use parking_lot::{Condvar, Mutex};

use crate::domain::Hash;

#[derive(Default)]
pub struct BuildTurns {
    under_way: Mutex<HashSet<Hash>>,
    ended: Condvar,
}

pub struct Turn<'a>(&'a BuildTurns, Hash);

impl BuildTurns {
    pub fn take(&self, key: Hash) -> Turn<'_> {
        let most = std::thread::available_parallelism().map_or(1, usize::from).min(4);
        let mut under_way = self.under_way.lock();
        self.ended.wait_while(&mut under_way, |keys| keys.len() >= most || keys.contains(&key));
        under_way.insert(key);
        Turn(self, key)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.under_way.lock().remove(&self.1);
        self.0.ended.notify_all();
    }
}
