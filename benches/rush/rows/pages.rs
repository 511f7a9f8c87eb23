//! Pages with a long history behind them.

use crate::Result;
use crate::fill::History;
use crate::http::{self, Connection};
use crate::judge::{ADMIN, Judge, USERS, token};
use crate::report::Target::AtMost;
use crate::report::{Report, median};

const PROBLEMS: usize = 3;
/// One user's, so that their lists fill a page at both sizes.
const OWN: usize = 600;
const FETCHES: usize = 101;

/// `ID` is the user's newest submission. Nobody has a `partial`, or has tried `integer-game`.
const FOR_BOTH: [&str; 10] = [
    "/submissions",
    "/submissions?cursor=ID",
    "/submissions?problem=p1",
    "/submissions?verdict=accepted",
    "/submissions?problem=p1&verdict=accepted",
    "/submissions?problem=integer-game",
    "/submissions?verdict=partial",
    "/problems/p1",
    "/problems/integer-game",
    "/submissions/ID",
];
const FOR_ADMIN: [&str; 2] = ["/submissions?user=u0", "/submissions?user=u0&verdict=accepted"];

pub async fn measure(report: &mut Report) -> Result<()> {
    report.heading("Pages with 1,000,000 submissions stored, against 2x their time with 10,000");
    let judges = [with_history(10_000).await?, with_history(1_000_000).await?];
    let user = token(0);
    let as_user = FOR_BOTH.iter().map(|path| ("user", &*user, path));
    let as_admin = FOR_BOTH.iter().chain(&FOR_ADMIN).map(|path| ("admin", ADMIN, path));
    for (role, token, path) in as_user.chain(as_admin) {
        let mut sides = Vec::new();
        for (judge, id) in &judges {
            let request = http::get(&path.replace("ID", id), token);
            sides.push((Connection::open(judge.address()).await?, request, Vec::new()));
        }
        for _ in 0..FETCHES {
            for (connection, request, times) in &mut sides {
                times.push(connection.exchange(&[request], &["200"]).await?);
            }
        }
        let [short, long] = [0, 1].map(|side| median(sides[side].2.iter().copied()));
        report.check(&format!("{role} {path}"), long, "ms", AtMost(2.0 * short), "");
    }
    Ok(())
}

async fn with_history(submissions: usize) -> Result<(Judge, String)> {
    let mut judge = Judge::with(USERS, PROBLEMS).await?;
    let own = History { submissions: OWN, users: 1, problems: PROBLEMS, contest: None };
    judge.fill(&[History { submissions: submissions - OWN, users: USERS, ..own }, own]).await?;
    let list = judge.api_get("/submissions", &token(0)).await?;
    let newest = list["items"][0]["id"].as_str().ok_or("the user's history is empty")?;
    Ok((judge, newest.into()))
}
