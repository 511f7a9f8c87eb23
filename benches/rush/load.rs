//! Submitting as fast as the replies come.

use std::net::SocketAddr;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use memchr::memmem;
use tokio::task::JoinSet;

use crate::http::{Connection, Form};
use crate::judge::{USERS, token};
use crate::report::{median, quantile};
use crate::{Result, output};

/// No output is sent twice in a run.
static NEXT_OUTPUT: AtomicU64 = AtomicU64::new(1);

/// The requests for one server, built once.
#[derive(Clone)]
pub struct Load {
    address: SocketAddr,
    /// One for each problem.
    requests: Vec<Template>,
    checks_verdicts: bool,
}

#[derive(Clone)]
struct Template {
    bytes: Vec<u8>,
    token: Range<usize>,
    outputs: Vec<Range<usize>>,
}

impl Template {
    /// With an output for each of the tests `1` to `tests`.
    fn new(venue: &str, tests: usize) -> Self {
        let (token, answer) = (token(0), output::answer());
        let add = |form, test| Form::file(form, &format!("{test}.out"), vec![&answer[..]]);
        let form = (1..=tests).fold(Form::default(), add);
        let bytes = form.to_request(&format!("/api/v1{venue}/submissions?wait=30"), &token);
        let places = |part: &[u8]| -> Vec<_> {
            memmem::find_iter(&bytes, part).map(|start| start..start + part.len()).collect()
        };
        Self { token: places(token.as_bytes()).remove(0), outputs: places(&answer), bytes }
    }
}

/// The times of one stretch of load, in milliseconds.
pub struct Run {
    pub times: Vec<f64>,
    elapsed: Duration,
}

impl Run {
    pub fn quantile(&self, share: f64) -> f64 {
        quantile(self.times.iter().copied(), share)
    }
}

impl Load {
    /// `venues` are the paths of problems.
    pub fn judged(address: SocketAddr, venues: &[String]) -> Self {
        let requests = venues.iter().map(|venue| Template::new(venue, 1)).collect();
        Self { address, requests, checks_verdicts: true }
    }

    /// To a problem with several tests.
    pub fn of_tests(address: SocketAddr, venue: &str, tests: usize) -> Self {
        Self { address, requests: vec![Template::new(venue, tests)], checks_verdicts: true }
    }

    pub fn unjudged(address: SocketAddr) -> Self {
        Self { address, requests: vec![Template::new("/problems/p0", 1)], checks_verdicts: false }
    }

    pub async fn run(&self, connections: usize, length: Duration) -> Result<Run> {
        let mut opened = Vec::new();
        for _ in 0..connections {
            opened.push(Connection::open(self.address).await?);
        }
        let (started, mut clients) = (Instant::now(), JoinSet::new());
        for connection in opened {
            clients.spawn(self.clone().submit_until(connection, started + length));
        }
        let times: Result<Vec<_>> = clients.join_all().await.into_iter().collect();
        Ok(Run { times: times?.concat(), elapsed: started.elapsed() })
    }

    /// Each request is by another user, for another problem, with another output.
    async fn submit_until(self, mut connection: Connection, end: Instant) -> Result<Vec<f64>> {
        let (mut times, mut request) = (Vec::new(), Vec::new());
        while times.is_empty() || Instant::now() < end {
            let number = NEXT_OUTPUT.fetch_add(1, Ordering::Relaxed);
            let chance = output::mix(output::mix(number)) as usize;
            let template = &self.requests[chance / USERS % self.requests.len()];
            request.clone_from(&template.bytes);
            request[template.token.clone()].copy_from_slice(token(chance % USERS).as_bytes());
            let vary = |place: &Range<usize>| {
                output::vary(
                    &mut request[place.clone()],
                    NEXT_OUTPUT.fetch_add(1, Ordering::Relaxed),
                )
            };
            let verdicts = Vec::from_iter(template.outputs.iter().map(vary));
            let verdict = verdicts.into_iter().find(|it| *it != "accepted").unwrap_or("accepted");
            times.push(connection.exchange(&[&request], &["201"]).await?);
            if self.checks_verdicts {
                connection.check_verdict(verdict)?;
            }
        }
        Ok(times)
    }
}

/// Stretches of the same load. Each figure is the median over them, since a disk's sync time
/// changes from one second to the next.
#[derive(Default)]
pub struct Runs(pub Vec<Run>);

impl Runs {
    /// One turn of each load is for warming up, and is not counted.
    pub async fn in_turns<const N: usize>(
        loads: &[Load; N],
        connections: usize,
        rounds: usize,
        length: Duration,
    ) -> Result<[Self; N]> {
        let mut runs = [(); N].map(|()| Self::default());
        for round in 0..=rounds {
            for (load, runs) in loads.iter().zip(&mut runs) {
                runs.0.extend(Some(load.run(connections, length).await?).filter(|_| round > 0));
            }
        }
        Ok(runs)
    }

    pub fn per_second(&self) -> f64 {
        median(self.0.iter().map(|run| run.times.len() as f64 / run.elapsed.as_secs_f64()))
    }

    pub fn quantile(&self, share: f64) -> f64 {
        median(self.0.iter().map(|run| run.quantile(share)))
    }

    pub fn replies(&self) -> usize {
        self.0.iter().map(|run| run.times.len()).sum()
    }
}
