//! `backup` and `restore`: all of it, or nothing.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use tempfile::TempDir;

use crate::support::Server;
use crate::support::faults::*;

fn with_file(verb: &str, file: &Path, data: &Path) -> (i32, String) {
    command(data, &[verb, file.to_str().unwrap()])
}

type Entries = Vec<(String, Vec<u8>)>;

fn entries_of(backup: &[u8]) -> Entries {
    let mut archive = tar::Archive::new(GzDecoder::new(backup));
    let read = |entry: std::io::Result<tar::Entry<_>>| {
        let (mut entry, mut bytes) = (entry.unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.path().unwrap().display().to_string(), bytes)
    };
    archive.entries().unwrap().map(read).collect()
}

/// Names go in as they are. An entry that holds `link` is a symbolic link.
fn pack(entries: &Entries) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in entries {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(bytes.len() as u64);
        if bytes == b"link" {
            header.set_entry_type(tar::EntryType::Symlink);
        }
        header.set_cksum();
        archive.append(&header, &bytes[..]).unwrap();
    }
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&archive.into_inner().unwrap()).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_backup_taken_under_load_brings_back_all_that_was_acknowledged_before_it() {
    let (server, target) =
        (Server::with_flags(&["--submissions-per-minute", "0"]), TempDir::new().unwrap());
    add_pair(&server);
    let (user, file) = (server.user("ada"), target.path().join("backup.tar.gz"));
    let (sent, go_on) = (AtomicUsize::new(0), AtomicBool::new(true));
    let before = keep_submitting(&user, &sent, || sent.load(Ordering::Relaxed) < 40);
    let (outcome, during) = thread::scope(|scope| {
        let load = scope.spawn(|| keep_submitting(&user, &sent, || go_on.load(Ordering::Relaxed)));
        // The second replaces the first.
        let outcomes = [(); 2].map(|()| with_file("backup", &file, &server.data()));
        go_on.store(false, Ordering::Relaxed);
        (outcomes, load.join().unwrap())
    });
    outcome.into_iter().for_each(|outcome| assert_says(outcome, 0, "Backed up"));
    assert_eq!(names_in(target.path()), ["backup.tar.gz"]);
    let refusal = either(&server.data(), "server is already using", "holds data already");
    assert_says(with_file("restore", &file, &server.data()), 2, refusal);

    let data = target.path().join("data");
    assert_says(with_file("restore", &file, &data), 0, "Restored");
    assert_says(with_file("restore", &file, &data), 2, "holds data already");
    #[cfg(unix)]
    for private in [&file, &data, &data.join("outjudge.db")] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(private).unwrap().permissions().mode() & 0o077, 0);
    }
    assert_sound(&data);
    // One moment's copy: what was sent during it is there up to some point, and not after.
    let copied = sql(&data, "SELECT id FROM submissions ORDER BY seq");
    assert!(copied.len() > before.len());
    let expected: Vec<_> = before.iter().chain(&during).take(copied.len()).collect();
    assert!(expected.iter().map(|submission| &submission.id).eq(&copied));
    let restored = Server::in_folder(target, &[]);
    let user = user.at(&restored.url);
    expected.iter().for_each(|submission| submission.assert_kept(&user));
}

#[test]
fn a_backup_needs_a_database_and_replaces_only_another_backup() {
    let folder = TempDir::new().unwrap();
    let (data, file) = (folder.path().join("data"), folder.path().join("backup"));
    assert_says(with_file("backup", &file, &data), 2, "does not exist");
    assert_says(with_file("backup", &file, folder.path()), 2, "holds no outjudge database");
    assert_eq!(names_in(folder.path()), [""; 0]);

    assert_says(command(&data, &["user", "add", "ada"]), 0, "Added");
    for taken in [data.join("outjudge.db"), data.join("files")] {
        assert_says(with_file("backup", &taken, &data), 2, "is not an earlier backup");
    }
    assert_says(with_file("backup", &folder.path().join("no/such"), &data), 2, "cannot back up");
    assert_sound(&data);
}

