use super::Outcome;
use super::data::block_on;
use super::node::{NodeArgs, Running};
use crate::app::Settings;
use crate::store::Services;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    node: NodeArgs,
}

pub fn run(args: Args) -> Outcome {
    let settings = args.node.settings()?;
    let services = settings.services.clone().ok_or(Services::WHY_NONE)?;
    if settings.workers == 0 {
        return Err("a worker with --workers 0 would do nothing".into());
    }
    // Many workers must fit within PostgreSQL's limit on connections.
    let readers = settings.workers.div_ceil(4).clamp(2, 6) as u32;
    block_on(async {
        let mut running =
            Running::start(Settings { services: Some(services.with_readers(readers)), ..settings })
                .await?;
        println!("outjudge is working for {}", services.database());
        running.stop_signal().await;
        running.stop().await
    })
}
