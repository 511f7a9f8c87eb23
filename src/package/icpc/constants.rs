//! The `constants` of `problem.yaml`, which stand in statements, settings and programs.

use super::{FILE, Problem};
use crate::domain::Size;
use crate::package::import::Import;
use crate::package::yaml::Loose;

const MAX_CONSTANT: usize = 100;
/// Programs are held in memory.
const MAX_GROWTH: usize = 8 << 20;

impl Problem {
    /// Fills in constants written between `open` and `close`.
    pub(super) fn fill(&self, text: &str, open: &str, close: &str) -> String {
        let mut pieces = text.split(open);
        let mut filled = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            // The first brace of `{{{n}}, 2}` is the program's own.
            let (brace, inside) =
                piece.split_at(usize::from(open == "{{" && piece.starts_with('{')));
            let known = inside.split_once(close).and_then(|(name, rest)| {
                let (name, variant) = name.split_once('.').unwrap_or((name, "value"));
                let constant = &self.keys["constants"][name];
                let value = if constant.is_object() { &constant[variant] } else { constant };
                let is_short = value.as_str().is_none_or(|text| text.len() <= MAX_CONSTANT);
                Some((is_short.then(|| value.text())??, rest))
            });
            match known {
                Some((value, rest)) => filled.extend([brace, &value, rest]),
                None => filled.extend([open, piece]),
            }
        }
        filled
    }
}

pub fn fill_programs(import: &mut Import, problem: &Problem) {
    let programs = &mut import.package.programs;
    let validators = programs.validators.iter_mut().map(|it| &mut it.source);
    let checker = programs.checker.iter_mut().map(|it| &mut it.source);
    let sources = programs.solvers.iter_mut().chain(validators).chain(checker);
    let mut growth = 0;
    let fits = sources.flat_map(|it| it.headers.values_mut().chain([&mut it.text])).all(|text| {
        let filled = problem.fill(text, "{{", "}}");
        growth += filled.len().saturating_sub(text.len());
        *text = filled;
        growth <= MAX_GROWTH
    });
    if !fits {
        let most = Size(MAX_GROWTH as u64);
        import.fault(format!("the `constants` of `{FILE}` add over {most} to the programs"));
    }
}
