//! A backup is a tar.gz of a mark, the database, and the large files that the database needs. Its
//! database is always SQLite's, so a backup also moves a judge between one machine and several.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::folder::{create_private, private_folder_in, sync_folder};
use super::{FileSurvey, Folder, Inspection, Result, StoreError};
use crate::domain::Clock;

/// The name of the first entry, which is empty. Its number is that of the layout.
const MARK: &str = "outjudge-backup-1";

/// What a backup or a restore does about stored files that are damaged or missing.
#[derive(Clone, Copy, PartialEq)]
pub enum OnDamage {
    Refuse,
    GoOn,
}

impl OnDamage {
    pub(super) fn check(self, survey: FileSurvey) -> Result<FileSurvey> {
        match survey.faults.first() {
            Some(fault) if self == Self::Refuse => Err(StoreError::Unusable(format!(
                "{fault}; --allow-damaged goes on without such files"
            ))),
            _ => Ok(survey),
        }
    }
}

/// Writes the backup beside `to`, and gives it that name only once it is whole and durable.
pub async fn back_up(live: Inspection, to: &Path, on_damage: OnDamage) -> Result<FileSurvey> {
    let to = std::path::absolute(to)?;
    if !is_replaceable(&to) {
        return Err(StoreError::Unusable("it exists, and is not an earlier backup".into()));
    }
    let beside = to.parent().unwrap_or(&to);
    let work = private_folder_in(beside, ".outjudge-backup-")?;
    let (database, archive) = (work.path().join(Folder::DATABASE), work.path().join("archive"));

    // `live` stays open to the end, so that no file of the copy is swept before it has been read.
    let copy = live.copy_database(&database).await?;
    let written = write(&copy, &database, &archive).await;
    copy.close().await;
    live.close().await;

    let survey = on_damage.check(written?)?;
    fs::rename(archive, &to)?;
    sync_folder(beside)?;
    Ok(survey)
}

async fn write(copy: &Inspection, database: &Path, to: &Path) -> Result<FileSurvey> {
    if let Some(fault) = copy.database_faults().await?.first() {
        return Err(StoreError::Unusable(format!("the database is damaged: {fault}")));
    }
    let file = BufWriter::new(create_private(to)?);
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::new(3)));
    let mut add = |name: &str, size: u64, bytes: &mut dyn Read| {
        let mut header = tar::Header::new_gnu();
        header.set_size(size);
        header.set_mode(0o600);
        header.set_mtime(Clock::system().now().0.unsigned_abs() / 1000);
        archive.append_data(&mut header, name, bytes)
    };
    add(MARK, 0, &mut io::empty())?;
    add(Folder::DATABASE, fs::metadata(database)?.len(), &mut File::open(database)?)?;
    let survey = copy.survey_files(|file, path| {
        Ok(add(&format!("{}/{}", Folder::FILES, file.hash), file.size, &mut File::open(path)?)?)
    });
    let survey = survey.await?;
    let file = archive.into_inner()?.finish()?;
    file.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    Ok(survey)
}

/// A slip of the hand must not replace the database, or anything else of value.
fn is_replaceable(path: &Path) -> bool {
    let is_empty_or_backup = |found: fs::Metadata| {
        found.is_file() && (found.len() == 0 || open(path).is_ok_and(|opened| opened.is_some()))
    };
    fs::symlink_metadata(path).map_or(true, is_empty_or_backup)
}

/// The tar stream after the mark. None when the file does not start with one.
pub(super) fn open(path: &Path) -> io::Result<Option<impl Read + use<>>> {
    let mut stream = GzDecoder::new(BufReader::new(File::open(path)?));
    let mut header = tar::Header::new_gnu();
    let is_marked = stream.read_exact(header.as_mut_bytes()).is_ok()
        && *header.path_bytes() == *MARK.as_bytes();
    Ok(is_marked.then_some(stream))
}
