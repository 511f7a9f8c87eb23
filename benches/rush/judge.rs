//! The judge under test, with users and problems.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection as _, SqliteConnection};
use tempfile::TempDir;

use crate::http::{self, Connection, Form};
use crate::load::Load;
use crate::process::{Process, folder_on_disk};
use crate::{Result, output};

/// How many users the load comes from.
pub const USERS: usize = 1000;
pub const ADMIN: &str = "oj_admin";

/// Of the user `uN`, whose id is N + 1. All have one length.
pub fn token(user: usize) -> String {
    format!("oj_{user:040}")
}

pub struct Judge {
    pub process: Process,
    folder: TempDir,
}

impl Judge {
    /// A first start, on an empty folder.
    pub async fn start() -> Result<Self> {
        let folder = folder_on_disk()?;
        Ok(Self { process: serve(folder.path()).await?, folder })
    }

    /// Has the problems `p0`, `p1` and so on, each with one secret test.
    pub async fn with(users: usize, problems: usize) -> Result<Self> {
        let mut judge = Self::start().await?;
        judge.while_stopped(async |database| add_users(database, users).await).await?;
        for problem in 0..problems {
            judge.add_problem(&format!("p{problem}"), vec![&output::answer()]).await?;
        }
        Ok(judge)
    }

    pub fn address(&self) -> SocketAddr {
        self.process.address
    }

    /// Submissions to `p0`, in practice.
    pub fn load(&self) -> Load {
        Load::judged(self.address(), &["/problems/p0".into()])
    }

    /// Kills the server, lends out its database, and starts it again on another port.
    pub async fn while_stopped<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> Result<T>,
    ) -> Result<T> {
        self.process.kill();
        let options = SqliteConnectOptions::new()
            .filename(self.folder.path().join("data/outjudge.db"))
            .pragma("cache_size", "-500000")
            .pragma("temp_store", "MEMORY");
        let mut database = options.disable_statement_logging().connect().await?;
        let outcome = work(&mut database).await?;
        database.close().await?;
        self.process = serve(self.folder.path()).await?;
        Ok(outcome)
    }

    pub async fn add_problem(&self, slug: &str, answer: Vec<&[u8]>) -> Result<()> {
        let form = Form::default().text("slug", slug).text("publish", "true");
        let form = form.file("1.in", vec![b"64\n"]).file("1.ans", answer);
        let set = form.post(self.address(), "/api/v1/problems?wait=60", ADMIN).await?.json()?;
        if set["live"] == true { Ok(()) } else { Err(format!("{slug} is not live: {set}").into()) }
    }

    /// An ICPC contest on the first `problems`, which has run for two hours of its five.
    pub async fn add_contest(&self, slug: &str, problems: usize) -> Result<()> {
        let start = jiff::Timestamp::now() - Duration::from_hours(2);
        let problems: Vec<String> = (0..problems).map(|problem| format!("p{problem}")).collect();
        let contest = json!({
            "slug": slug, "title": slug, "scoring": "icpc", "problems": problems,
            "starts_at": start, "ends_at": start + Duration::from_hours(5),
        });
        self.ask(&http::with_json("POST", "/api/v1/contests", ADMIN, &contest)).await.map(drop)
    }

    /// One request that must succeed, on a connection of its own.
    pub async fn ask(&self, request: &[u8]) -> Result<Connection> {
        let mut connection = Connection::open(self.address()).await?;
        connection.exchange(&[request], &["200", "201"]).await?;
        Ok(connection)
    }

    pub async fn api_get(&self, path: &str, token: &str) -> Result<Value> {
        self.ask(&http::get(&format!("/api/v1{path}"), token)).await?.json()
    }
}

async fn serve(folder: &Path) -> Result<Process> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outjudge"));
    // The rate limit is out of reach, but still counted.
    command.args(["serve", "--listen", "127.0.0.1:0", "--submissions-per-minute", "1000000"]);
    let process = Process::start(command.arg("--data").arg(folder.join("data")), folder)?;
    let mut connection = Connection::open(process.address).await?;
    loop {
        connection.exchange(&[&http::get("/healthz", "")], &["200", "503"]).await?;
        if connection.body() == b"ok\n" {
            return Ok(process);
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// By SQL, since hashing their passwords would take minutes.
async fn add_users(database: &mut SqliteConnection, users: usize) -> Result<()> {
    let named = (0..users).map(|user| (format!("u{user}"), token(user)));
    let rows = named.chain([("admin".into(), ADMIN.into())]);
    let rows: Vec<_> = rows.map(|(name, it)| (name, hex::encode(Sha256::digest(it)))).collect();
    sqlx::query(
        "INSERT INTO users (id, name, name_key, display_name, password_hash, role, created_at)
         SELECT key + 1, value ->> 0, value ->> 0, value ->> 0, '',
                iif(value ->> 0 = 'admin', 'admin', 'user'), 0
         FROM json_each($1);
         INSERT INTO participants (id, user_id) SELECT id, id FROM users;
         INSERT INTO credentials (hash, kind, user_id, label, created_at)
         SELECT value ->> 1, 'token', key + 1, '', 0 FROM json_each($1)",
    )
    .bind(json!(rows))
    .execute(database)
    .await?;
    Ok(())
}
