//! A look at a judge's data behind its back, wherever that is stored. Each function takes the data
//! folder. Beside that of several nodes lies a file that names their services.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use sha2::{Digest, Sha256};
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection};
use sqlx::{AssertSqlSafe, Connection};

use super::services::{KEY_ID, SECRET_KEY, Services, psql};
use super::{outjudge, run};

pub fn services_of(data: &Path) -> Option<Services> {
    Some(serde_json::from_slice(&fs::read(data.with_extension("services")).ok()?).unwrap())
}

pub fn put_on(data: &Path, services: &Services) {
    fs::write(data.with_extension("services"), serde_json::to_vec(services).unwrap()).unwrap();
}

pub fn outjudge_on(data: &Path, words: &[&str]) -> Command {
    let mut command = outjudge();
    command
        .args(words)
        .arg("--data")
        .arg(data)
        .envs(services_of(data).iter().flat_map(Services::variables));
    command
}

/// Runs one statement. Returns its first column, which must be text.
pub fn sql(data: &Path, statement: &str) -> Vec<String> {
    if let Some(services) = services_of(data) {
        return psql(&services.database(), statement).unwrap();
    }
    let options = SqliteConnectOptions::new().filename(data.join("outjudge.db"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let options = options.busy_timeout(Duration::from_secs(60));
        let mut database = SqliteConnection::connect_with(&options).await.unwrap();
        let rows = sqlx::query_scalar(AssertSqlSafe(statement)).fetch_all(&mut database).await;
        database.close().await.unwrap();
        rows.unwrap()
    })
}

/// For what the two databases spell differently.
pub fn either<T>(data: &Path, sqlite: T, postgres: T) -> T {
    if services_of(data).is_some() { postgres } else { sqlite }
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Where one machine keeps a large file.
pub fn stored_path(data: &Path, bytes: impl AsRef<[u8]>) -> PathBuf {
    data.join("files").join(sha256(bytes))
}

/// Whether the bytes are stored, as a row or as a large file.
pub fn is_stored(data: &Path, bytes: &str) -> bool {
    let row = format!("SELECT hash FROM files WHERE hash = '{}'", sha256(bytes));
    stored_path(data, bytes).exists() || !sql(data, &row).is_empty()
}

/// What is in the folder of this name, on every node.
pub fn local_files(data: &Path, folder: &str) -> Vec<PathBuf> {
    let inside =
        |path: PathBuf| fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.path());
    let homes = inside(data.join("cache")).chain([data.into()]);
    homes.flat_map(|home| inside(home.join(folder))).collect()
}

/// The name in the bucket of the object that holds these bytes.
pub fn object_of(data: &Path, bytes: impl AsRef<[u8]>) -> String {
    sql(data, &format!("SELECT object FROM files WHERE hash = '{}'", sha256(bytes))).remove(0)
}

/// Whether the request succeeded.
pub fn ask_s3(services: &Services, method: &str, object: &str, body: &[u8]) -> bool {
    let mut curl = Command::new("curl");
    curl.args(["--silent", "--fail", "--noproxy", "*", "--aws-sigv4", "aws:amz:us-east-1:s3"]);
    curl.args(["--user", &format!("{KEY_ID}:{SECRET_KEY}"), "--request", method]);
    curl.args([
        "--header",
        "x-amz-content-sha256: UNSIGNED-PAYLOAD",
        "--header",
        "content-type: text/plain",
    ]);
    curl.args((method == "PUT").then_some(["--data-binary", "@-"]).into_iter().flatten());
    run(curl.arg(format!("{}/outjudge/{}/{object}", services.s3, services.name)), body)
        .status
        .success()
}

/// Puts other bytes, or none, in the place of a large file. No node keeps a sound copy.
pub fn replace_large(data: &Path, bytes: impl AsRef<[u8]>, with: Option<&[u8]>) {
    match (services_of(data), with) {
        (None, Some(other)) => fs::write(stored_path(data, bytes), other).unwrap(),
        (None, None) => fs::remove_file(stored_path(data, bytes)).unwrap(),
        (Some(services), _) => {
            let method = if with.is_some() { "PUT" } else { "DELETE" };
            assert!(ask_s3(&services, method, &object_of(data, bytes), with.unwrap_or_default()));
            local_files(data, "files").into_iter().for_each(|copy| drop(fs::remove_file(copy)));
        }
    }
}
