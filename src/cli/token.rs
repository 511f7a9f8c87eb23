use std::process::ExitCode;

use super::Outcome;
use super::data::{Storage, with_app};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Print a new API token for a user
    Create {
        /// The user's name
        name: String,
        #[command(flatten)]
        storage: Storage,
    },
}

pub fn run(Args::Create { name, storage }: Args) -> Outcome {
    with_app(storage.settings()?, async |app| {
        println!(
            "{}",
            app.auth.create_token(&app.accounts.user_named(&name).await?, "command line").await?
        );
        Ok(ExitCode::SUCCESS)
    })
}
