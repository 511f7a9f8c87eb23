//! An optimisation round as docs/optimisation.md describes it. It keeps only what was sent, and
//! works everything out from that each time.

use crate::worker::tests::model::two_decimals;

pub const TESTS: [&str; 4] = ["a", "b", "c", "d"];
pub const TARGET: f64 = 7.0;
/// The first two are the team `red` in the contest, and the last is an admin.
pub const USERS: [&str; 5] = ["ada", "bob", "cy", "di", "admin"];
pub const ADMIN: usize = 4;
/// Who has a row, in the order of their names, each with a user who acts for them.
pub const ROWS: [(&str, usize); 3] = [("cy", 2), ("di", 3), ("red", 0)];
pub const STARTS: i64 = 400;
pub const ENDS: i64 = 2400;

pub type Values = [Option<f64>; 4];

#[derive(Clone, Copy, Debug)]
pub enum Output {
    Number(u32),
    Invalid,
    /// The scorer prints no number for it.
    Baffling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Problem {
    pub minimises: bool,
    pub scale: &'static str,
    /// Whether the scorer calls multiples of three invalid.
    pub is_strict: bool,
}

#[derive(Clone, Debug)]
pub struct Sent {
    pub user: usize,
    pub in_contest: bool,
    pub at: i64,
    pub void: bool,
    pub outputs: Vec<(usize, Output)>,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub now: i64,
    pub problem: Problem,
    pub last_counts: bool,
    pub withhold: bool,
    pub own_rows: bool,
    pub frozen_at: Option<i64>,
    /// By the user who acts for the row.
    pub disqualified: [bool; 5],
    pub sent: Vec<Sent>,
}

/// The user who acts for this one's row.
pub fn leader(user: usize) -> usize {
    if user == 1 { 0 } else { user }
}

impl Model {
    pub fn is_over(&self) -> bool {
        self.now > ENDS
    }

    pub fn withholds(&self) -> bool {
        self.withhold && !self.is_over()
    }

    fn is_settled(&self) -> bool {
        self.is_over() && self.frozen_at.is_none()
    }

    pub fn practice_is_open(&self) -> bool {
        self.now < STARTS || self.is_settled()
    }

    pub fn hides_points(&self, viewer: usize) -> bool {
        self.problem.scale == "relative" && self.own_rows && !self.is_over() && viewer != ADMIN
    }

    fn better(&self, a: Option<f64>, b: Option<f64>) -> Option<f64> {
        a.into_iter().chain(b).reduce(if self.problem.minimises { f64::min } else { f64::max })
    }

    fn best_of(&self, all: impl IntoIterator<Item = Values>) -> Values {
        let merge = |a: Values, b: Values| std::array::from_fn(|it| self.better(a[it], b[it]));
        all.into_iter().fold([None; 4], merge)
    }

    /// Of the outputs that `takes`, the best for each test, or the last that could be judged.
    pub fn values(&self, by_last: bool, takes: impl Fn(&Sent) -> bool) -> Values {
        let mut values = [None; 4];
        for (test, output) in self.sent.iter().filter(|it| takes(it)).flat_map(|it| &it.outputs) {
            let value = match *output {
                Output::Baffling => continue,
                Output::Number(n) if !(self.problem.is_strict && n % 3 == 0) => Some(f64::from(n)),
                _ => None,
            };
            values[*test] = if by_last { value } else { self.better(values[*test], value) };
        }
        values
    }

    fn counts(sent: &Sent) -> bool {
        !(sent.void || sent.in_contest && sent.at > ENDS)
    }

    fn in_contest(&self, user: usize, by_last: bool, before: i64) -> Values {
        let is_own = |it: &Sent| it.in_contest && leader(it.user) == leader(user);
        self.values(by_last, |it| is_own(it) && Self::counts(it) && it.at < before)
    }

    /// A user's own, which no freeze hides from them.
    pub fn own(&self, user: usize, by_last: bool) -> Values {
        self.in_contest(user, by_last, if self.withholds() && user != ADMIN { 0 } else { i64::MAX })
    }

    pub fn on_board(&self, user: usize, viewer: usize) -> Values {
        let cutoff = if self.withholds() { Some(0) } else { self.frozen_at };
        self.in_contest(
            user,
            self.last_counts,
            cutoff.filter(|_| viewer != ADMIN).unwrap_or(i64::MAX),
        )
    }

    pub fn ranked(&self) -> impl Iterator<Item = (&'static str, usize)> {
        ROWS.into_iter().filter(|(_, user)| !self.disqualified[*user])
    }

    pub fn bests_on_board(&self, viewer: usize) -> Values {
        self.best_of(self.ranked().map(|(_, user)| self.on_board(user, viewer)))
    }

    /// What a user's own points in the contest are held against.
    pub fn bests_for(&self, viewer: usize) -> Values {
        let is_ranked = viewer != ADMIN && !self.disqualified[leader(viewer)];
        let own = is_ranked.then(|| self.own(viewer, self.last_counts));
        self.best_of(own.into_iter().chain([self.bests_on_board(viewer)]))
    }

    /// Practice takes in what the user's team sent to the contest.
    pub fn in_practice(&self, user: usize) -> Values {
        let own = self.values(false, |it| !it.in_contest && it.user == user && Self::counts(it));
        self.best_of([own, self.own(user, false)])
    }

    pub fn bests_in_practice(&self) -> Values {
        let is_public = |it: &Sent| self.is_settled() && !self.disqualified[leader(it.user)];
        self.values(false, |it| {
            Self::counts(it) && it.user != ADMIN && (!it.in_contest || is_public(it))
        })
    }

    pub fn score(&self, values: Values, bests: Values) -> f64 {
        let points = |(value, best): (Option<f64>, Option<f64>)| {
            let value = value?;
            let standard = match self.problem.scale {
                "raw" => return Some(value),
                "target" => TARGET,
                _ => best.unwrap_or(value),
            };
            let ratio = if self.problem.minimises { standard / value } else { value / standard };
            Some(25.0 * if value == standard { 1.0 } else { ratio.min(1.0) })
        };
        // The nudge keeps an exact half from being rounded down by the noise of the sum.
        two_decimals(values.into_iter().zip(bests).filter_map(points).sum::<f64>() + 1e-9)
    }
}
