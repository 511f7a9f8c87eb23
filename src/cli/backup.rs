use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use super::data::{Storage, block_on};
use crate::app::Settings;
use crate::domain::{Clock, Size};
use crate::store::{self, Cluster, FileSurvey, Folder, Inspection, OnDamage};

/// `restore` takes the same.
#[derive(clap::Args)]
pub struct Args {
    /// The backup, a tar.gz
    pub file: PathBuf,
    #[command(flatten)]
    pub storage: Storage,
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
    let settings = args.storage.settings()?;
    block_on(async {
        let file = args.file.display();
        let survey =
            async { store::back_up(inspect(&settings).await?, &args.file, args.on_damage()).await };
        let survey = survey.await.map_err(|error| format!("cannot back up to {file}: {error}"))?;
        println!("Backed up {} to {file}.", sum_up(&survey));
        if let Some(services) = &settings.services {
            println!("It was read from {} and {}.", services.database(), services.files());
        }
        Ok(ExitCode::SUCCESS)
    })
}

async fn inspect(Settings { data, services, .. }: &Settings) -> store::Result<Inspection> {
    let Some(services) = services else {
        let inspection = Inspection::open(&Folder::existing(data)?).await?;
        return inspection.check_version(data.display()).await.map(|()| inspection);
    };
    let cluster = Cluster::connect(services, data, Clock::system()).await?;
    cluster.check_schema().await?;
    let cluster = cluster.start().await?;
    cluster.check_mark().await?;
    Inspection::of_cluster(&cluster).await
}

/// Also warns of each bad file.
pub fn sum_up(survey: &FileSurvey) -> String {
    survey.faults.iter().for_each(|fault| eprintln!("outjudge: warning: {fault}"));
    match survey.faults.is_empty() {
        true => format!("the database and {} files ({})", survey.count, Size(survey.bytes)),
        false => "the database and the files that are sound".into(),
    }
}
