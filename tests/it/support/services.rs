//! A database and a place in a bucket for one judge, on the services that `.ci/services` starts.
//! The unit tests and the benchmarks use this too, so it stands alone.

use std::process::{Command, Stdio};

pub const KEY_ID: &str = "outjudge-test-id";
pub const SECRET_KEY: &str = "outjudge-test-secret";

/// Whether every test that can is to run on several nodes, in place of SQLite.
pub fn are_for_all_tests() -> bool {
    std::env::var_os("OUTJUDGE_TEST_CLUSTER").is_some()
}

fn address_in(variable: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| panic!("{variable} is not set: see .ci/services"))
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Services {
    /// Of the server, without a database.
    pub postgres: String,
    /// Of the database, and of the prefix in the bucket.
    pub name: String,
    pub s3: String,
}

impl Services {
    pub fn fresh() -> Self {
        Self::fresh_on(address_in("OUTJUDGE_TEST_POSTGRES"))
    }

    pub fn fresh_on(postgres: String) -> Self {
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        psql(&format!("{postgres}/postgres"), &format!("CREATE DATABASE {name}")).unwrap();
        Self { postgres, name, s3: address_in("OUTJUDGE_TEST_S3") }
    }

    pub fn database(&self) -> String {
        format!("{}/{}", self.postgres, self.name)
    }

    pub fn files(&self) -> String {
        format!("s3://outjudge/{}", self.name)
    }

    pub fn variables(&self) -> [(&'static str, String); 6] {
        [
            ("OUTJUDGE_DATABASE", self.database()),
            ("OUTJUDGE_FILES", self.files()),
            ("AWS_ENDPOINT", self.s3.clone()),
            ("AWS_ALLOW_HTTP", "true".into()),
            ("AWS_ACCESS_KEY_ID", KEY_ID.into()),
            ("AWS_SECRET_ACCESS_KEY", SECRET_KEY.into()),
        ]
    }

    /// The objects stay until the services are stopped.
    pub fn remove(&self) {
        let statement = format!("DROP DATABASE {} WITH (FORCE)", self.name);
        drop(psql(&format!("{}/postgres", self.postgres), &statement));
    }
}

/// Each row, with `|` between its columns.
pub fn psql(database: &str, statements: &str) -> Result<Vec<String>, String> {
    let mut psql = Command::new("psql");
    psql.args(["-XqAt0", "-v", "ON_ERROR_STOP=1", "-d", database, "-c", statements]);
    let output = psql.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout)
            .split_terminator('\0')
            .map(Into::into)
            .collect()),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}
