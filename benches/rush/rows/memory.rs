//! Resident memory, idle and under large uploads.

use std::time::Duration;

use futures_util::future::try_join_all;

use crate::Result;
use crate::http::Form;
use crate::judge::{Judge, token};
use crate::output;
use crate::report::Report;
use crate::report::Target::AtMost;

const UPLOADS: usize = 8;
const OUTPUT_BYTES: usize = 200_000_000;

pub async fn measure(report: &mut Report) -> Result<()> {
    report.heading("Resident memory");
    // The kernel maps code in the pieces in which it cached it, and a linker leaves larger ones
    // than reading does. So the target is for a binary that was read, as after a restart.
    report.figure("idle, with the binary cached as it is", idle().await?.0, "MiB");
    uncache(env!("CARGO_BIN_EXE_outjudge"))?;
    let (resident, own) = idle().await?;
    report.check("idle, with the binary read from the disk", resident, "MiB", AtMost(30.0), "");
    report.figure("of which not the pages of files", own, "MiB");

    let (judge, answer) = (Judge::with(UPLOADS, 0).await?, output::answer());
    let block = answer.repeat(1000);
    let blocks = vec![&block[..]; OUTPUT_BYTES.div_ceil(block.len())];
    judge.add_problem("large", [&blocks[..], &[&answer[..]]].concat()).await?;
    // They differ at the very end, so that the wrong ones are read through as well.
    let submit = async |user: usize| {
        let mut end = answer.clone();
        let verdict = output::vary(&mut end, user as u64 + 1);
        let form = Form::default().file("1.out", [&blocks[..], &[&end[..]]].concat());
        let path = "/api/v1/problems/large/submissions?wait=120";
        form.post(judge.address(), path, &token(user)).await?.check_verdict(verdict)
    };
    try_join_all((0..UPLOADS).map(submit)).await?;
    let peak = judge.process.memory_mib("VmHWM")?;
    report.check("peak, with eight 200 MB outputs at once", peak, "MiB", AtMost(100.0), "");
    Ok(())
}

/// All that is resident 6 s after a first start, and the part that no file backs.
async fn idle() -> Result<(f64, f64)> {
    let judge = Judge::start().await?;
    tokio::time::sleep(Duration::from_secs(6)).await;
    Ok((judge.process.memory_mib("VmRSS")?, judge.process.memory_mib("RssAnon")?))
}

fn uncache(path: &str) -> Result<()> {
    let file = std::fs::File::open(path)?;
    file.sync_all()?;
    #[cfg(target_os = "linux")]
    rustix::fs::fadvise(&file, 0, None, rustix::fs::Advice::DontNeed)?;
    Ok(())
}
