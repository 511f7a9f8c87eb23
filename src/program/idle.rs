//! Things that are costly to make, kept for a moment between two uses.

use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// A server with nothing to do then holds no process and no file.
const KEPT_FOR: Duration = Duration::from_secs(3);

pub struct Idle<T>(Arc<Mutex<Shelf<T>>>);

struct Shelf<T> {
    /// The longest idle first.
    things: Vec<(Instant, T)>,
    /// Whether a thread is there to drop what has been kept for too long.
    is_tended: bool,
}

impl<T> Default for Idle<T> {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Shelf { things: Vec::new(), is_tended: false })))
    }
}

impl<T: Send + 'static> Idle<T> {
    /// The one that was used last, so that any which are not needed grow old.
    pub fn take(&self, suits: impl Fn(&T) -> bool) -> Option<T> {
        let things = &mut self.0.lock().things;
        let position = things.iter().rposition(|(_, thing)| suits(thing))?;
        Some(things.remove(position).1)
    }

    pub fn put(&self, thing: T) {
        let mut shelf = self.0.lock();
        if !shelf.is_tended {
            let weak = Arc::downgrade(&self.0);
            let tend = move || while_any_is_kept(&weak);
            shelf.is_tended = thread::Builder::new().name("idle".into()).spawn(tend).is_ok();
        }
        if shelf.is_tended {
            shelf.things.push((Instant::now(), thing));
        }
    }

    pub fn clear(&self) {
        let things = std::mem::take(&mut self.0.lock().things);
        drop(things);
    }
}

fn while_any_is_kept<T>(shelf: &Weak<Mutex<Shelf<T>>>) {
    let mut pause = Some(KEPT_FOR);
    while let Some(pause_for) = pause {
        thread::sleep(pause_for);
        let Some(shelf) = shelf.upgrade() else { return };
        let mut shelf = shelf.lock();
        let old = shelf.things.partition_point(|(since, _)| since.elapsed() >= KEPT_FOR);
        let old: Vec<_> = shelf.things.drain(..old).collect();
        pause = shelf.things.first().map(|(since, _)| KEPT_FOR.saturating_sub(since.elapsed()));
        shelf.is_tended = pause.is_some();
        // Dropping them takes time, during which others may come and go.
        drop(shelf);
        drop(old);
    }
}
