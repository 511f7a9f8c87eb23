//! Chromium through chromedriver, with calls that wait as a person would.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use fantoccini::elements::Element;
use fantoccini::{ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::support::{Client, Server, eventually};

pub struct Browser {
    /// For files to upload; downloads arrive here too.
    pub folder: TempDir,
    site: String,
    runtime: Runtime,
    session: fantoccini::Client,
    /// For the commands that only chromedriver has.
    raw: Client,
    driver: Child,
}

impl Browser {
    pub fn open(server: &Server) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("chromedriver is on PATH");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let started = lines.find(|line| line.contains("started successfully")).unwrap();
        let url = format!(
            "http://127.0.0.1:{}",
            started.trim_end_matches('.').rsplit(' ').next().unwrap()
        );

        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--window-size=1280,900",
        ];
        #[cfg(unix)]
        flags.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let folder = TempDir::new().unwrap();
        let options = json!({
            "goog:chromeOptions": {"args": flags, "prefs": {"download.default_directory": folder.path()}},
            "goog:loggingPrefs": {"browser": "SEVERE"},
        });
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(options.as_object().unwrap().clone());
        let session = runtime.block_on(builder.connect(&url)).unwrap();
        let id = runtime.block_on(session.session_id()).unwrap().unwrap();
        let raw = Client::new(&format!("{url}/session/{id}"), None);
        Self { folder, site: server.url.clone(), runtime, session, raw, driver }
    }

    fn command(&self, path: &str, body: Value) -> Value {
        self.raw.send("POST", path, "application/json", body.to_string().as_bytes()).json(200)["value"].take()
    }

    pub fn devtools(&self, method: &str, params: Value) -> Value {
        self.command("/goog/cdp/execute", json!({"cmd": method, "params": params}))
    }

    /// The value of an expression, or of the promise that it gives.
    pub fn evaluate(&self, expression: &str) -> Value {
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut reply = self.devtools("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    pub fn go(&self, path: &str) {
        self.runtime.block_on(self.session.goto(&format!("{}{path}", self.site))).unwrap();
    }

    pub fn back(&self) {
        self.runtime.block_on(self.session.back()).unwrap();
    }

    /// A page that a form led to is posted again.
    pub fn reload(&self) {
        self.runtime.block_on(self.session.refresh()).unwrap();
    }

    pub fn value(&self, selector: &str) -> Value {
        self.text(selector);
        self.evaluate(&format!("document.querySelector({}).value", json!(selector)))
    }

    /// The second click comes while the server is still at work on the first.
    pub fn double_click(&self, selector: &str) {
        self.text(selector);
        self.evaluate(&format!(
            "{{ const it = document.querySelector({}); it.click(); setTimeout(() => it.click(), 5) }}",
            json!(selector)
        ));
    }

    pub fn path(&self) -> String {
        self.runtime.block_on(self.session.current_url()).unwrap().path().into()
    }

    /// Tries again while the element is missing, or is replaced under our hands.
    #[track_caller]
    fn with<T, E>(&self, locator: Locator, act: impl AsyncFn(Element) -> Result<T, E>) -> T {
        let attempt = async || act(self.session.find(locator).await.ok()?).await.ok();
        eventually(&format!("{locator:?}"), || self.runtime.block_on(attempt()))
    }

    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.with(Locator::Css(selector), async |element| element.text().await)
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        let all =
            format!("[...document.querySelectorAll({})].map(it => it.innerText)", json!(selector));
        serde_json::from_value(self.evaluate(&all)).unwrap()
    }

    #[track_caller]
    pub fn see(&self, text: &str) {
        self.see_in("body", text);
    }

    #[track_caller]
    pub fn see_in(&self, selector: &str, text: &str) {
        eventually(&format!("`{text}` in {selector}"), || {
            self.text(selector).contains(text).then_some(())
        });
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.with(Locator::Css(selector), async |element| element.click().await);
    }

    /// The button, link or summary in the page's content that has this text.
    #[track_caller]
    pub fn press(&self, label: &str) {
        let path = format!(
            r#"//main//*[self::button or self::a or self::summary][normalize-space()="{label}"]"#
        );
        self.with(Locator::XPath(&path), async |element| element.click().await);
    }

    #[track_caller]
    pub fn fill(&self, fields: &[(&str, &str)]) {
        for (selector, text) in fields {
            self.with(Locator::Css(selector), async |field| {
                field.clear().await?;
                field.send_keys(text).await
            });
        }
    }

    /// For selects and dates, where typing depends on the locale.
    pub fn set(&self, selector: &str, value: &str) {
        self.text(selector);
        self.evaluate(&format!(
            "document.querySelector({}).value = {}",
            json!(selector),
            json!(value)
        ));
    }

    #[track_caller]
    pub fn choose_files(&self, selector: &str, paths: &[PathBuf]) {
        let paths: Vec<&str> = paths.iter().map(|path| path.to_str().unwrap()).collect();
        self.fill(&[(selector, &paths.join("\n"))]);
    }

    pub fn drop_on(&self, selector: &str, path: &Path) {
        let centre = self.evaluate(&format!(
            "{{ const it = document.querySelector({}); it.scrollIntoView();
                const box = it.getBoundingClientRect(); [box.x + 8, box.y + 8] }}",
            json!(selector)
        ));
        let data = json!({"items": [], "files": [path], "dragOperationsMask": 1});
        for kind in ["dragEnter", "dragOver", "drop"] {
            self.devtools(
                "Input.dispatchDragEvent",
                json!({"type": kind, "x": centre[0], "y": centre[1], "data": data}),
            );
        }
    }

    /// Waits for a download, and takes it out of the folder.
    pub fn downloaded(&self, name: &str) -> Vec<u8> {
        let path = self.folder.path().join(name);
        let bytes =
            eventually(name, || std::fs::read(&path).ok().filter(|bytes| !bytes.is_empty()));
        std::fs::remove_file(path).unwrap();
        bytes
    }

    /// Script errors and breaches of the content security policy since the last call.
    pub fn console_errors(&self) -> Vec<Value> {
        let log = self.command("/se/log", json!({"type": "browser"}));
        log.as_array()
            .unwrap()
            .iter()
            .filter(|entry| entry["source"] != "network")
            .cloned()
            .collect()
    }

    pub fn photograph(&self, name: &str) {
        let Some(folder) = std::env::var_os("OUTJUDGE_SCREENSHOTS") else { return };
        let picture = self.with(Locator::Css("body"), async |body| body.screenshot().await);
        std::fs::write(Path::new(&folder).join(format!("{name}.png")), picture).unwrap();
    }

    /// The window is as tall as the page, up to a point, so that a picture shows all of it.
    pub fn resize(&self, width: u32) {
        let fit = |height: u64| {
            let metrics =
                json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
            self.devtools("Emulation.setDeviceMetricsOverride", metrics);
        };
        fit(500);
        fit(self.evaluate("document.documentElement.scrollHeight").as_u64().unwrap().min(2000));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let page = self
                .runtime
                .block_on(self.session.execute("return document.body.innerText", vec![]));
            eprintln!("the page read: {page:?}");
        }
        drop(self.runtime.block_on(self.session.clone().close()));
        drop((self.driver.kill(), self.driver.wait()));
    }
}
