//! `outjudge login`: gets a token, checks it and keeps it.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use console::Term;
use serde::Deserialize;
use serde_json::json;

use super::Outcome;
use super::client::terminal::{say, say_json};
use super::client::{Address, Api, Credentials, Result, Text, token_in_environment};

#[derive(clap::Args)]
#[command(after_help = "\
On a terminal it asks for a name and password, or a token. Otherwise it takes OUTJUDGE_TOKEN, or
reads standard input: a token alone, a name and a password on two lines, or with --user the password.")]
pub struct Args {
    /// The judge's address, such as http://127.0.0.1:8080
    url: Address,
    /// Sign in with this user's password
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

enum Proof {
    Token(String),
    Password { name: String, password: String },
}

#[derive(Deserialize)]
struct NewToken {
    token: String,
}

#[derive(Deserialize)]
struct Me {
    name: Text,
}

pub fn run(Args { url, user, json }: Args) -> Outcome {
    let credentials = Credentials::load()?;
    let proof = match token_in_environment(&url).filter(|_| user.is_none()) {
        Some(token) => Proof::Token(token),
        None if io::stdin().is_terminal() => ask(user)?,
        None => read_piped(user)?,
    };
    let api = Api::new(url.clone());
    let token = match proof {
        Proof::Token(token) => token,
        Proof::Password { name, password } => {
            let body =
                json!({"name": name.trim(), "password": password, "label": "outjudge login"});
            api.post::<NewToken>("/login", &body)?.value.token
        }
    };
    let name = api.with_token(&token)?.get::<Me>("/me")?.value.name;
    credentials.save(&url, token.trim())?;
    match json {
        true => say_json(&json!({"server": url.to_string(), "user": name.0})),
        false => say(format_args!("Signed in to {url} as {name}.")),
    }
    Ok(ExitCode::SUCCESS)
}

fn ask(user: Option<String>) -> Result<Proof> {
    let terminal = [Term::stderr(), Term::stdout()].into_iter().find(Term::is_term);
    let terminal = terminal.ok_or("there is no terminal to ask on: set OUTJUDGE_TOKEN")?;
    let name = match user {
        Some(name) => name,
        None => {
            terminal.write_str("User name (or just Enter, to give a token): ")?;
            io::stdin().lines().next().transpose()?.unwrap_or_default()
        }
    };
    let has_name = !name.trim().is_empty();
    terminal.write_str(if has_name { "Password: " } else { "Token: " })?;
    let secret = terminal.read_secure_line()?;
    Ok(if has_name { Proof::Password { name, password: secret } } else { Proof::Token(secret) })
}

fn read_piped(user: Option<String>) -> Result<Proof> {
    let lines: Vec<String> = io::stdin().lines().take(2).collect::<io::Result<_>>()?;
    // Windows editors and PowerShell put a byte-order mark first.
    let lines = lines.iter().map(|line| line.trim_start_matches('\u{feff}').to_owned());
    let mut words = user.clone().into_iter().chain(lines.filter(|line| !line.is_empty()));
    match (words.next(), words.next()) {
        (Some(name), Some(password)) => Ok(Proof::Password { name, password }),
        (Some(token), None) if user.is_none() => Ok(Proof::Token(token)),
        _ => Err("standard input held neither a token nor a password".into()),
    }
}
