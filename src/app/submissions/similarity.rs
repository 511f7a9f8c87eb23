//! Work of different people that is the same. It is for staff to look at, and changes no mark.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read};

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::Submissions;
use crate::app::{Result, blocking};
use crate::domain::{
    FileRef, Hash, ParticipantId, ProblemId, Right, SubmissionId, TestSetId, User, Verdict,
    word_enum,
};
use crate::store::{Listed, ResultScope, StoreError};

word_enum! {
    Likeness {
        /// Source files that differ in nothing but whitespace.
        Source = "source",
        /// Wrong outputs for one secret test that are the same byte for byte.
        WrongOutput = "wrong_output",
    }
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct Similarity {
    pub kind: Likeness,
    pub problem: String,
    /// The names of the source files, or of the tests.
    pub names: Vec<String>,
    /// In the order in which they first sent it.
    pub senders: Vec<SimilarWork>,
}

#[derive(Debug, Serialize, utoipa::ToSchema)]
pub struct SimilarWork {
    /// A user's name, or a team's.
    pub user: String,
    pub submission: SubmissionId,
}

/// The first time that one participant sent a file.
#[derive(Clone)]
struct Sighting {
    seq: i64,
    participant: ParticipantId,
    submission: SubmissionId,
    name: String,
}

/// By the problem, the input if it is an output, and the file.
type Sightings = HashMap<(ProblemId, Option<Hash>, Hash), (FileRef, Vec<Sighting>)>;

/// None for a file that has nothing but whitespace.
fn hash_without_whitespace(file: impl Read) -> io::Result<Option<Hash>> {
    let (mut file, mut hasher, mut is_blank) = (BufReader::new(file), Sha256::new(), true);
    if file.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
        file.consume(3);
    }
    while let chunk @ [_, ..] = file.fill_buf()? {
        for word in chunk.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            hasher.update(word);
            is_blank = false;
        }
        let length = chunk.len();
        file.consume(length);
    }
    Ok((!is_blank).then(|| hasher.into()))
}

fn note(all: &mut Sightings, key: (ProblemId, Option<Hash>), file: FileRef, sighting: Sighting) {
    let (_, known) = all.entry((key.0, key.1, file.hash)).or_insert((file, Vec::new()));
    if known.iter().all(|it| it.participant != sighting.participant) {
        known.push(sighting);
    }
}

impl Submissions {
    /// Those that the fewest people share come first, since a mistake that many make says little.
    pub async fn similarities(&self, by: &User, slug: &str) -> Result<Vec<Similarity>> {
        let contest = self.catalog.contest_with(by.actor(), Right::Assist, slug)?;
        let (mut all, mut wrong) =
            (Sightings::new(), Vec::<(Listed, TestSetId, Vec<usize>)>::new());
        let sighting = |listed: &Listed, name: &str| Sighting {
            seq: listed.seq,
            participant: listed.submission.participant_id,
            submission: listed.submission.id,
            name: name.into(),
        };
        let look_at = |mut listed: Listed| {
            if listed.submission.purged {
                return;
            }
            for source in &listed.submission.sources {
                let key = (listed.submission.problem_id, None);
                note(&mut all, key, source.file, sighting(&listed, &source.name));
            }
            let Some(judging) = listed.judging.take() else { return };
            let results = judging.results.iter().filter(|it| it.verdict == Verdict::WrongAnswer);
            let tests = Vec::from_iter(results.map(|result| result.test));
            wrong.extend((!tests.is_empty()).then_some((listed, judging.test_set_id, tests)));
        };
        self.each_in(ResultScope::Contest(contest.id), look_at).await?;
        for (listed, set, tests) in wrong {
            let set = self.sets.get(set).await?;
            for (test, output) in self.sets.outputs_on(&listed.submission, &set).await? {
                if tests.contains(&test) && !output.sample {
                    let key = (listed.submission.problem_id, Some(output.input));
                    note(&mut all, key, output.file, sighting(&listed, &output.test));
                }
            }
        }
        Ok(self.report(self.merge(all).await?, &self.senders_in(contest.id).await?))
    }

    /// Joins the sources that are alike, and drops what is blank or only one person's.
    async fn merge(&self, all: Sightings) -> Result<Vec<(ProblemId, Likeness, Vec<Sighting>)>> {
        let mut merged = HashMap::<_, Vec<Sighting>>::new();
        for ((problem, input, hash), (file, sightings)) in all {
            if input.is_some() && sightings.len() < 2 {
                continue;
            }
            let content = match self.store.files.load(file).await {
                // It has been purged meanwhile.
                Err(StoreError::Unusable(_)) => continue,
                content => content?,
            };
            let bare = blocking(move || Ok(hash_without_whitespace(content.open()?)?)).await?;
            let Some(bare) = bare else { continue };
            let key = (problem, input, if input.is_some() { hash } else { bare });
            merged.entry(key).or_default().extend(sightings);
        }
        let shared = merged.into_iter().filter_map(|((problem, input, _), mut sightings)| {
            sightings.sort_by_key(|it| (it.participant, it.seq));
            sightings.dedup_by_key(|it| it.participant);
            sightings.sort_by_key(|it| it.seq);
            let kind = if input.is_some() { Likeness::WrongOutput } else { Likeness::Source };
            (sightings.len() > 1).then_some((problem, kind, sightings))
        });
        Ok(shared.collect())
    }

    /// The same submissions are listed once, with all the files or tests that they share.
    fn report(
        &self,
        shared: Vec<(ProblemId, Likeness, Vec<Sighting>)>,
        senders: &HashMap<ParticipantId, String>,
    ) -> Vec<Similarity> {
        let (catalog, mut found) = (self.catalog.current(), BTreeMap::new());
        for (problem, kind, sightings) in shared {
            let Some(problem) = catalog.problem(problem) else { continue };
            let places = Vec::from_iter(sightings.iter().map(|it| it.seq));
            let work = |it: &Sighting| SimilarWork {
                user: senders.get(&it.participant).cloned().unwrap_or_default(),
                submission: it.submission,
            };
            let similarity =
                found.entry((places.len(), kind.as_str(), places)).or_insert_with(|| {
                    let senders = sightings.iter().map(work).collect();
                    Similarity { kind, problem: problem.slug.clone(), names: Vec::new(), senders }
                });
            similarity.names.extend(sightings.into_iter().map(|it| it.name));
            similarity.names.sort_by(|a, b| alphanumeric_sort::compare_str(a, b));
            similarity.names.dedup();
        }
        found.into_values().collect()
    }
}
