use std::process::ExitCode;

use super::Outcome;
use super::backup::{Args, sum_up};
use super::data::block_on;
use crate::store;

pub fn run(args: Args) -> Outcome {
    block_on(async {
        let (file, data) = (args.file.display(), &args.folder.data);
        let survey = store::restore(&args.file, data, args.on_damage()).await;
        let survey = survey.map_err(|error| format!("cannot restore {file}: {error}"))?;
        println!("Restored {} to {}.", sum_up(&survey), data.display());
        Ok(ExitCode::SUCCESS)
    })
}
