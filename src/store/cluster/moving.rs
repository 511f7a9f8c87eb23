//! Copying all rows between SQLite and PostgreSQL, for `backup` and `restore`.

use std::collections::HashMap;
use std::path::Path;

use sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};

use super::Cluster;
use crate::domain::{FileRef, Hash};
use crate::store::files::LARGEST_ROW;
use crate::store::sql::{Cell, Kind, Pool, Query, Row, Target, Transaction, Value, sqlite};
use crate::store::{Files, Result, Store, StoreError, migrate};

/// Each after those that it refers to.
#[rustfmt::skip]
const TABLES: [&str; 33] = [
    "users", "classes", "memberships", "class_owners", "credentials", "identities", "audit", "deleted",
    "participants", "sent_forms", "files", "problems", "test_sets", "problem_owners", "text_revisions",
    "headers", "baselines", "contests", "downloads", "contest_staff", "starts", "hand_marks", "teams",
    "team_members", "rulings", "kept_sets", "messages", "message_reads", "attempts", "submissions",
    "judgings", "checks", "jobs",
];
/// Those whose ids are never used again, also after the newest row has been deleted.
const COUNTED: [&str; 2] = ["participants", "messages"];
const ROWS_AT_ONCE: u32 = 200;

/// SQLite's columns of a table, with PostgreSQL's types.
struct Shape {
    columns: Vec<(String, Kind)>,
    /// The positions of those that make up its primary key.
    key: Vec<usize>,
}

impl Shape {
    async fn of(table: &str, sqlite: &mut Transaction, postgres: &mut Transaction) -> Result<Self> {
        let query = Query::new(
            "SELECT CAST(attname AS TEXT), CAST(CAST(atttypid AS regtype) AS TEXT)
             FROM pg_attribute WHERE attrelid = to_regclass($1)",
        );
        let types: HashMap<String, String> =
            query.bind(table).fetch_all(postgres).await?.into_iter().collect();
        let query =
            Query::new("SELECT name, pk FROM pragma_table_info($1) ORDER BY pk").bind(table);
        let mut shape = Self { columns: Vec::new(), key: Vec::new() };
        for (name, place_in_key) in query.fetch_all::<(String, i64)>(sqlite).await? {
            let kind = match types.get(&name).map(String::as_str) {
                Some("boolean") => Kind::Bool,
                Some("bigint") => Kind::Int,
                Some("double precision") => Kind::Real,
                Some("text") => Kind::Text,
                Some("jsonb") => Kind::Json,
                Some("bytea") => Kind::Bytes,
                _ => return Err(StoreError::Unusable(format!("PostgreSQL has no {table}.{name}"))),
            };
            shape.key.extend((place_in_key > 0).then_some(shape.columns.len()));
            shape.columns.push((name, kind));
        }
        Ok(shape)
    }

    fn names(&self, positions: impl Iterator<Item = usize>) -> String {
        Vec::from_iter(positions.map(|at| &*self.columns[at].0)).join(", ")
    }

    fn values_of(&self, row: &Row) -> sqlx::Result<Vec<Value>> {
        let value = |(at, &(_, kind)): (usize, &(String, Kind))| {
            Ok(match (row.cell(at)?, kind) {
                (Cell::Null, _) => Value::Null(kind),
                (Cell::Int(number), Kind::Bool) => Value::Bool(number != 0),
                (Cell::Int(number), _) => Value::Int(number),
                (Cell::Real(number), _) => Value::Real(number),
                (Cell::Text(text), Kind::Json) => Value::Json(text.into()),
                (Cell::Text(text), _) => Value::Text(text.into()),
                (Cell::Bytes(bytes), _) => Value::Bytes(bytes.into()),
            })
        };
        self.columns.iter().enumerate().map(value).collect()
    }
}

fn push_row(query: &mut Query, values: impl IntoIterator<Item = Value>) {
    for (at, value) in values.into_iter().enumerate() {
        query.push(if at == 0 { "(" } else { ", " }).push_value(value);
    }
    query.push(")");
}

async fn copy_tables(from: &mut Transaction, to: &mut Transaction) -> Result<()> {
    for table in TABLES {
        let shape = match to.is_postgres() {
            true => Shape::of(table, from, to).await?,
            false => Shape::of(table, to, from).await?,
        };
        let (all, key) =
            (shape.names(0..shape.columns.len()), shape.names(shape.key.iter().copied()));
        // Large files have rows in PostgreSQL alone.
        let wanted = if table == "files" { "bytes IS NOT NULL" } else { "true" };
        let mut last: Option<Vec<Value>> = None;
        loop {
            let mut select = Query::new(format!("SELECT {all} FROM {table} WHERE {wanted}"));
            if let Some(last) = last {
                push_row(select.push(format_args!(" AND ({key}) > ")), last);
            }
            select.push(format_args!(" ORDER BY {key} LIMIT {ROWS_AT_ONCE}"));
            let mut rows = Vec::new();
            select
                .visit(&mut *from, |row| {
                    shape.values_of(&row).map(|it| rows.push(it)).map(|()| true)
                })
                .await?;
            let Some(newest) = rows.last() else { break };
            last = Some(shape.key.iter().map(|at| newest[*at].clone()).collect());
            let mut insert = Query::new(format!("INSERT INTO {table} ({all}) VALUES "));
            for (at, row) in rows.into_iter().enumerate() {
                push_row(insert.push(if at == 0 { "" } else { ", " }), row);
            }
            insert.execute(&mut *to).await?;
        }
    }
    Ok(())
}

