//! All that the judge holds of one user, as a zip for them.

use serde::Serialize;

use super::{App, Bundle, Error, HistoryQuery, Page, PageQuery, Result, UserView};
use crate::archive::{Content, Entry};
use crate::domain::User;

fn json_file(path: &str, value: &impl Serialize) -> Result<Entry> {
    let bytes = serde_json::to_vec_pretty(value).map_err(Error::internal)?;
    Ok(Entry { path: path.into(), content: Content::from_bytes(bytes) })
}

/// In every contest, whether or not the user is still in its class.
fn marks_by_hand(app: &App, user: &User) -> Vec<serde_json::Value> {
    let (policy, mut marks) = (app.catalog.policy(user.actor()), Vec::new());
    for contest in policy.catalog.contests().filter(|it| it.has_started(policy.now)) {
        for problem in policy.catalog.problems_of(contest) {
            let mark = contest.hand_marks.get(user.participant_in(Some(contest.id)), problem.id);
            let mark = mark.filter(|_| {
                !policy.withholds(contest.id, problem.id, false)
                    && !policy.has_yet_to_start(contest)
            });
            marks.extend(mark.map(|it| serde_json::json!({"contest": contest.slug, "problem": problem.slug, "mark": it})));
        }
    }
    marks
}

/// It has what the user can see now, and so nothing that a contest withholds or locks.
pub async fn own_data(app: &App, user: &User) -> Result<Bundle> {
    let account = serde_json::json!({
        "user": UserView::from(user.clone()),
        "rosters": app.store.listings_of(user.id).await?,
        "sign_on": app.store.identities_of(user.id).await?,
        "tokens": app.auth.tokens(user).await?,
    });
    let mut files = vec![
        json_file("account.json", &account)?,
        json_file("marks.json", &app.marks.own(user).await?)?,
        json_file("marks-by-hand.json", &marks_by_hand(app, user))?,
        json_file("messages.json", &app.news.own_messages(user).await?)?,
    ];
    // A file for each page, on disk, since a history can be long.
    let query = HistoryQuery { user: Some(user.name.clone()), ..HistoryQuery::default() };
    let mut page = PageQuery { limit: Some(200), cursor: None };
    for number in 1.. {
        let Page { items, next } = app.submissions.history(user, &query, &page).await?;
        let mut writer = app.uploads.scratch().writer();
        serde_json::to_writer_pretty(&mut writer, &items).map_err(std::io::Error::from)?;
        files.push(Entry { path: format!("results/{number:03}.json"), content: writer.finish()? });
        page.cursor = next;
        if page.cursor.is_none() {
            break;
        }
    }
    app.submissions.of_user(user, files).await
}
