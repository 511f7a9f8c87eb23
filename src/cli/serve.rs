use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::BoolishValueParser;
use tokio::net::{TcpListener, TcpSocket};
use tracing::level_filters::LevelFilter;

use super::Outcome;
use super::data::{DataFolder, Interpreter, block_on};
use crate::app::{App, Settings};
use crate::domain::{Clock, Size};
use crate::store::{Folder, Opener};
use crate::{oidc, program, web, worker};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folder: DataFolder,
    /// The address to listen on; 0.0.0.0:8080 lets other machines in
    #[arg(long, env = "OUTJUDGE_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    /// How many checkers run at once, and how many large comparisons [default: the number of cores]
    #[arg(long, env = "OUTJUDGE_WORKERS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    workers: Option<u16>,
    /// Whether anyone can make an account
    #[arg(long, env = "OUTJUDGE_REGISTRATION", default_value = "open")]
    registration: Registration,
    /// The limit for one user; 0 turns it off
    #[arg(long, env = "OUTJUDGE_SUBMISSIONS_PER_MINUTE", value_name = "N", default_value_t = Settings::SUBMISSIONS_PER_MINUTE)]
    submissions_per_minute: u32,
    /// The limit for one address, which behind a proxy is the proxy's; 0 turns it off
    #[arg(long, env = "OUTJUDGE_REGISTRATIONS_PER_HOUR", value_name = "N", default_value_t = Settings::REGISTRATIONS_PER_HOUR)]
    registrations_per_hour: u32,
    /// The largest submission, unpacked
    #[arg(long, env = "OUTJUDGE_MAX_SUBMISSION", value_name = "SIZE", default_value_t = Settings::MAX_SUBMISSION)]
    max_submission: Size,
    /// The largest test set, unpacked
    #[arg(long, env = "OUTJUDGE_MAX_TEST_SET", value_name = "SIZE", default_value_t = Settings::MAX_TEST_SET)]
    max_test_set: Size,
    /// The most outputs that one user can have stored
    #[arg(long, env = "OUTJUDGE_USER_QUOTA", value_name = "SIZE", default_value_t = Settings::USER_QUOTA)]
    user_quota: Size,
    /// Uploads stop when the disk has less than this free
    #[arg(long, env = "OUTJUDGE_MIN_FREE_SPACE", value_name = "SIZE", default_value_t = Settings::MIN_FREE_SPACE)]
    min_free_space: Size,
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
    /// Run uploaded programs even where this system cannot confine them
    #[arg(long, env = "OUTJUDGE_ALLOW_UNCONFINED", value_parser = BoolishValueParser::new())]
    allow_unconfined: bool,
    #[command(flatten)]
    interpreter: Interpreter,
    #[command(flatten)]
    sign_on: SignOn,
    /// One of off, error, warn, info (every change and refusal), debug (every request)
    #[arg(long, env = "OUTJUDGE_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    /// The form of the log on standard error
    #[arg(long, env = "OUTJUDGE_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,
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

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

fn origin(url: &str) -> Result<String, String> {
    let url = url.trim_end_matches('/');
    match url.strip_prefix("https://").or(url.strip_prefix("http://")) {
        Some(host) if !host.is_empty() && !host.contains(['/', '?', '#']) => Ok(url.into()),
        _ => Err("it must be like https://judge.example.org, with no path".into()),
    }
}

pub fn run(args: Args) -> Outcome {
    program::tune_allocator();
    program::raise_open_file_limit();
    let log = tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(args.log_level)
        .with_target(false);
    // A log that cannot be written, on a full disk, must not take requests down with it.
    let log = log.log_internal_errors(false);
    match args.log_format {
        LogFormat::Text => log.init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    let defaults = Settings::new(args.folder.data);
    let settings = Settings {
        workers: args.workers.map_or(defaults.workers, usize::from),
        registration_open: args.registration == Registration::Open,
        submissions_per_minute: args.submissions_per_minute,
        registrations_per_hour: args.registrations_per_hour,
        max_submission: args.max_submission,
        max_test_set: args.max_test_set,
        user_quota: args.user_quota,
        min_free_space: args.min_free_space,
        max_uploads: args.max_uploads,
        allow_unconfined: args.allow_unconfined,
        python: args.interpreter.python,
        public_url: args.public_url,
        provider: args.sign_on.read()?,
        stall_timeout: Duration::from_secs(args.stall_timeout),
        ..defaults
    };
    block_on(serve(settings, &args.listen, args.max_connections))
}

async fn serve(settings: Settings, address: &str, max_connections: u32) -> Outcome {
    let _claim = Folder::create(&settings.data)?.claim()?;
    let listener =
        listen(address).await.map_err(|error| format!("cannot listen on {address}: {error}"))?;
    let stop = stop_signal()?;
    let settings = Settings { listening: Some(listener.local_addr()?), ..settings };
    let app = App::open(settings, Opener::Server, Clock::system()).await?;
    app.runner.try_confinement();
    app.test_sets.import_builtins().await?;
    let mut workers = worker::start(&app);

    let url = app.settings.public_url.clone().unwrap_or(url_of(listener.local_addr()?));
    println!("outjudge is listening on {}", url_of(listener.local_addr()?));
    if let Some(secret) = app.accounts.offer_setup().await? {
        println!("Create the first admin with this one-time link: {url}/setup/{secret}");
    }
    if let Some(url) = web::network_url(listener.local_addr()?) {
        tracing::info!(url, "other machines can reach it");
    }
    let stopping = async {
        stop.await;
        tracing::info!("stopping");
        app.queue.stop();
    };
    let (router, stall) = (web::router(app.clone())?, app.settings.stall_timeout);
    web::serve(listener, router, stall, max_connections, stopping).await;
    workers.shutdown().await;
    app.runner.stop();
    app.store.close().await;
    Ok(ExitCode::SUCCESS)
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

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut term, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // A file-size limit then fails the write, as a full disk does, and does not kill the server.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = term.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
