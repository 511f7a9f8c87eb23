use std::process::ExitCode;

use super::Outcome;
use super::backup::{Args, sum_up};
use super::data::block_on;
use crate::app::Settings;
use crate::domain::Clock;
use crate::store::{self, Cluster};

pub fn run(args: Args) -> Outcome {
    let Settings { data, services, .. } = args.storage.settings()?;
    block_on(async {
        let restore = async {
            let Some(services) = &services else {
                return store::restore(&args.file, &data, args.on_damage()).await;
            };
            let cluster = Cluster::connect(services, &data, Clock::system()).await?;
            store::restore_to_cluster(&args.file, cluster, args.on_damage()).await
        };
        let file = args.file.display();
        let survey = restore.await.map_err(|error| format!("cannot restore {file}: {error}"))?;
        let place = services.map_or(data.display().to_string(), |it| format!("{it:?}"));
        println!("Restored {} to {place}.", sum_up(&survey));
        Ok(ExitCode::SUCCESS)
    })
}
