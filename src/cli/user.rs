use std::process::ExitCode;

use super::Outcome;
use super::data::{Storage, with_app};
use crate::app::NewAccount;
use crate::domain::Role;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Add a user. Without --password-stdin, a generated password is printed
    Add {
        name: String,
        /// Make the user an admin
        #[arg(long)]
        admin: bool,
        /// One of user, teacher, admin [default: user]
        #[arg(long, conflicts_with = "admin")]
        role: Option<Role>,
        /// Read the password from the first line of standard input
        #[arg(long)]
        password_stdin: bool,
        #[command(flatten)]
        storage: Storage,
    },
}

pub fn run(Args::Add { name, admin, role, password_stdin, storage }: Args) -> Outcome {
    with_app(storage.settings()?, async |app| {
        let password = match password_stdin {
            true => std::io::stdin().lines().next().transpose()?.unwrap_or_default(),
            false => app.accounts.suggest_password().await?,
        };
        let account = NewAccount { name, display_name: String::new(), password };
        let user =
            app.accounts.add_user(&account, role.unwrap_or(Role::from_admin_flag(admin))).await?;
        println!("Added the {} {}.", user.role, user.name);
        if !password_stdin {
            println!("Password: {}", account.password);
        }
        Ok(ExitCode::SUCCESS)
    })
}
