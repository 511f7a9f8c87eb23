use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use tokio::net::{TcpListener, TcpSocket};

use super::Outcome;
use super::data::block_on;
use super::node::{NodeArgs, Running};
use crate::app::Settings;
use crate::domain::{Size, check_label};
use crate::locale::LanguageTag;
use crate::store::Folder;
use crate::{oidc, web};

/// Connections to PostgreSQL.
const READERS: u32 = 6;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    node: NodeArgs,
    /// The address to listen on; 0.0.0.0:8080 lets other machines in
    #[arg(long, env = "OUTJUDGE_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    /// Whether anyone can make an account
    #[arg(long, env = "OUTJUDGE_REGISTRATION", default_value = "open")]
    registration: Registration,
    /// The limit for one user; 0 turns it off
    #[arg(long, env = "OUTJUDGE_SUBMISSIONS_PER_MINUTE", value_name = "N", default_value_t = Settings::SUBMISSIONS_PER_MINUTE)]
    submissions_per_minute: u32,
    /// The limit for one address, which behind a proxy is the proxy's; 0 turns it off
    #[arg(long, env = "OUTJUDGE_REGISTRATIONS_PER_HOUR", value_name = "N", default_value_t = Settings::REGISTRATIONS_PER_HOUR)]
    registrations_per_hour: u32,
    /// The largest test set, unpacked
    #[arg(long, env = "OUTJUDGE_MAX_TEST_SET", value_name = "SIZE", default_value_t = Settings::MAX_TEST_SET)]
    max_test_set: Size,
    /// The most outputs that one user can have stored
    #[arg(long, env = "OUTJUDGE_USER_QUOTA", value_name = "SIZE", default_value_t = Settings::USER_QUOTA)]
    user_quota: Size,
    /// The most open connections
    #[arg(long, env = "OUTJUDGE_MAX_CONNECTIONS", value_name = "N", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_connections: u32,
    /// The most uploads under way; one user can have a sixteenth of them
    #[arg(long, env = "OUTJUDGE_MAX_UPLOADS", value_name = "N", default_value_t = Settings::MAX_UPLOADS, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_uploads: u32,
    /// How long a request may send nothing
    #[arg(long, env = "OUTJUDGE_STALL_TIMEOUT", value_name = "SECONDS", default_value_t = Settings::STALL_SECONDS, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    stall_timeout: u64,
    /// The address that users type, behind a proxy; https makes cookies Secure
    #[arg(long, env = "OUTJUDGE_PUBLIC_URL", value_name = "URL", value_parser = origin)]
    public_url: Option<String>,
    /// What pages and slips call this judge
    #[arg(long, env = "OUTJUDGE_SITE_NAME", value_name = "NAME", default_value = Settings::SITE_NAME, value_parser = site_name)]
    site_name: String,
    /// A Markdown file to show on the front page
    #[arg(long, env = "OUTJUDGE_FRONT_PAGE", value_name = "FILE")]
    front_page: Option<PathBuf>,
    /// The language of pages for readers who ask for none that the judge has
    #[arg(long, env = "OUTJUDGE_LANGUAGE", value_name = "CODE", default_value = "en")]
    language: LanguageTag,
    #[command(flatten)]
    sign_on: SignOn,
}

#[derive(clap::Args)]
struct SignOn {
    /// Turns on single sign-on with this OpenID Connect provider
    #[arg(long, env = "OUTJUDGE_OIDC_ISSUER", value_name = "URL", requires = "oidc_client_id")]
    oidc_issuer: Option<String>,
    /// The judge's name at the provider
    #[arg(long, env = "OUTJUDGE_OIDC_CLIENT_ID", value_name = "ID", requires = "oidc_issuer")]
    oidc_client_id: Option<String>,
    /// A file that holds the judge's secret at the provider
    #[arg(
        long,
        env = "OUTJUDGE_OIDC_CLIENT_SECRET_FILE",
        value_name = "FILE",
        requires = "oidc_issuer"
    )]
    oidc_client_secret_file: Option<PathBuf>,
}