/// A folder with a data folder `data` that holds the problem `pair`, and a `backup` of it.
fn sample() -> TempDir {
    let (server, folder) = (Server::on_sqlite(&[]), TempDir::new().unwrap());
    add_pair(&server);
    let file = folder.path().join("backup");
    assert_says(with_file("backup", &file, &server.data()), 0, "Backed up");
    assert_says(with_file("restore", &file, &folder.path().join("data")), 0, "Restored");
    folder
}

#[test]
fn a_damaged_file_stops_a_backup_and_a_restore_unless_that_is_allowed() {
    let folder = sample();
    let [data, file, copy] = ["data", "backup", "copy"].map(|name| folder.path().join(name));
    let earlier = fs::read(&file).unwrap();
    fs::write(stored_path(&data, large("7")), large("8")).unwrap();

    let fault = "is damaged: it is the answer of test large of pair";
    assert_says(with_file("backup", &file, &data), 2, fault);
    assert!(fs::read(&file).unwrap() == earlier);
    assert_eq!(names_in(folder.path()), ["backup", "data"]);

    assert_says(command(&data, &["backup", "--allow-damaged", file.to_str().unwrap()]), 0, fault);
    assert_says(with_file("restore", &file, &copy), 2, "--allow-damaged");
    assert_says(
        command(&copy, &["restore", "--allow-damaged", file.to_str().unwrap()]),
        0,
        "is missing",
    );
}

#[test]
fn a_bad_backup_restores_nothing() {
    let folder = sample();
    let [data, file, new, outside] =
        ["data", "backup", "new", "outside"].map(|name| folder.path().join(name));
    let sound = fs::read(&file).unwrap();
    let entries = entries_of(&sound);
    let changed = |change: &dyn Fn(&mut Entries)| {
        let mut entries = entries.clone();
        change(&mut entries);
        pack(&entries)
    };
    let with = |name: &str, bytes: &str| changed(&|all| all.insert(1, (name.into(), bytes.into())));
    let mut bad_checksum = sound.clone();
    bad_checksum[sound.len() - 8] ^= 1;
    sql(
        &data,
        "INSERT INTO _sqlx_migrations VALUES (9999, 'future', '2100-01-01', true, x'00', 0)",
    );
    let newer = fs::read(data.join("outjudge.db")).unwrap();

    for (bytes, cause) in [
        (Vec::new(), "not a backup"),
        (changed(&|all| drop(all.remove(0))), "not a backup"),
        (sound[..sound.len() / 2].to_vec(), "damaged or cut short"),
        (sound[..sound.len() - 1].to_vec(), "damaged or cut short"),
        (bad_checksum, "damaged or cut short"),
        (changed(&|all| drop(all.remove(1))), "has no database"),
        (changed(&|all| all[1].1[20_000..].fill(0x55)), "database"),
        (changed(&|all| all[1].1.clone_from(&newer)), "newer version"),
        (changed(&|all| drop(all.remove(2))), "is missing"),
        (changed(&|all| all[2].1[0] ^= 1), "is damaged"),
        (with("outjudge.db", "twice"), "does not belong"),
        (with("../../../outside", "x"), "does not belong"),
        (with("files/../../../../outside", "x"), "does not belong"),
        (with(outside.to_str().unwrap(), "x"), "does not belong"),
        (with(&format!("files/{}", sha256("")), "link"), "does not belong"),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_says(with_file("restore", &file, &new), 2, cause);
        assert_eq!(names_in(folder.path()), ["backup", "data"], "{cause}");
    }

    // A folder that was there stays, and is good for another try.
    fs::create_dir(&new).unwrap();
    assert_says(with_file("restore", &file, &new), 2, "does not belong");
    assert_eq!(names_in(&new), [""; 0]);
    fs::write(&file, pack(&entries)).unwrap();
    assert_says(with_file("restore", &file, &new), 0, "Restored");
}
