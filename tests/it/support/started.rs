//! A judge just after its first start. That start prepares the built-in problems, which would take
//! most of each test's time, so it is made once and copied.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tempfile::TempDir;

use super::stored::{outjudge_on, services_of, sql};
use super::{Server, eventually, run};

struct Started {
    files: Vec<(PathBuf, Vec<u8>)>,
    backup: Vec<u8>,
}

static STARTED: LazyLock<Started> = LazyLock::new(|| {
    let mut server = Server::launch(TempDir::new().unwrap(), 1, &[], |_| ());
    let data = server.data();
    let spare = "SELECT CAST(count(*) AS TEXT) FROM attempts";
    eventually("four spare inputs for each game", || (sql(&data, spare) == ["8"]).then_some(()));
    server.kill();
    let backup = data.with_extension("backup");
    assert!(run(outjudge_on(&data, &["backup"]).arg(&backup), "").status.success());
    let data = data.with_file_name("copy");
    assert!(run(outjudge_on(&data, &["restore"]).arg(&backup), "").status.success());
    let large = fs::read_dir(data.join("files")).unwrap();
    let names = large.map(|it| Path::new("files").join(it.unwrap().file_name()));
    let read = |name: PathBuf| (name.clone(), fs::read(data.join(name)).unwrap());
    let files = names.chain(["outjudge.db".into()]).map(read).collect();
    Started { files, backup: fs::read(backup).unwrap() }
});

/// Fills `data` inside the folder, or the services that it has been put on.
pub fn started_in(folder: TempDir) -> TempDir {
    let data = folder.path().join("data");
    if services_of(&data).is_some() {
        let backup = folder.path().join("started");
        fs::write(&backup, &STARTED.backup).unwrap();
        let restored = run(outjudge_on(&data, &["restore"]).arg(backup), "");
        assert!(restored.status.success(), "{}", String::from_utf8_lossy(&restored.stderr));
    } else {
        fs::create_dir_all(data.join("files")).unwrap();
        STARTED.files.iter().for_each(|(name, bytes)| fs::write(data.join(name), bytes).unwrap());
    }
    folder
}