impl SignOn {
    fn read(self) -> Result<Option<oidc::Registration>, String> {
        let Some((issuer, client_id)) = self.oidc_issuer.zip(self.oidc_client_id) else {
            return Ok(None);
        };
        let read = |path: PathBuf| match std::fs::read_to_string(&path) {
            Ok(text) => match text.trim_start_matches('\u{feff}').trim() {
                "" => Err(format!("the client secret in {} is empty", path.display())),
                secret => Ok(secret.to_owned()),
            },
            Err(error) => {
                Err(format!("cannot read the client secret in {}: {error}", path.display()))
            }
        };
        let secret = self.oidc_client_secret_file.map(read).transpose()?;
        oidc::Registration::new(&issuer, &client_id, secret.as_deref()).map(Some)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Registration {
    Open,
    Closed,
}

fn site_name(name: &str) -> Result<String, String> {
    check_label("name", name).map(|()| name.trim().into()).map_err(|why| why.to_string())
}

fn origin(url: &str) -> Result<String, String> {
    let url = url.trim_end_matches('/');
    match url.strip_prefix("https://").or(url.strip_prefix("http://")) {
        Some(host) if !host.is_empty() && !host.contains(['/', '?', '#']) => Ok(url.into()),
        _ => Err("it must be like https://judge.example.org, with no path".into()),
    }
}

pub fn run(args: Args) -> Outcome {
    let defaults = args.node.settings()?;
    if defaults.workers == 0 && defaults.services.is_none() {
        return Err("--workers 0 would judge nothing; it is for a server with --database".into());
    }
    let settings = Settings {
        services: defaults.services.as_ref().map(|it| it.with_readers(READERS)),
        registration_open: args.registration == Registration::Open,
        submissions_per_minute: args.submissions_per_minute,
        registrations_per_hour: args.registrations_per_hour,
        max_test_set: args.max_test_set,
        user_quota: args.user_quota,
        max_uploads: args.max_uploads,
        public_url: args.public_url,
        site_name: args.site_name,
        front_page: args.front_page,
        language: args.language,
        provider: args.sign_on.read()?,
        stall_timeout: Duration::from_secs(args.stall_timeout),
        ..defaults
    };
    block_on(serve(settings, &args.listen, args.max_connections))
}

async fn serve(settings: Settings, address: &str, max_connections: u32) -> Outcome {
    let _claim =
        settings.services.is_none().then(|| Folder::create(&settings.data)?.claim()).transpose()?;
    let listener =
        listen(address).await.map_err(|error| format!("cannot listen on {address}: {error}"))?;
    let settings = Settings { listening: Some(listener.local_addr()?), ..settings };
    let mut running = Running::start(settings).await?;
    let app = running.app.clone();

    let url = app.settings.public_url.clone().unwrap_or(url_of(listener.local_addr()?));
    println!("outjudge is listening on {}", url_of(listener.local_addr()?));
    if let Some(secret) = app.accounts.offer_setup().await? {
        println!("Create the first admin with this one-time link: {url}/setup/{secret}");
    }
    if let Some(url) = web::network_url(listener.local_addr()?) {
        tracing::info!(url, "other machines can reach it");
    }
    for warning in &app.site.locales.warnings {
        tracing::warn!(warning, "a file in `languages` needs attention");
    }
    let (router, stall) = (web::router(app.clone())?, app.settings.stall_timeout);
    web::serve(listener, router, stall, max_connections, running.stop_signal()).await;
    running.stop().await
}

async fn listen(address: &str) -> io::Result<TcpListener> {
    let address = tokio::net::lookup_host(address).await?.min_by_key(SocketAddr::is_ipv6);
    let address = address.ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Windows the option means something else: sharing a port that is in use.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // A whole room connects in a contest's last second.
    socket.listen(4096)
}

fn url_of(address: SocketAddr) -> String {
    match address.ip().is_unspecified() {
        true => format!("http://localhost:{}", address.port()),
        false => format!("http://{address}"),
    }
}
