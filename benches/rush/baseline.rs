//! A bare axum and sqlx server that does one durable commit of each request's body.

use std::process::Command;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::StatusCode;
use axum::serve::ListenerExt;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqlitePool};
use tempfile::TempDir;

use crate::Result;
use crate::load::Load;
use crate::process::{Process, folder_on_disk};

/// The first argument with which the benchmark starts itself as the baseline.
pub const MODE: &str = "--baseline";

pub struct Baseline {
    process: Process,
    _folder: TempDir,
}

impl Baseline {
    pub fn start(database_connections: u32) -> Result<Self> {
        let folder = folder_on_disk()?;
        let mut itself = Command::new(std::env::current_exe()?);
        itself.arg(MODE).arg(folder.path().join("db")).arg(database_connections.to_string());
        Ok(Self { process: Process::start(&mut itself, folder.path())?, _folder: folder })
    }

    /// The very requests that the judge gets.
    pub fn load(&self) -> Load {
        Load::unjudged(self.process.address)
    }
}

#[tokio::main]
pub async fn serve(database: &str, connections: &str) -> Result<()> {
    let options = SqliteConnectOptions::new()
        .filename(database)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .pragma("fullfsync", "ON")
        .busy_timeout(Duration::from_secs(30))
        .disable_statement_logging();
    let pool = SqlitePoolOptions::new().max_connections(connections.parse()?);
    let pool = pool.test_before_acquire(false).connect_with(options).await?;
    sqlx::query("CREATE TABLE bodies (id INTEGER PRIMARY KEY, body BLOB)").execute(&pool).await?;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    Ok(axum::serve(listener, Router::new().fallback(store).with_state(pool)).await?)
}

async fn store(State(pool): State<SqlitePool>, body: Bytes) -> (StatusCode, String) {
    let insert = sqlx::query("INSERT INTO bodies (body) VALUES ($1)").bind(&body[..]);
    match insert.execute(&pool).await {
        Ok(done) => (StatusCode::CREATED, done.last_insert_rowid().to_string()),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
    }
}
