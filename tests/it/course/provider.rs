//! A real OpenID Connect provider on loopback, and a judge that is registered with it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::*;

const PUBLIC_URL: &str = "http://localhost";

pub struct Provider {
    process: Child,
    client: Client,
    pub secret: String,
    client_id: String,
}

/// A browser that the provider has sent back.
#[derive(Clone)]
pub struct Return {
    pub cookie: String,
    pub path: String,
}

impl Return {
    pub fn arrive(&self, judge: &Server) -> Reply {
        judge.anonymous().with_header("cookie", &self.cookie).get(&self.path)
    }
}

pub fn cookies_of(reply: &Reply) -> String {
    let all = reply.headers.get_all("set-cookie").iter();
    Vec::from_iter(all.map(|it| it.to_str().unwrap().split(';').next().unwrap())).join("; ")
}

impl Provider {
    pub fn start() -> Self {
        let mut process = Command::new("python3")
            .args(["-c", include_str!("provider.py")])
            .env("AUTHLIB_INSECURE_TRANSPORT", "1")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut port = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut port).unwrap();
        assert!(!port.is_empty(), "python3 could not start oidc-provider-mock");
        let client = Client::new(&format!("http://127.0.0.1:{}", port.trim()), None);
        let wish =
            json!({"redirect_uris": [format!("{PUBLIC_URL}/login/oidc/callback")]}).to_string();
        let made =
            client.send("POST", "/oauth2/clients", "application/json", wish.as_bytes()).json(201);
        let [client_id, secret] =
            ["client_id", "client_secret"].map(|it| made[it].as_str().unwrap().into());
        Self { process, client, secret, client_id }
    }

    pub fn judge(&self, registration: &str) -> Server {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("secret");
        std::fs::write(&file, format!("\u{feff}{}\r\n", self.secret)).unwrap();
        let flags = [
            ["--oidc-issuer", &self.client.url],
            ["--oidc-client-id", &self.client_id],
            ["--oidc-client-secret-file", file.to_str().unwrap()],
            ["--public-url", PUBLIC_URL],
            ["--registration", registration],
        ];
        Server::in_folder(folder, flags.as_flattened())
    }

    fn put(&self, path: &str, body: &Value) {
        self.client.send("PUT", path, "application/json", body.to_string().as_bytes()).expect(204);
    }

    pub fn set_fault(&self, fault: &Value) {
        self.put("/fault", fault);
    }

    pub fn stop(&mut self) {
        drop((self.process.kill(), self.process.wait()));
    }

    /// Begins at the judge, and signs in at the provider as a subject with these claims.
    pub fn visit(&self, judge: &Server, subject: &str, claims: &Value) -> Return {
        self.put(&format!("/users/{subject}"), claims);
        let begun = judge.anonymous().get("/login/oidc?next=/contests").expect(303);
        let form = begun.header("location").strip_prefix(&self.client.url).unwrap();
        let back = self.client.post(form, &[("sub", subject)]).expect(302);
        let path = back.header("location").strip_prefix(PUBLIC_URL).unwrap().into();
        Return { cookie: cookies_of(&begun), path }
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        self.stop();
    }
}
