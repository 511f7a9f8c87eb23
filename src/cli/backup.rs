use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use super::data::{DataFolder, block_on};
use crate::domain::Size;
use crate::store::{self, FileSurvey, OnDamage};

/// `restore` takes the same.
#[derive(clap::Args)]
pub struct Args {
    /// The backup, a tar.gz
    pub file: PathBuf,
    #[command(flatten)]
    pub folder: DataFolder,
    /// Go on when stored files are damaged or missing, and list them
    #[arg(long)]
    allow_damaged: bool,
}

impl Args {
    pub fn on_damage(&self) -> OnDamage {
        if self.allow_damaged { OnDamage::GoOn } else { OnDamage::Refuse }
    }
}

pub fn run(args: Args) -> Outcome {
    block_on(async {
        let file = args.file.display();
        let survey = store::back_up(&args.folder.data, &args.file, args.on_damage()).await;
        let survey = survey.map_err(|error| format!("cannot back up to {file}: {error}"))?;
        println!("Backed up {} to {file}.", sum_up(&survey));
        Ok(ExitCode::SUCCESS)
    })
}

/// Also warns of each bad file.
pub fn sum_up(survey: &FileSurvey) -> String {
    survey.faults.iter().for_each(|fault| eprintln!("outjudge: warning: {fault}"));
    match survey.faults.is_empty() {
        true => format!("the database and {} files ({})", survey.count, Size(survey.bytes)),
        false => "the database and the files that are sound".into(),
    }
}
