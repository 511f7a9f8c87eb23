//! Many submissions' files in one zip: everyone's in a contest, or all of one user's.

use std::collections::{HashMap, HashSet};

use super::Submissions;
use crate::app::results::csv::{csv_file, or_blank};
use crate::app::{Bundle, Result};
use crate::archive::Entry;
use crate::domain::{ContestId, FileRef, ParticipantId, Policy, Right, Submission, User};
use crate::store::{Listed, ResultScope};

const ROWS_AT_ONCE: u32 = 1000;
const COLUMNS: [&str; 10] = [
    "folder",
    "id",
    "user",
    "contest",
    "problem",
    "submitted_at",
    "verdict",
    "late",
    "void",
    "files",
];

/// One name in a path, which every system can unpack and which leads nowhere else.
fn plain_name(name: &str) -> String {
    let plain = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    match plain.trim_matches([' ', '.']) {
        "" => "_".into(),
        plain => plain.chars().take(80).collect(),
    }
}

/// Gives out names of which no two differ only in letter case.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    fn free(&mut self, wanted: &str) -> String {
        let plain = plain_name(wanted);
        let numbered = (2..).map(|number| format!("{number}-{plain}"));
        let mut names = [plain.clone()].into_iter().chain(numbered);
        names.find(|name| self.0.insert(name.to_lowercase())).unwrap_or_default()
    }
}

/// The files, and a table that says what each folder is.
#[derive(Default)]
struct Collection {
    stored: Vec<(String, FileRef)>,
    rows: Vec<Vec<String>>,
    counts: HashMap<String, u32>,
}

impl Collection {
    fn add(&mut self, policy: &Policy, top: &str, listed: Listed) {
        let Listed { submission, user_name, judging, .. } = listed;
        let (Some(visibility), Some(problem)) =
            (policy.visibility(&submission), policy.catalog.problem(submission.problem_id))
        else {
            return;
        };
        let number = self.counts.entry(format!("{top}/{}", problem.slug)).or_default();
        *number += 1;
        let folder = format!("{top}/{}/{number:03}", problem.slug);
        let files = match (submission.purged, visibility.files) {
            (true, _) => "purged",
            (_, false) => "locked by a contest",
            _ => {
                self.add_files(&folder, &submission);
                "included"
            }
        };
        let contest = submission.contest_id.and_then(|id| policy.catalog.contest(id));
        self.rows.push(vec![
            folder,
            submission.id.to_string(),
            user_name,
            or_blank(contest.map(|it| &it.slug)),
            problem.slug.clone(),
            submission.submitted_at.to_string(),
            or_blank(judging.filter(|_| !visibility.withheld).map(|it| it.verdict)),
            (submission.late || submission.overdue).to_string(),
            submission.void.to_string(),
            files.into(),
        ]);
    }

    fn add_files(&mut self, folder: &str, submission: &Submission) {
        let (mut outputs, mut sources) = (Names::default(), Names::default());
        for output in &submission.outputs {
            self.stored.push((format!("{folder}/{}.out", outputs.free(&output.test)), output.file));
        }
        for source in &submission.sources {
            self.stored
                .push((format!("{folder}/source/{}", sources.free(&source.name)), source.file));
        }
    }

    fn into_bundle(self, name: String) -> Result<Bundle> {
        let table = [COLUMNS.map(Into::into).into()].into_iter().chain(self.rows);
        let index = csv_file("submissions.csv".into(), table)?;
        let made = vec![Entry { path: index.name, content: index.content }];
        Ok(Bundle { made, ..Bundle::of(name, self.stored) })
    }
}

impl Submissions {
    /// In the order of storing, and a few at a time.
    pub(super) async fn each_in(
        &self,
        scope: ResultScope,
        mut take: impl FnMut(Listed),
    ) -> Result<()> {
        let (mut cursor, newest) = (0, self.store.watermark().await?.seq);
        while cursor < newest {
            let rows = self.store.stored_since(scope, (cursor, newest), ROWS_AT_ONCE).await?;
            cursor = rows.get(ROWS_AT_ONCE as usize - 1).map_or(newest, |last| last.seq);
            rows.into_iter().for_each(&mut take);
        }
        Ok(())
    }

    /// The names of those who have sent anything to a contest.
    pub(super) async fn senders_in(
        &self,
        contest: ContestId,
    ) -> Result<HashMap<ParticipantId, String>> {
        let parties = self.store.parties(&self.store.participants_of(contest).await?).await?;
        Ok(parties.into_iter().map(|it| (it.participant.id, it.participant.name)).collect())
    }

    /// A folder for each user or team, in that one for each problem, and in that one for each submission.
    pub async fn of_contest(&self, by: &User, slug: &str) -> Result<Bundle> {
        let contest = self.catalog.contest_with(by.actor(), Right::Assist, slug)?;
        let mut senders = Vec::from_iter(self.senders_in(contest.id).await?);
        senders.sort();
        let mut names = Names(["submissions.csv".to_owned()].into());
        let folders: HashMap<_, _> = senders.iter().map(|(id, it)| (*id, names.free(it))).collect();
        let (policy, mut all) = (self.catalog.policy(by.actor()), Collection::default());
        let add = |listed: Listed| {
            // One who has sent their first since the names were read is in the next zip.
            if let Some(folder) = folders.get(&listed.submission.participant_id) {
                all.add(&policy, folder, listed);
            }
        };
        self.each_in(ResultScope::Contest(contest.id), add).await?;
        all.into_bundle(format!("{slug}-submissions.zip"))
    }

    /// All that a user and their teams have sent, beside `others`.
    pub(in crate::app) async fn of_user(&self, user: &User, others: Vec<Entry>) -> Result<Bundle> {
        let (policy, mut all) = (self.catalog.policy(user.actor()), Collection::default());
        for participant in user.counted_in(None) {
            let add = |listed: Listed| all.add(&policy, "submissions", listed);
            self.each_in(ResultScope::Participant(participant), add).await?;
        }
        let mut bundle = all.into_bundle(format!("outjudge-{}.zip", user.name))?;
        bundle.made.extend(others);
        Ok(bundle)
    }
}
