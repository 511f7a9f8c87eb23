use std::process::ExitCode;

use super::Outcome;
use super::data::{DataFolder, with_app};
use crate::app::Settings;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Print a new API token for a user
    Create {
        /// The user's name
        name: String,
        #[command(flatten)]
        folder: DataFolder,
    },
}

pub fn run(Args::Create { name, folder }: Args) -> Outcome {
    with_app(Settings::new(folder.data), async |app| {
        println!(
            "{}",
            app.auth.create_token(&app.accounts.user_named(&name).await?, "command line").await?
        );
        Ok(ExitCode::SUCCESS)
    })
}
