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
    let judge = Judge::start().await?;
    tokio::time::sleep(Duration::from_secs(6)).await;
    let idle = judge.process.memory_mib("VmRSS")?;
    report.check("idle, 6 s after a first start", idle, "MiB", AtMost(30.0), "");
    drop(judge);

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
