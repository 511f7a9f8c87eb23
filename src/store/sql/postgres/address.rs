//! Where the database is, and how each connection to it is set up.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use sqlx::{ConnectOptions, Connection};
use tokio::time::timeout;
use url::Url;

use super::{CHANNEL, Line, Pool, classify, outage};

/// sqlx would write any other to the log with its value, which may be a mistyped `password`.
const PARAMETERS: [&str; 11] = [
    "application_name",
    "dbname",
    "host",
    "options",
    "password",
    "port",
    "sslcert",
    "sslkey",
    "sslmode",
    "sslrootcert",
    "user",
];

const SETTINGS: [(&str, &str); 7] = [
    // A node that is stopped while it writes holds all others up, but only for this long.
    ("idle_in_transaction_session_timeout", "10s"),
    ("client_min_messages", "error"),
    // Every statement is written for an index. A plan that was made while a contest's tables were
    // empty would otherwise scan them all through its first minute.
    ("enable_seqscan", "off"),
    ("enable_hashjoin", "off"),
    ("enable_mergejoin", "off"),
    ("enable_bitmapscan", "off"),
    ("jit", "off"),
];

const LONGEST_CONNECTING: Duration = Duration::from_secs(5);
/// A connection that has rested for longer is tried before it is used.
const FRESH: Duration = Duration::from_millis(500);

/// It holds a password, so it has no `Debug`.
#[derive(Clone)]
pub struct Address(Arc<PgConnectOptions>);

impl Address {
    /// No error quotes the URL.
    pub fn parse(url: &str) -> Result<Self, String> {
        let unfit = || {
            "--database must be like postgres://USER:PASSWORD@HOST/DATABASE, with any of @ / ? # \
             in the password percent-encoded"
                .to_owned()
        };
        let parsed = Url::parse(url).map_err(|_| unfit())?;
        let is_stray = parsed.path().contains('@') || parsed.fragment().is_some();
        if !["postgres", "postgresql"].contains(&parsed.scheme()) || is_stray {
            return Err(unfit());
        }
        if parsed.query_pairs().any(|(name, _)| !PARAMETERS.contains(&&*name)) {
            return Err(format!(
                "--database takes only these parameters: {}",
                PARAMETERS.join(", ")
            ));
        }
        let options = PgConnectOptions::from_str(url).map_err(|_| unfit())?;
        let name = options.get_application_name().unwrap_or("outjudge").to_owned();
        let options = options.application_name(&name).options(SETTINGS);
        Ok(Self(Arc::new(options.disable_statement_logging())))
    }

    /// With no secret in it.
    pub fn describe(&self) -> String {
        let Self(options) = self;
        let socket = options.get_socket().map(|path| path.display().to_string());
        let host = socket.as_deref().unwrap_or(options.get_host());
        let name = options.get_database().unwrap_or(options.get_username());
        format!("postgres://{host}:{}/{name}", options.get_port())
    }

    /// For leases and the like, whose loss in a crash harms nothing.
    fn without_syncs(&self) -> PgConnectOptions {
        PgConnectOptions::clone(&self.0).options([("synchronous_commit", "off")])
    }

    /// One for reading, and one for the single writer.
    pub fn pools(&self, readers: u32) -> (Pool, Pool) {
        let lost = Arc::default();
        let pool = |most, options| {
            let pool = PgPoolOptions::new()
                .max_connections(most)
                .acquire_timeout(Duration::from_secs(60))
                .idle_timeout(Duration::from_secs(60))
                .max_lifetime(None)
                .test_before_acquire(false)
                .before_acquire(|connection, about| {
                    Box::pin(async move {
                        Ok(about.idle_for < FRESH
                            || matches!(
                                timeout(LONGEST_CONNECTING, connection.ping()).await,
                                Ok(Ok(()))
                            ))
                    })
                });
            Pool { connections: pool.connect_lazy_with(options), lost: Arc::clone(&lost) }
        };
        (pool(readers, self.without_syncs()), pool(1, PgConnectOptions::clone(&self.0)))
    }

    /// Several processes can do so at once.
    pub async fn migrate(&self, migrator: &Migrator) -> sqlx::Result<()> {
        let mut connection = self.0.connect().await.map_err(classify)?;
        migrator.run(&mut connection).await?;
        connection.close().await
    }

    pub async fn listen(&self) -> sqlx::Result<Line> {
        let connect = async {
            // A pool keeps trying, and then does not say why it could not connect.
            let options = self.without_syncs();
            options.connect().await?.close().await?;
            let pool =
                PgPoolOptions::new().max_connections(1).max_lifetime(None).idle_timeout(None);
            let mut listener = PgListener::connect_with(&pool.connect_lazy_with(options)).await?;
            listener.eager_reconnect(false);
            listener.listen(CHANNEL).await.map(|()| Line(listener))
        };
        let connected = timeout(LONGEST_CONNECTING, connect).await;
        connected.map_err(|_| outage("it does not answer"))?.map_err(classify)
    }
}
