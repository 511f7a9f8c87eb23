//! Bringing a database up to this version's schema, and knowing when not to.

use std::fmt::Display;

use sqlx::SqlitePool;
use sqlx::migrate::Migrator;

use super::sql::{Pool, Query};
use super::{Folder, Result, StoreError};

pub(super) static SQLITE: Migrator = sqlx::migrate!();
pub(super) static POSTGRES: Migrator = sqlx::migrate!("migrations/postgres");

/// Which kind of process opens a data folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Opener {
    /// It has claimed the folder.
    Server,
    /// A server, perhaps of an older version, may be using the folder.
    Command,
}

/// How many of this version's migrations a database has had. It fails unless this version could
/// serve it. `source` is what the user calls the database.
pub(super) async fn applied(database: &Pool, source: impl Display) -> Result<usize> {
    let (known, exists) = match database {
        Pool::Sqlite(_) => {
            (&SQLITE, "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = '_sqlx_migrations')")
        }
        Pool::Postgres(_) => (&POSTGRES, "SELECT to_regclass('_sqlx_migrations') IS NOT NULL"),
    };
    if !Query::new(exists).fetch_one::<bool>(database).await? {
        return Ok(0);
    }
    let applied: Vec<(i64, Vec<u8>)> =
        Query::new("SELECT version, checksum FROM _sqlx_migrations").fetch_all(database).await?;
    for (version, checksum) in &applied {
        let fault = match known.iter().find(|migration| migration.version == *version) {
            Some(migration) if *migration.checksum == **checksum => continue,
            Some(_) => "has a schema that this version of outjudge does not know",
            None => {
                "was written by a newer version of outjudge; \
                 upgrade outjudge, or restore a backup made by this version"
            }
        };
        return Err(StoreError::Unusable(format!("the database in {source} {fault}")));
    }
    Ok(applied.len())
}

pub(super) async fn migrate(writer: &SqlitePool, folder: &Folder, opener: Opener) -> Result<()> {
    let (migrator, path) = (&SQLITE, folder.path());
    let _no_server = match applied(&Pool::Sqlite(writer.clone()), path.display()).await? {
        all if all == migrator.iter().count() => return Ok(()),
        0 => folder.check_nothing_is_orphaned().map(|()| None)?,
        _ if opener == Opener::Server => None,
        _ => Some(folder.keep_servers_out()?.ok_or_else(|| {
            StoreError::Unusable(format!(
                "an older version of outjudge is serving {}, and this one would have to migrate \
                 its database; restart the server with this version first, or run the command \
                 with the server's own",
                path.display()
            ))
        })?),
    };
    migrator.run(writer).await.map_err(|error| {
        let path = path.display();
        StoreError::Unusable(format!(
            "the database in {path} cannot be brought up to date: {error}"
        ))
    })
}
