use std::io::Write;
use std::process::ExitCode;

use super::Outcome;
use super::data::{Interpreter, Storage, block_on};
use crate::app::{Finding, Health, Settings, examine};
use crate::domain::Size;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    storage: Storage,
    /// Less free space than this is a fault
    #[arg(long, env = "OUTJUDGE_MIN_FREE_SPACE", value_name = "SIZE", default_value_t = Settings::MIN_FREE_SPACE)]
    min_free_space: Size,
    #[command(flatten)]
    interpreter: Interpreter,
}

pub fn run(args: Args) -> Outcome {
    let Args { storage, min_free_space, interpreter: Interpreter { python } } = args;
    let settings = Settings { min_free_space, python, ..storage.settings()? };
    block_on(async {
        let findings = examine(settings).await;
        for Finding { health, subject, text } in &findings {
            let word = match health {
                Health::Sound => "ok",
                Health::Limited => "note",
                Health::Faulty => "FAULT",
            };
            writeln!(std::io::stdout(), "{word:<6} {subject}: {text}")?;
        }
        let is_faulty = findings.iter().any(|finding| finding.health == Health::Faulty);
        Ok(ExitCode::from(u8::from(is_faulty)))
    })
}
