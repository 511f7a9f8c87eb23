use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::OnceLock;

use tempfile::TempDir;

use super::{Client, eventually, outjudge, run};

/// `outjudge serve` on a free port, with a data folder that goes when it is dropped.
pub struct Server {
    pub url: String,
    folder: TempDir,
    flags: Vec<String>,
    process: Child,
    stdout: BufReader<ChildStdout>,
    admin: OnceLock<Client>,
}

impl Server {
    /// The password of every user that `user` and `admin` make.
    pub const PASSWORD: &str = "correct horse";

    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        Self::in_folder(TempDir::new().unwrap(), flags)
    }

    /// The data folder is `data` inside `folder`.
    pub fn in_folder(folder: TempDir, flags: &[&str]) -> Self {
        let flags: Vec<String> = flags.iter().map(ToString::to_string).collect();
        let (process, stdout, url) = spawn(&folder, "127.0.0.1:0", &flags);
        let server = Self { url, folder, flags, process, stdout, admin: OnceLock::new() };
        server.wait_until_healthy();
        server
    }

    /// As on a machine with no compiler, until it is started again.
    pub fn without_path(flags: &[&str]) -> Self {
        let (folder, mut command) = (TempDir::new().unwrap(), outjudge());
        let flags: Vec<String> = flags.iter().map(ToString::to_string).collect();
        let (process, stdout, url) = serve(command.env("PATH", ""), &folder, "127.0.0.1:0", &flags);
        let server = Self { url, folder, flags, process, stdout, admin: OnceLock::new() };
        server.wait_until_healthy();
        server
    }

    fn wait_until_healthy(&self) {
        eventually("/healthz", || (self.anonymous().get("/healthz").status == 200).then_some(()));
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// The path of the link that makes the first admin. It can be read once for each start.
    pub fn setup_path(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line[line.find("/setup/").expect(&line)..].trim().into()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// SIGTERM.
    #[cfg(unix)]
    pub fn stop(&mut self) -> ExitStatus {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.process), Signal::TERM).unwrap();
        self.process.wait().unwrap()
    }

    /// After `kill` or `stop`. It comes back at the same address, so clients stay good.
    pub fn start_again(&mut self) {
        self.start_again_unhealthy();
        self.wait_until_healthy();
    }

    /// As `start_again`.
    pub fn with_other_flags(mut self, flags: &[&str]) -> Self {
        self.flags = flags.iter().map(ToString::to_string).collect();
        self.start_again_unhealthy();
        self
    }

    pub fn start_again_unhealthy(&mut self) {
        let address = self.url.trim_start_matches("http://");
        (self.process, self.stdout, _) = spawn(&self.folder, address, &self.flags);
    }

    pub fn anonymous(&self) -> Client {
        Client::new(&self.url, None)
    }

    /// The user `admin`, made on first use.
    pub fn admin(&self) -> &Client {
        self.admin.get_or_init(|| self.add_user("admin", &["--admin"]))
    }

    pub fn user(&self, name: &str) -> Client {
        self.add_user(name, &[])
    }

    pub fn teacher(&self, name: &str) -> Client {
        self.add_user(name, &["--role", "teacher"])
    }

    fn add_user(&self, name: &str, flags: &[&str]) -> Client {
        let mut add = outjudge();
        add.args(["user", "add", name, "--password-stdin"])
            .args(flags)
            .arg("--data")
            .arg(self.data());
        let added = run(&mut add, Self::PASSWORD);
        assert!(added.status.success(), "{}", String::from_utf8_lossy(&added.stderr));
        self.token_for(name)
    }

    pub fn token_for(&self, name: &str) -> Client {
        let made = run(outjudge().args(["token", "create", name, "--data"]).arg(self.data()), "");
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        Client::new(&self.url, Some(String::from_utf8(made.stdout).unwrap().trim()))
    }
}

fn spawn(
    folder: &TempDir,
    address: &str,
    flags: &[String],
) -> (Child, BufReader<ChildStdout>, String) {
    serve(&mut outjudge(), folder, address, flags)
}

fn serve(
    command: &mut Command,
    folder: &TempDir,
    address: &str,
    flags: &[String],
) -> (Child, BufReader<ChildStdout>, String) {
    let log = folder.path().join("log");
    let mut process = command
        .args(["serve", "--listen", address, "--data"])
        .arg(folder.path().join("data"))
        .args(flags)
        .stdout(Stdio::piped())
        .stderr(File::options().create(true).append(true).open(&log).unwrap())
        .spawn()
        .unwrap();
    let (mut stdout, mut line) = (BufReader::new(process.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut line).unwrap();
    let Some(start) = line.find("http://") else {
        process.wait().unwrap();
        panic!("the server did not start: {}", fs::read_to_string(log).unwrap());
    };
    (process, stdout, line[start..].trim().into())
}

impl Drop for Server {
    fn drop(&mut self) {
        drop((self.process.kill(), self.process.wait()));
        if std::thread::panicking() {
            self.log()
                .lines()
                .filter(|line| !line.contains("INFO"))
                .for_each(|line| eprintln!("{line}"));
        }
    }
}
