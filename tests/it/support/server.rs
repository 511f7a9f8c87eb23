use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::OnceLock;

use jiff::Timestamp;
use tempfile::TempDir;
use uuid::Uuid;

use super::balancer::Balancer;
use super::services::{self, Services};
use super::started::started_in;
use super::stored::{outjudge_on, put_on, services_of, sha256, sql};
use super::{Client, eventually, run};

/// `outjudge serve` on a free port, with data that goes when it is dropped. Where the tests run on
/// PostgreSQL, it is two servers that take the requests in turn.
pub struct Server {
    pub url: String,
    pub nodes: Vec<Node>,
    folder: TempDir,
    flags: Vec<String>,
    admin: OnceLock<Client>,
    _balancer: Option<Balancer>,
}

/// One process, which is killed when it is dropped.
pub struct Node {
    /// The first line that it printed ends with this.
    pub url: String,
    process: Child,
    stdout: BufReader<ChildStdout>,
    log: PathBuf,
}

impl Node {
    /// It is not waited for, so that several can start at the same moment.
    pub fn launch(command: &mut Command, folder: &Path) -> Self {
        let log = folder.join("log");
        let stderr = File::options().create(true).append(true).open(&log).unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(stderr).spawn().unwrap();
        Self {
            url: String::new(),
            stdout: BufReader::new(process.stdout.take().unwrap()),
            process,
            log,
        }
    }

    pub fn started(mut self) -> Self {
        let line = self.line();
        assert!(
            line.contains("://"),
            "it did not start: {}",
            fs::read_to_string(&self.log).unwrap()
        );
        self.url = line.split_whitespace().last().unwrap().into();
        self
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        drop((self.process.kill(), self.process.wait()));
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.process), signal)
            .unwrap();
    }

    /// SIGTERM.
    #[cfg(unix)]
    pub fn stop(&mut self) -> ExitStatus {
        self.signal(rustix::process::Signal::TERM);
        self.process.wait().unwrap()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Server {
    /// The password of every user that `user` and `admin` make.
    pub const PASSWORD: &str = "correct horse";

    pub fn start() -> Self {
        Self::with_flags(&[])
    }

    pub fn with_flags(flags: &[&str]) -> Self {
        Self::in_folder(started_in(Self::new_folder()), flags)
    }

    /// With no data yet, where the others start from a copy.
    pub fn for_the_first_time() -> Self {
        Self::in_folder(TempDir::new().unwrap(), &[])
    }

    /// For what holds for each process by itself.
    pub fn alone(flags: &[&str]) -> Self {
        Self::launch(started_in(Self::new_folder()), 1, flags, |_| ())
    }

    /// For what concerns the data folder itself.
    pub fn on_sqlite(flags: &[&str]) -> Self {
        Self::launch(started_in(TempDir::new().unwrap()), 1, flags, |_| ())
    }

    /// The data folder is `data` inside `folder`. It is used as it is, if it is there.
    pub fn in_folder(folder: TempDir, flags: &[&str]) -> Self {
        Self::place_data(&folder);
        Self::launch(folder, 2, flags, |_| ())
    }

    /// As on a machine with no compiler, until it is started again.
    pub fn without_path(flags: &[&str]) -> Self {
        Self::launch(Self::new_folder(), 2, flags, |command| _ = command.env("PATH", ""))
    }

    /// With `data` inside it not made yet.
    pub fn new_folder() -> TempDir {
        let folder = TempDir::new().unwrap();
        Self::place_data(&folder);
        folder
    }

    fn place_data(folder: &TempDir) {
        let data = folder.path().join("data");
        if services::are_for_all_tests() && !data.exists() && services_of(&data).is_none() {
            put_on(&data, &Services::fresh());
        }
    }

    /// SQLite has one server, whatever the number.
    pub fn launch(
        folder: TempDir,
        servers: usize,
        flags: &[&str],
        set_up: impl Fn(&mut Command),
    ) -> Self {
        let (data, flags) =
            (folder.path().join("data"), Vec::from_iter(flags.iter().map(ToString::to_string)));
        let launch = |_| {
            let mut command = outjudge_on(&data, &["serve", "--listen", "127.0.0.1:0"]);
            set_up(command.args(&flags));
            Node::launch(&mut command, folder.path())
        };
        let launched = Vec::from_iter((0..services_of(&data).map_or(1, |_| servers)).map(launch));
        let nodes = Vec::from_iter(launched.into_iter().map(Node::started));
        let addresses = nodes.iter().map(|node| node.url.replace("http://", "")).collect();
        let _balancer = (nodes.len() > 1).then(|| Balancer::start(addresses));
        let url =
            _balancer.as_ref().map_or(nodes[0].url.clone(), |it| format!("http://{}", it.address));
        let server = Self { url, nodes, folder, flags, admin: OnceLock::new(), _balancer };
        server.wait_until_healthy();
        server
    }

    fn wait_until_healthy(&self) {
        for node in &self.nodes {
            eventually("/healthz", || {
                (Client::new(&node.url, None).get("/healthz").status == 200).then_some(())
            });
        }
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Of the first.
    pub fn pid(&self) -> u32 {
        self.nodes[0].pid()
    }

    /// Of all of them.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// The path of the link that makes the first admin. It can be read once for each start.
    pub fn setup_path(&mut self) -> String {
        let line = self.nodes[0].line();
        line[line.find("/setup/").expect(&line)..].trim().into()
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        self.nodes.iter_mut().for_each(Node::kill);
    }

    /// SIGTERM.
    #[cfg(unix)]
    pub fn stop(&mut self) -> ExitStatus {
        self.nodes.iter_mut().map(Node::stop).min_by_key(ExitStatus::success).unwrap()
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
        (0..self.nodes.len()).for_each(|node| self.start_node_with(node, |_| ()));
    }

    pub fn start_node_with(&mut self, node: usize, set_up: impl Fn(&mut Command)) {
        let address = self.nodes[node].url.replace("http://", "");
        let mut command = outjudge_on(&self.data(), &["serve", "--listen", &address]);
        set_up(command.args(&self.flags));
        self.nodes[node] = Node::launch(&mut command, self.folder.path()).started();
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
        let mut add = outjudge_on(&self.data(), &["user", "add", name, "--password-stdin"]);
        let added = run(add.args(flags), Self::PASSWORD);
        assert!(added.status.success(), "{}", String::from_utf8_lossy(&added.stderr));
        // Not by `token create`, since hundreds of those take a twentieth of the suite's time.
        let (token, now) = (format!("oj_{}", Uuid::new_v4().simple()), Timestamp::now());
        let (hash, now, name) = (sha256(&token), now.as_millisecond(), name.replace('\'', "''"));
        let insert = format!(
            "INSERT INTO credentials (hash, kind, user_id, label, created_at)
             SELECT '{hash}', 'token', id, 'command line', {now} FROM users WHERE name = '{name}'"
        );
        sql(&self.data(), &insert);
        Client::new(&self.url, Some(&token))
    }

    pub fn token_for(&self, name: &str) -> Client {
        let made = run(&mut outjudge_on(&self.data(), &["token", "create", name]), "");
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        Client::new(&self.url, Some(String::from_utf8(made.stdout).unwrap().trim()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        services_of(&self.data()).iter().for_each(Services::remove);
        if std::thread::panicking() {
            self.log()
                .lines()
                .filter(|line| !line.contains("INFO"))
                .for_each(|line| eprintln!("{line}"));
        }
    }
}
