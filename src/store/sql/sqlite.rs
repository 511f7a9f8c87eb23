use std::borrow::Cow;
use std::path::Path;
use std::time::Duration;

use futures_util::TryStreamExt;
use sqlx::sqlite::{SqliteArguments, SqliteConnectOptions, SqlitePoolOptions, SqliteRow};
use sqlx::{
    Arguments, AssertSqlSafe, ConnectOptions, Connection, Decode, Either, Executor, SqlSafeStr,
    Sqlite, SqliteConnection, TypeInfo, ValueRef,
};

use super::row::unreadable;
use super::value::in_either_case;
use super::{Cell, Query, Row, Value, Visit};

pub fn options(database: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(database)
        .busy_timeout(Duration::from_secs(30))
        .disable_statement_logging()
}

pub fn pool(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .test_before_acquire(false)
        .acquire_timeout(Duration::from_secs(120))
        .idle_timeout(None)
        .max_lifetime(None)
        // On a full disk SQLite rolls back by itself, and sqlx then believes for ever that the
        // transaction is open. Such a connection is replaced.
        .after_release(|connection, _| {
            Box::pin(async move {
                if connection.is_in_transaction() {
                    connection.ping().await?;
                }
                Ok(!connection.is_in_transaction())
            })
        })
}

pub(super) async fn run(
    connection: &mut SqliteConnection,
    Query { sql, values }: Query,
    visit: Visit<'_>,
) -> sqlx::Result<u64> {
    let mut arguments = SqliteArguments::default();
    for value in values {
        let added = match value {
            Value::Null(_) => arguments.add(None::<i64>),
            Value::Bool(it) => arguments.add(it),
            Value::Int(it) => arguments.add(it),
            Value::Real(it) => arguments.add(it),
            Value::Text(it) | Value::Json(it) => arguments.add(it),
            Value::Bytes(it) => arguments.add(it),
            Value::Ints(it) => arguments.add(sqlx::types::Json(it)),
            Value::Texts(it) => arguments.add(sqlx::types::Json(it)),
            Value::Containing(text) => {
                let quote = |c: char| if "*?[".contains(c) { format!("[{c}]") } else { c.into() };
                arguments.add(format!("*{}*", in_either_case(&text, quote)))
            }
            Value::Unfit(why) => Err(sqlx::error::BoxDynError::from(why)),
        };
        added.map_err(sqlx::Error::Encode)?;
    }
    let sql = match sql {
        Cow::Borrowed(fixed) => fixed.into_sql_str(),
        Cow::Owned(built) => AssertSqlSafe(built).into_sql_str(),
    };
    let (mut steps, mut changed) = (connection.fetch_many(sqlx::query_with(sql, arguments)), 0);
    while let Some(step) = steps.try_next().await? {
        match step {
            Either::Left(done) => changed += done.rows_affected(),
            Either::Right(row) => {
                if !visit(Row::Sqlite(row))? {
                    break;
                }
            }
        }
    }
    Ok(changed)
}

pub(super) fn cell(row: &SqliteRow, index: usize) -> sqlx::Result<Cell<'_>> {
    let value = sqlx::Row::try_get_raw(row, index)?;
    if value.is_null() {
        return Ok(Cell::Null);
    }
    let kind = value.type_info().into_owned();
    match kind.name() {
        "INTEGER" | "BOOLEAN" => Decode::<Sqlite>::decode(value).map(Cell::Int),
        "REAL" => Decode::<Sqlite>::decode(value).map(Cell::Real),
        "BLOB" => Decode::<Sqlite>::decode(value).map(Cell::Bytes),
        _ => <&str as Decode<Sqlite>>::decode(value).map(|text| Cell::Text(text.into())),
    }
    .map_err(|source| unreadable(index, source))
}
