//! The problems that come with the binary, and their programs compiled into it.

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use crate::domain::Source;

#[expect(dead_code, reason = "`main` serves the file when it is compiled alone")]
#[path = "../../problems/coloring-game/generators/generator.rs"]
mod coloring_generator;
#[path = "../../problems/coloring-game/submissions/accepted/solver.rs"]
mod coloring_solver;
#[path = "../../problems/coloring-game/input_validators/validator.rs"]
mod coloring_validator;
#[expect(dead_code, reason = "`main` serves the file when it is compiled alone")]
#[path = "../../problems/integer-game/generators/generator.rs"]
mod integer_generator;
#[path = "../../problems/integer-game/submissions/accepted/solver.rs"]
mod integer_solver;
#[path = "../../problems/integer-game/input_validators/validator.rs"]
mod integer_validator;
#[expect(dead_code, reason = "`main` serves the file when it is compiled alone")]
#[path = "../../problems/round-trip/score.rs"]
mod trip_scorer;
#[path = "../../problems/round-trip/solver.rs"]
mod trip_solver;
#[path = "../../problems/round-trip/validator.rs"]
mod trip_validator;

type Solve = fn(&str, &mut dyn Write) -> Result<(), Box<dyn Error + Send + Sync>>;

/// A problem that comes with the binary.
pub struct Builtin {
    pub slug: &'static str,
    /// Its package, as a tar.gz of one folder named for the slug.
    pub archive: &'static [u8],
    /// Writes the answer for an input, in this process.
    pub solve: Solve,
    programs: [Embedded; 3],
}

struct Embedded {
    name: &'static str,
    text: &'static str,
    run: fn(&[String]) -> ExitCode,
}

macro_rules! builtin {
    ($slug:literal, $solver:ident, $validator:ident, $generator:ident) => {
        Builtin {
            slug: $slug,
            archive: include_bytes!(concat!(env!("OUT_DIR"), "/", $slug, ".tar.gz")),
            solve: $solver::solve,
            programs: [
                embedded!($slug, "submissions/accepted/", "solver", |_| $solver::main()),
                embedded!($slug, "input_validators/", "validator", |_| $validator::main()),
                embedded!($slug, "generators/", "generator", $generator::run),
            ],
        }
    };
}

macro_rules! embedded {
    ($slug:literal, $folder:literal, $role:literal, $run:expr) => {
        Embedded {
            name: concat!($slug, "/", $role),
            text: include_str!(concat!("../../problems/", $slug, "/", $folder, $role, ".rs")),
            run: $run,
        }
    };
}

pub const BUILTINS: &[Builtin] = &[
    builtin!("coloring-game", coloring_solver, coloring_validator, coloring_generator),
    builtin!("integer-game", integer_solver, integer_validator, integer_generator),
    Builtin {
        slug: "round-trip",
        archive: include_bytes!(concat!(env!("OUT_DIR"), "/round-trip.tar.gz")),
        solve: trip_solver::solve,
        programs: [
            embedded!("round-trip", "", "solver", |_| trip_solver::main()),
            embedded!("round-trip", "", "validator", |_| trip_validator::main()),
            embedded!("round-trip", "", "score", trip_scorer::run),
        ],
    },
];

fn programs() -> impl Iterator<Item = &'static Embedded> {
    BUILTINS.iter().flat_map(|builtin| &builtin.programs)
}

/// The name that [`run_builtin`] knows this source by. Line ends may differ.
pub(super) fn builtin_name(source: &Source) -> Option<&'static str> {
    programs().find(|program| program.text.lines().eq(source.text.lines())).map(|found| found.name)
}

/// Whether everyone who has the binary has this program too.
pub fn is_builtin(source: &Source) -> bool {
    builtin_name(source).is_some()
}

/// Runs a program such as `integer-game/validator` on this process's standard streams.
pub fn run_builtin(name: &str, args: &[String]) -> Option<ExitCode> {
    programs().find(|program| program.name == name).map(|program| (program.run)(args))
}
