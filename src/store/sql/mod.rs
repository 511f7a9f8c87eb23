//! Running one text of SQL on either database. Begin with [`Query`].
//!
//! Statements are written for SQLite, within what PostgreSQL can be taught: `postgres/dialect.rs`
//! respells a few words, and the top of PostgreSQL's schema supplies the functions that it lacks.

#[cfg_attr(not(feature = "cluster"), path = "without_postgres.rs")]
pub mod postgres;
mod query;
mod row;
pub mod sqlite;
mod value;

use sqlx::{Sqlite, SqlitePool};

pub use query::Query;
pub(super) use row::from_row;
pub use row::{Cell, Column, FromRow, Row};
pub use value::{Bind, Containing, Json, Kind, List, Value};

/// Is given each row, and says whether to go on.
type Visit<'a> = &'a mut (dyn FnMut(Row) -> sqlx::Result<bool> + Send);

#[derive(Clone)]
pub enum Pool {
    Sqlite(SqlitePool),
    Postgres(postgres::Pool),
}

/// Dropping it rolls it back.
pub enum Transaction {
    Sqlite(sqlx::Transaction<'static, Sqlite>),
    Postgres(postgres::Transaction),
}

/// Where a query runs.
pub enum Target<'a> {
    Pool(&'a Pool),
    Transaction(&'a mut Transaction),
    Line(&'a mut postgres::Line),
}

impl<'a> From<&'a Pool> for Target<'a> {
    fn from(pool: &'a Pool) -> Self {
        Self::Pool(pool)
    }
}

impl<'a> From<&'a mut Transaction> for Target<'a> {
    fn from(transaction: &'a mut Transaction) -> Self {
        Self::Transaction(transaction)
    }
}

impl<'a> From<&'a mut postgres::Line> for Target<'a> {
    fn from(line: &'a mut postgres::Line) -> Self {
        Self::Line(line)
    }
}

impl Pool {
    /// One at a time is under way, among all processes. So what it reads stays true until it
    /// commits, and ids rise in the order of commit.
    pub async fn begin_writing(&self) -> sqlx::Result<Transaction> {
        Ok(match self {
            // A deferred transaction can fail at once when a command-line process is writing.
            Self::Sqlite(pool) => Transaction::Sqlite(pool.begin_with("BEGIN IMMEDIATE").await?),
            Self::Postgres(pool) => Transaction::Postgres(pool.begin_writing().await?),
        })
    }

    /// All of its reads see the same moment.
    pub async fn begin_reading(&self) -> sqlx::Result<Transaction> {
        Ok(match self {
            Self::Sqlite(pool) => Transaction::Sqlite(pool.begin().await?),
            Self::Postgres(pool) => Transaction::Postgres(pool.begin_reading().await?),
        })
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

impl Transaction {
    pub fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    pub async fn commit(self) -> sqlx::Result<()> {
        match self {
            Self::Sqlite(transaction) => transaction.commit().await,
            Self::Postgres(transaction) => transaction.commit().await,
        }
    }
}

impl Target<'_> {
    /// Returns how many rows were changed.
    async fn run(self, query: Query, visit: Visit<'_>) -> sqlx::Result<u64> {
        match self {
            Self::Pool(Pool::Sqlite(pool)) => {
                sqlite::run(&mut *pool.acquire().await?, query, visit).await
            }
            Self::Transaction(Transaction::Sqlite(tx)) => sqlite::run(tx, query, visit).await,
            Self::Pool(Pool::Postgres(pool)) => pool.run(query, visit).await,
            Self::Transaction(Transaction::Postgres(tx)) => tx.run(query, visit).await,
            Self::Line(line) => line.run(query, visit).await,
        }
    }
}
