//! Puts the release binary under load on loopback, and prints each measure beside its target.
//!
//! Arguments name the rows to run; without any, all are. The exit status is 1 if a target is
//! missed, and 2 if a reply is wrong or a row cannot be measured.

mod baseline;
mod fill;
mod http;
mod judge;
mod load;
mod output;
mod process;
mod report;
mod rows;

use std::process::ExitCode;
use std::time::Duration;

use report::Report;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[rustfmt::skip]
const ROWS: [&str; 18] = [
    "throughput", "latency", "release", "pages", "memory", "background", "scoreboard", "live",
    "checkers", "python", "downloads", "attempts", "sign-ins", "queue", "catalog", "optimisation",
    "postgres", "workers",
];
const LONGEST_ROW: Duration = Duration::from_secs(150);

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let outcome = match &args[..] {
        [mode, database, connections] if mode == baseline::MODE => {
            baseline::serve(database, connections).map(|()| ExitCode::SUCCESS)
        }
        [] => measure(&ROWS),
        named => measure(&named.iter().map(String::as_str).collect::<Vec<_>>()),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::from(2)
    })
}

/// The whole load comes from one thread, since it shares the cores with the server.
#[tokio::main(flavor = "current_thread")]
async fn measure(names: &[&str]) -> Result<ExitCode> {
    process::raise_open_file_limit();
    let mut report = Report::default();
    for name in names {
        let row = tokio::time::timeout(LONGEST_ROW, run(name, &mut report)).await;
        row.unwrap_or(Err("it ran out of time".into())).map_err(|why| format!("{name}: {why}"))?;
    }
    Ok(report.exit_code())
}

async fn run(row: &str, report: &mut Report) -> Result<()> {
    match row {
        "throughput" => rows::rush::throughput(report).await,
        "latency" => rows::rush::latency(report).await,
        "pages" => rows::pages::measure(report).await,
        "memory" => rows::memory::measure(report).await,
        "background" => rows::background::measure(report).await,
        "scoreboard" => rows::scoreboard::scaling(report).await,
        "live" => rows::scoreboard::live(report).await,
        "release" => rows::rush::beside_release(report).await,
        "checkers" => rows::checkers::measure(report).await,
        "python" => rows::checkers::python(report).await,
        "downloads" => rows::downloads::measure(report).await,
        "attempts" => rows::first_minute::attempts(report).await,
        "sign-ins" => rows::first_minute::sign_ins(report).await,
        "queue" => rows::queue::measure(report).await,
        "catalog" => rows::catalog::measure(report).await,
        "optimisation" => rows::optimisation::measure(report).await,
        "postgres" => rows::cluster::plain(report).await,
        "workers" => rows::cluster::workers(report).await,
        _ => Err(format!("the rows are {}", ROWS.join(", ")).into()),
    }
}
