//! The judge under test, with users and problems.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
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
    launch: Launch,
}

/// How the server is started.
#[derive(Default)]
pub struct Launch {
    /// In place of this build's.
    pub binary: Option<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
}

impl Judge {
    /// A first start, on an empty folder.
    pub async fn start() -> Result<Self> {
        Self::start_as(Launch::default()).await
    }

    pub async fn start_as(launch: Launch) -> Result<Self> {
        let folder = folder_on_disk()?;
        Ok(Self { process: serve(folder.path(), &launch).await?, folder, launch })
    }

    /// Has the problems `p0`, `p1` and so on, each with one secret test.
    pub async fn with(users: usize, problems: usize) -> Result<Self> {
        Self::launched_with(Launch::default(), users, problems).await
    }

    pub async fn launched_with(launch: Launch, users: usize, problems: usize) -> Result<Self> {
        let mut judge = Self::start_as(launch).await?;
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
        let mut database = self.database().await?;
        let outcome = work(&mut database).await?;
        database.close().await?;
        self.process = serve(self.folder.path(), &self.launch).await?;
        Ok(outcome)
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub async fn database(&self) -> Result<SqliteConnection> {
        let options = SqliteConnectOptions::new()
            .filename(self.data().join("outjudge.db"))
            .pragma("cache_size", "-500000")
            .pragma("temp_store", "MEMORY");
        Ok(options.disable_statement_logging().connect().await?)
    }

    /// Waits until a query's one value is true.
    pub async fn wait_until(&self, query: &'static str) -> Result<()> {
        let mut database = self.database().await?;
        while !sqlx::query_scalar::<_, bool>(query).fetch_one(&mut database).await? {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Ok(database.close().await?)
    }

    pub async fn add_problem(&self, slug: &str, answer: Vec<&[u8]>) -> Result<()> {
        self.publish(slug, Form::default().file("1.in", vec![b"64\n"]).file("1.ans", answer)).await
    }

    pub async fn publish<'a>(&self, slug: &'a str, files: Form<'a>) -> Result<()> {
        let form = files.text("slug", slug).text("publish", "true");
        let set = form.post(self.address(), "/api/v1/problems?wait=60", ADMIN).await?.json()?;
        if set["live"] == true { Ok(()) } else { Err(format!("{slug} is not live: {set}").into()) }
    }

    /// An ICPC contest on the first `problems`, which has run for two hours of its five.
    pub async fn add_contest(&self, slug: &str, problems: usize) -> Result<()> {
        let problems: Vec<String> = (0..problems).map(|problem| format!("p{problem}")).collect();
        self.add_contest_on(slug, &problems).await
    }

    pub async fn add_contest_on(&self, slug: &str, problems: &[String]) -> Result<()> {
        self.add_contest_with(slug, json!({"scoring": "icpc", "problems": problems})).await
    }

    pub async fn add_contest_with(&self, slug: &str, mut contest: Value) -> Result<()> {
        let start = jiff::Timestamp::now() - Duration::from_hours(2);
        (contest["slug"], contest["title"]) = (json!(slug), json!(slug));
        (contest["starts_at"], contest["ends_at"]) =
            (json!(start), json!(start + Duration::from_hours(5)));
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

async fn serve(folder: &Path, launch: &Launch) -> Result<Process> {
    let mut command =
        Command::new(launch.binary.clone().unwrap_or(env!("CARGO_BIN_EXE_outjudge").into()));
    command.envs(launch.environment.iter().cloned());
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
    let has_roles = "SELECT count(*) FROM pragma_table_info('users') WHERE name = 'role'";
    let users = match sqlx::query_scalar(has_roles).fetch_one(&mut *database).await? {
        true => {
            "INSERT INTO users (id, name, name_key, display_name, password_hash, role, created_at)
             SELECT key + 1, value ->> 0, value ->> 0, value ->> 0, '',
                    iif(value ->> 0 = 'admin', 'admin', 'user'), 0
             FROM json_each($1);
             INSERT INTO participants (id, user_id) SELECT id, id FROM users"
        }
        // Release 0.1.0.
        false => {
            "INSERT INTO users (id, name, name_key, display_name, password_hash, admin, created_at)
             SELECT key + 1, value ->> 0, value ->> 0, value ->> 0, '', value ->> 0 = 'admin', 0
             FROM json_each($1)"
        }
    };
    let tokens = "INSERT INTO credentials (hash, kind, user_id, label, created_at)
                  SELECT value ->> 1, 'token', key + 1, '', 0 FROM json_each($1)";
    for statements in [users, tokens] {
        sqlx::query(statements).bind(json!(rows)).execute(&mut *database).await?;
    }
    Ok(())
}
