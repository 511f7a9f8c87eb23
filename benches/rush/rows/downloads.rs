//! A contest's inputs, fetched by everybody at once.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;
use tokio::runtime;
use tokio::task::JoinSet;

use crate::http::{self, Connection, Form};
use crate::judge::{Judge, USERS, token};
use crate::report::Report;
use crate::report::Target::{AtLeast, AtMost};
use crate::{Result, output};

const TESTS: usize = 4;
const INPUT_BYTES: usize = 1 << 20;
const FETCHES: usize = 200;
const VENUE: &str = "/api/v1/contests/cup/problems/large";
/// With the pause, a slow client takes 80 KB a second.
const SIP_BYTES: usize = 16 << 10;
const BETWEEN_SIPS: Duration = Duration::from_millis(200);

pub async fn measure(report: &mut Report) -> Result<()> {
    report.heading("Downloads of 4 MiB of inputs");
    let judge = Judge::with(USERS, 1).await?;
    let (inputs, mut form) = (Vec::from_iter((0..TESTS).map(digits)), Form::default());
    for (test, input) in (1..).zip(&inputs) {
        form = form
            .file(&format!("{test}.in"), vec![input])
            .file(&format!("{test}.ans"), vec![b"1\n"]);
    }
    judge.publish("large", form).await?;
    judge.add_contest_on("cup", &["large".into()]).await?;

    let plain = Vec::from_iter((1..=TESTS).map(|test| format!("{VENUE}/inputs/{test}")));
    let plain = cpu_ms_to_fetch(&judge, &plain).await?;
    report.figure("CPU for the plain files", plain, "ms");
    let zipped = cpu_ms_to_fetch(&judge, &[format!("{VENUE}/inputs.zip")]).await?;
    report.check("CPU for inputs.zip", zipped, "ms", AtMost(1.5 * plain), "(1.5x)");

    let (load, length) = (judge.load(), Duration::from_secs(8));
    load.run(64, super::WARM_UP).await?;
    let idle = load.run(1, length).await?.quantile(0.99);
    report.figure("one client's submissions, idle: p99", idle, "ms");
    // On a thread of their own, so that they do not delay the reading of the replies to submissions.
    let address = judge.address();
    let clients = std::thread::spawn(move || {
        runtime::Builder::new_current_thread().enable_all().build()?.block_on(fetch_slowly(address))
    });
    let busy = load.run(1, length).await?.quantile(0.99);
    let served = clients.join().unwrap_or(Err("the slow clients panicked".into()))?;
    report.check(
        "slow clients that got the whole zip",
        served as f64,
        "",
        AtLeast(USERS as f64),
        "",
    );
    report.check("submissions meanwhile: p99", busy, "ms", AtMost(3.0 * idle), "(3x)");
    report.figure("peak memory", judge.process.memory_mib("VmHWM")?, "MiB");
    Ok(())
}

/// Numbers of up to ten digits, which compress as real inputs do.
fn digits(test: usize) -> Vec<u8> {
    let number = |place: usize| output::mix(output::mix((test * INPUT_BYTES + place) as u64));
    (0..).flat_map(|place| format!("{}\n", number(place)).into_bytes()).take(INPUT_BYTES).collect()
}

async fn cpu_ms_to_fetch(judge: &Judge, paths: &[String]) -> Result<f64> {
    let (mut connection, before) =
        (Connection::open(judge.address()).await?, judge.process.cpu_ms()?);
    for path in paths.iter().cycle().take(paths.len() * FETCHES) {
        connection.exchange(&[&http::get(path, &token(0))], &["200"]).await?;
    }
    Ok((judge.process.cpu_ms()? - before) / FETCHES as f64)
}

/// Every user starts within one second. Returns how many got all of the zip.
async fn fetch_slowly(address: SocketAddr) -> Result<usize> {
    let mut clients = JoinSet::new();
    for user in 0..USERS {
        clients.spawn(async move {
            tokio::time::sleep(Duration::from_secs(1) * user as u32 / USERS as u32).await;
            let socket = TcpSocket::new_v4()?;
            socket.set_recv_buffer_size(4 * SIP_BYTES as u32)?;
            let mut stream = socket.connect(address).await?;
            let request = http::head(
                "GET",
                &format!("{VENUE}/inputs.zip"),
                &token(user),
                "Connection: close\r\n",
            );
            stream.write_all(&request).await?;
            let (mut sip, mut start, mut end) = (vec![0; SIP_BYTES], Vec::new(), Vec::new());
            while let read @ 1.. = stream.read(&mut sip).await? {
                start.extend(sip[..read].iter().take(12 - start.len()));
                end.extend(&sip[read.saturating_sub(22)..read]);
                tokio::time::sleep(BETWEEN_SIPS * read as u32 / SIP_BYTES as u32).await;
            }
            // A zip ends in a record of 22 bytes.
            Result::<bool>::Ok(
                start.ends_with(b" 200") && end[end.len() - 22..].starts_with(b"PK\x05\x06"),
            )
        });
    }
    clients.join_all().await.into_iter().map(|is_whole| is_whole.map(usize::from)).sum()
}