impl Cluster {
    pub(in crate::store) async fn copy_to_sqlite(&self, path: &Path) -> Result<()> {
        // The file is of no use unless it is finished, and is then packed and synced.
        let options = sqlite::options(path).create_if_missing(true).foreign_keys(false);
        let options =
            options.journal_mode(SqliteJournalMode::Off).synchronous(SqliteSynchronous::Off);
        let pool = sqlite::pool(1).connect_with(options).await?;
        migrate::SQLITE.run(&pool).await.map_err(sqlx::Error::from)?;
        let pool = Pool::Sqlite(pool);
        let (mut from, mut to) = (self.reader.begin_reading().await?, pool.begin_writing().await?);
        let triggers = Query::new("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'");
        let triggers: Vec<(String, String)> = triggers.fetch_all(&mut to).await?;
        for (name, _) in &triggers {
            Query::new(format!("DROP TRIGGER {name}")).execute(&mut to).await?;
        }
        Query::new("SET LOCAL idle_in_transaction_session_timeout = 0").execute(&mut from).await?;
        copy_tables(&mut from, &mut to).await?;
        for (_, definition) in triggers {
            Query::new(definition).execute(&mut to).await?;
        }
        for table in COUNTED {
            let query = Query::new(
                "SELECT coalesce(pg_sequence_last_value(CAST(pg_get_serial_sequence($1, 'id') AS regclass)), 0)",
            );
            let newest: i64 = query.bind(table).fetch_one(&mut from).await?;
            let query = Query::new(
                "DELETE FROM sqlite_sequence WHERE name = $1;
                 INSERT INTO sqlite_sequence VALUES ($1, $2)",
            );
            query.bind(table).bind(newest).execute(&mut to).await?;
        }
        to.commit().await?;
        pool.close().await;
        Ok(())
    }

    /// Fails if anything is stored, or a node has ever joined.
    pub(in crate::store) async fn check_vacant(&self, on: Target<'_>) -> Result<()> {
        let query = Query::new(
            "SELECT EXISTS (SELECT 1 FROM users) OR EXISTS (SELECT 1 FROM audit)
                 OR EXISTS (SELECT 1 FROM files) OR EXISTS (SELECT 1 FROM nodes)",
        );
        if query.fetch_one(on).await? {
            return Err(StoreError::Unusable(format!(
                "{} holds data already; restore into a new database, before any node starts on it",
                self.services.database()
            )));
        }
        Ok(())
    }

    /// All rows arrive in one transaction, after their files.
    pub(in crate::store) async fn copy_from(&self, local: &Store) -> Result<()> {
        let large = Query::new("SELECT DISTINCT hash, size FROM needed_files WHERE size > $1");
        let mut objects = Vec::new();
        for (hash, size) in
            large.bind(LARGEST_ROW as i64).fetch_all::<(Hash, u64)>(&local.reader).await?
        {
            let loaded = local.files.load(FileRef { hash, size }).await;
            match loaded.and_then(|content| Files::verify(&content).map(|()| content)) {
                // The operator has been told, and has allowed it.
                Err(StoreError::Unusable(_)) => {}
                sound => objects.push((hash, self.upload_unnamed(&sound?).await?)),
            }
        }
        let (mut from, mut to) =
            (local.reader.begin_reading().await?, self.writer.begin_writing().await?);
        self.check_vacant((&mut to).into()).await?;
        let begin = Query::new(
            "SET LOCAL idle_in_transaction_session_timeout = 0;
             SET CONSTRAINTS ALL DEFERRED;
             ALTER TABLE judgings DISABLE TRIGGER apply_judgings",
        );
        begin.execute(&mut to).await?;
        copy_tables(&mut from, &mut to).await?;
        continue_ids(&mut from, &mut to).await?;
        for (hash, object) in objects {
            let query = Query::new("INSERT INTO files (hash, object) VALUES ($1, $2)");
            query.bind(hash).bind(object).execute(&mut to).await?;
        }
        // With a new revision, a node that has started meanwhile reads everything afresh.
        let end = Query::new(
            "ALTER TABLE judgings ENABLE TRIGGER apply_judgings;
             INSERT INTO changes SELECT coalesce(max(revision), 0) + 2, '[]' FROM changes",
        );
        end.execute(&mut to).await?;
        Ok(to.commit().await?)
    }
}

/// Makes each new row's id follow those that SQLite has given out.
async fn continue_ids(from: &mut Transaction, to: &mut Transaction) -> Result<()> {
    let counted = Query::new("SELECT name, seq FROM sqlite_sequence").fetch_all(from).await?;
    let counted: HashMap<String, i64> = counted.into_iter().collect();
    for table in TABLES {
        let query = Query::new(
            "SELECT CAST(attname AS TEXT) FROM pg_attribute WHERE attrelid = to_regclass($1) AND attidentity <> ''",
        );
        let Some(id) = query.bind(table).fetch_optional::<String>(&mut *to).await? else {
            continue;
        };
        let query = Query::new(format!(
            "SELECT setval(pg_get_serial_sequence($1, $2), greatest(max({id}), $3, 1), greatest(max({id}), $3) > 0)
             FROM {table}"
        ));
        query
            .bind(table)
            .bind(&id)
            .bind(counted.get(table).copied().unwrap_or(0))
            .execute(&mut *to)
            .await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Opener;

    #[tokio::test]
    async fn every_table_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path(), Opener::Command).await.unwrap();
        let query = Query::new(
            "SELECT name FROM sqlite_schema
             WHERE type = 'table' AND name NOT IN ('sqlite_sequence', '_sqlx_migrations') ORDER BY name",
        );
        let mut copied = TABLES;
        copied.sort_unstable();
        assert_eq!(query.fetch_all::<String>(&store.reader).await.unwrap(), copied);
    }
}
