//! From a backup to a data folder. All of it is unpacked and checked before any is put in place.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::folder::{create_private, private_folder_in, sync_folder};
use super::{
    Cluster, FileSurvey, Folder, Inspection, OnDamage, Opener, Result, Store, StoreError, backup,
};
use crate::domain::Hash;

pub async fn restore(from: &Path, data: &Path, on_damage: OnDamage) -> Result<FileSurvey> {
    let not_ours = || StoreError::Unusable("it is not a backup made by outjudge".into());
    let stream = backup::open(from)?.ok_or_else(not_ours)?;
    Folder::check_vacant(data)?;
    let existed = data.exists();
    let folder = Folder::create(data)?;
    let locks = (folder.claim()?, folder.lock_for_migration()?);
    // Another command may have made a database before the locks were taken.
    Folder::check_empty(data)?;
    let restored = fill(&folder, stream, from, on_damage).await;
    drop(locks);
    if restored.is_err() {
        folder.remove_skeleton();
        if !existed {
            drop(fs::remove_dir(data));
        }
    }
    restored
}

/// By way of a data folder in the cache, where the backup is checked and migrated.
pub async fn restore_to_cluster(
    from: &Path,
    cluster: Cluster,
    on_damage: OnDamage,
) -> Result<FileSurvey> {
    cluster.migrate().await?;
    let cluster = cluster.start().await?;
    cluster.check_vacant((&cluster.reader).into()).await?;
    cluster.check_bucket().await?;
    let work = private_folder_in(&cluster.folder.scratch(), "restore-")?;
    let survey = restore(from, work.path(), on_damage).await?;
    let local = Store::open(work.path(), Opener::Command).await?;
    let copied = cluster.copy_from(&local).await;
    local.close().await;
    copied.map(|()| survey)
}

async fn fill(
    folder: &Folder,
    stream: impl Read,
    from: &Path,
    on_damage: OnDamage,
) -> Result<FileSurvey> {
    let work = private_folder_in(&folder.scratch(), "restore-")?;
    let staged = Folder::create(work.path())?;
    unpack(stream, &staged).map_err(|error| match error.raw_os_error() {
        Some(_) => error.into(),
        None => StoreError::Unusable(format!("it is damaged or cut short ({error})")),
    })?;
    let inspection = Inspection::open(&staged).await?;
    let inspected = inspect(&inspection, from).await;
    inspection.close().await;
    let survey = on_damage.check(inspected?)?;

    staged.sync_files()?;
    fs::remove_dir(folder.files())?;
    fs::rename(staged.files(), folder.files())?;
    sync_folder(folder.path())?;
    // The database goes last: until it is there, nothing takes the folder for a restored one.
    fs::rename(staged.database(), folder.database())?;
    sync_folder(folder.path())?;
    Ok(survey)
}

async fn inspect(inspection: &Inspection, from: &Path) -> Result<FileSurvey> {
    inspection.check_version(from.display()).await?;
    if let Some(fault) = inspection.database_faults().await?.first() {
        return Err(StoreError::Unusable(format!("its database is damaged: {fault}")));
    }
    inspection.survey_files(|_, _| Ok(())).await
}

fn unpack(stream: impl Read, into: &Folder) -> io::Result<()> {
    let mut archive = tar::Archive::new(stream);
    // Raw, so that long names and other extensions are entries, and refused as such.
    for entry in archive.entries()?.raw(true) {
        let mut entry = entry?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let place = place_of(&name, into)
            .filter(|place| entry.header().entry_type().is_file() && !place.exists())
            .ok_or_else(|| io::Error::other(format!("the entry {name:?} does not belong in it")))?;
        let mut file = create_private(&place)?;
        io::copy(&mut entry, &mut file)?;
        file.sync_all()?;
    }
    // The gzip checksum, which covers the database too, is checked at the very end.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    if into.database().exists() { Ok(()) } else { Err(io::Error::other("it has no database")) }
}

/// The path is made from a parsed hash, and never from the entry's own name.
fn place_of(name: &str, folder: &Folder) -> Option<PathBuf> {
    match name.split_once('/') {
        None if name == Folder::DATABASE => Some(folder.database()),
        Some((Folder::FILES, hash)) => hash.parse::<Hash>().ok().map(|hash| folder.file(hash)),
        _ => None,
    }
}
