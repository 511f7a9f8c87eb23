//! Problems take turns at the cores on which programs run, so that a slow checker holds up no other.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::domain::ProblemId;

pub struct Turns(Arc<Mutex<Cores>>);

struct Cores {
    free: usize,
    /// Of the problems that hold a core or wait for one.
    shares: HashMap<ProblemId, Share>,
}

#[derive(Default)]
struct Share {
    held: usize,
    used: Duration,
    waiting: VecDeque<oneshot::Sender<Turn>>,
}

/// The use of one core, until it is dropped.
pub struct Turn {
    cores: Arc<Mutex<Cores>>,
    problem: ProblemId,
    since: Instant,
}

impl Turns {
    pub fn new(cores: usize) -> Self {
        Self(Arc::new(Mutex::new(Cores { free: cores, shares: HashMap::new() })))
    }

    /// Joins the line at once. Dropping the receiver leaves it.
    pub fn ask(&self, problem: ProblemId) -> oneshot::Receiver<Turn> {
        let (sender, receiver) = oneshot::channel();
        let mut cores = self.0.lock();
        // Having been idle earns a problem no credit.
        let used = cores.shares.values().map(|share| share.used).min().unwrap_or_default();
        let share = cores.shares.entry(problem).or_insert(Share { used, ..Share::default() });
        share.waiting.push_back(sender);
        drop(cores);
        give_out(&self.0);
        receiver
    }
}

impl Cores {
    /// The first who waits for the problem that holds the fewest cores, and has used them least.
    fn next(&mut self) -> Option<(ProblemId, oneshot::Sender<Turn>)> {
        self.shares.retain(|_, share| {
            while share.waiting.pop_front_if(|waiter| waiter.is_closed()).is_some() {}
            share.held > 0 || !share.waiting.is_empty()
        });
        let left = self.free.checked_sub(1)?;
        let asking = self.shares.iter_mut().filter(|(_, share)| !share.waiting.is_empty());
        let (problem, share) = asking.min_by_key(|(_, share)| (share.held, share.used))?;
        let waiter = share.waiting.pop_front()?;
        (self.free, share.held) = (left, share.held + 1);
        Some((*problem, waiter))
    }
}

fn give_out(cores: &Arc<Mutex<Cores>>) {
    let next = cores.lock().next();
    if let Some((problem, waiter)) = next {
        // If the waiter has just left, the turn is dropped, and so given out again.
        drop(waiter.send(Turn { cores: cores.clone(), problem, since: Instant::now() }));
    }
}

impl Turn {
    pub fn elapsed(&self) -> Duration {
        self.since.elapsed()
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut cores = self.cores.lock();
        cores.free += 1;
        if let Some(share) = cores.shares.get_mut(&self.problem) {
            share.held -= 1;
            share.used += self.elapsed();
        }
        drop(cores);
        give_out(&self.cores);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SLOW: ProblemId = ProblemId(1);
    const QUICK: ProblemId = ProblemId(2);

    #[test]
    fn a_problem_does_not_wait_behind_the_line_of_another() {
        let turns = Turns::new(2);
        let mut slow: Vec<_> = (0..20).map(|_| turns.ask(SLOW)).collect();
        let [first, _second] = [0, 1].map(|it| slow[it].try_recv().unwrap());
        let mut quick: Vec<_> = (0..3).map(|_| turns.ask(QUICK)).collect();
        assert!(quick[0].try_recv().is_err());
        drop(first);
        // It keeps its core for as long as it has a use for it.
        for waiter in &mut quick {
            let _turn = waiter.try_recv().unwrap();
            assert!(slow[2].try_recv().is_err());
        }
        assert!(slow[2].try_recv().is_ok());
    }

    #[test]
    fn one_core_is_shared_by_time() {
        let turns = Turns::new(1);
        let (mut running, mut slow) = (turns.ask(SLOW).try_recv().unwrap(), turns.ask(SLOW));
        let mut quick: Vec<_> = (0..3).map(|_| turns.ask(QUICK)).collect();
        running.since -= Duration::from_secs(30);
        drop(running);
        quick.iter_mut().for_each(|waiter| drop(waiter.try_recv().unwrap()));
        assert!(slow.try_recv().is_ok());
    }

    #[test]
    fn leaving_the_line_loses_no_core() {
        let turns = Turns::new(1);
        let (given, waiting, mut last) = (turns.ask(SLOW), turns.ask(SLOW), turns.ask(SLOW));
        drop((waiting, given));
        drop(last.try_recv().unwrap());
        let cores = turns.0.lock();
        assert_eq!((cores.free, cores.shares.len()), (1, 0));
    }
}
