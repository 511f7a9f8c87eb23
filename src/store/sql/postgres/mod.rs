//! Connections to PostgreSQL. Whatever keeps it from answering becomes `sqlx::Error::Io`.

mod address;
mod dialect;
mod values;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::TryStreamExt;
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnection, PgListener, PgPool};
use sqlx::{AssertSqlSafe, Either, Executor, Postgres};
use tokio::sync::Notify;
use tokio::time::timeout;

pub use self::address::Address;
pub use self::values::Row;
use super::{Query, Visit};

const CHANNEL: &str = "outjudge";
const LONGEST_ROLLBACK: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Pool {
    connections: PgPool,
    /// Ends all waiting. A connection to a machine that has vanished would wait for ever.
    lost: Arc<Notify>,
}

pub struct Transaction {
    connection: Option<PoolConnection<Postgres>>,
    /// Whether no transaction is open on it, and no reply is outstanding.
    is_idle: bool,
    lost: Arc<Notify>,
}

/// A connection of its own, which also hears what is sent with `pg_notify('outjudge', ..)`.
pub struct Line(PgListener);

impl Pool {
    /// Fails whatever waits for the database at this moment.
    pub fn give_up(&self) {
        self.lost.notify_waiters();
    }

    async fn hold(&self) -> sqlx::Result<Transaction> {
        let connection = unless_lost(&self.lost, self.connections.acquire()).await?;
        Ok(Transaction { connection: Some(connection), is_idle: false, lost: self.lost.clone() })
    }

    pub(super) async fn begin_writing(&self) -> sqlx::Result<Transaction> {
        self.begin("BEGIN; SELECT pg_advisory_xact_lock('judge'::regclass::oid::bigint)").await
    }

    pub(super) async fn begin_reading(&self) -> sqlx::Result<Transaction> {
        self.begin("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await
    }

    async fn begin(&self, statements: &'static str) -> sqlx::Result<Transaction> {
        let mut transaction = self.hold().await?;
        transaction.say(statements).await.map(|()| transaction)
    }

    pub(super) async fn run(&self, query: Query, visit: Visit<'_>) -> sqlx::Result<u64> {
        let mut held = self.hold().await?;
        let changed = held.run(query, visit).await?;
        held.is_idle = true;
        Ok(changed)
    }

    pub(super) async fn close(&self) {
        drop(timeout(LONGEST_ROLLBACK, self.connections.close()).await);
    }
}

impl Transaction {
    fn parts(&mut self) -> sqlx::Result<(&mut PgConnection, &Notify)> {
        Ok((self.connection.as_deref_mut().ok_or(sqlx::Error::PoolClosed)?, &self.lost))
    }

    /// Several statements in one round trip.
    async fn say(&mut self, statements: &'static str) -> sqlx::Result<()> {
        let (connection, lost) = self.parts()?;
        unless_lost(lost, connection.execute(statements)).await.map(drop)
    }

    pub(super) async fn run(&mut self, query: Query, visit: Visit<'_>) -> sqlx::Result<u64> {
        let (connection, lost) = self.parts()?;
        unless_lost(lost, run(connection, query, visit)).await
    }

    pub(super) async fn commit(mut self) -> sqlx::Result<()> {
        // After a failed statement, a bare `COMMIT` would roll back and report success.
        self.say("SELECT; COMMIT").await?;
        self.is_idle = true;
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        let Some(mut connection) = self.connection.take().filter(|_| !self.is_idle) else { return };
        tokio::spawn(async move {
            if !matches!(timeout(LONGEST_ROLLBACK, connection.execute("ROLLBACK")).await, Ok(Ok(_)))
            {
                drop(connection.detach());
            }
        });
    }
}

impl Line {
    /// It can be cancelled without losing a notice.
    pub async fn hear(&mut self) -> sqlx::Result<String> {
        let notice = self.0.try_recv().await.map_err(classify)?;
        Ok(notice.ok_or_else(|| outage("it has closed the connection"))?.payload().into())
    }

    pub(super) async fn run(&mut self, query: Query, visit: Visit<'_>) -> sqlx::Result<u64> {
        let connection = sqlx::Acquire::acquire(&mut self.0).await.map_err(classify)?;
        run(connection, query, visit).await.map_err(classify)
    }
}

async fn run(connection: &mut PgConnection, query: Query, visit: Visit<'_>) -> sqlx::Result<u64> {
    let (mut statements, mut changed) = (dialect::statements(&query.sql), 0);
    let (last, arguments) = (statements.pop(), values::arguments(query.values)?);
    let earlier = Vec::from_iter(statements.into_iter().map(|sql| (sql, arguments.clone())));
    for (sql, arguments) in earlier.into_iter().chain(last.map(|sql| (sql, arguments))) {
        let mut steps = connection.fetch_many(sqlx::query_with(AssertSqlSafe(sql), arguments));
        while let Some(step) = steps.try_next().await? {
            match step {
                Either::Left(done) => changed += done.rows_affected(),
                Either::Right(row) => {
                    if !visit(super::Row::Postgres(Row(row)))? {
                        return Ok(changed);
                    }
                }
            }
        }
    }
    Ok(changed)
}

async fn unless_lost<T>(
    lost: &Notify,
    work: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    tokio::select! {
        biased;
        outcome = work => outcome.map_err(classify),
        () = lost.notified() => Err(outage("it does not answer")),
    }
}

fn outage(cause: impl ToString) -> sqlx::Error {
    sqlx::Error::Io(io::Error::other(cause.to_string()))
}

fn classify(error: sqlx::Error) -> sqlx::Error {
    // The connection failed, was refused or was ended; it is full; or it is a standby.
    const OUTAGES: [&str; 6] = ["08", "28", "57", "25P03", "53300", "25006"];
    match &error {
        sqlx::Error::Database(said) => match said.code() {
            Some(code) if OUTAGES.iter().any(|it| code.starts_with(it)) => outage(said.message()),
            _ => error,
        },
        sqlx::Error::Tls(_) | sqlx::Error::Protocol(_) | sqlx::Error::PoolTimedOut => outage(error),
        _ => error,
    }
}
