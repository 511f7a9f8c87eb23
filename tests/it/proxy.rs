//! The manual's nginx configuration, with TLS, in a real nginx on loopback.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use tempfile::TempDir;

use crate::support::faults::{add_pair, large};
use crate::support::{Server, eventually, run};

const HOST: &str = "judge.example.org";

struct Proxy {
    folder: TempDir,
    port: u16,
    nginx: Child,
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Proxy {
    /// Only addresses and paths differ from the manual, and lines that start with `left_out`.
    fn start(server: &Server, port: u16, left_out: Option<&str>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().to_str().unwrap();
        let certify = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN={HOST} \
             -addext subjectAltName=DNS:{HOST} -keyout privkey.pem -out fullchain.pem"
        );
        assert!(
            run(Command::new("openssl").args(certify.split(' ')).current_dir(path), "")
                .status
                .success()
        );
        let manual = include_str!("../../docs/operations.md");
        let snippet = manual.split("```nginx\n").nth(1).unwrap().split("```").next().unwrap();
        let lines =
            snippet.lines().filter(|line| left_out.is_none_or(|it| !line.trim().starts_with(it)));
        let snippet = (Vec::from_iter(lines).join("\n"))
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace("http://127.0.0.1:8080", &server.url)
            .replace("/etc/ssl/judge", path);
        let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|it| format!("{it}_temp_path {it};"))
            .concat();
        let whole = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{snippet} }}"
        );
        fs::write(folder.path().join("nginx.conf"), whole).unwrap();
        let nginx = Command::new("nginx")
            .args(["-p", path, "-e", "stderr", "-c", "nginx.conf"])
            .spawn()
            .unwrap();
        eventually("nginx", || TcpStream::connect(("127.0.0.1", port)).ok());
        Self { folder, port, nginx }
    }

    /// The heads and the last body, for a browser that sends `Origin` and keeps its cookies.
    fn browse(&self, path: &str, arguments: &[&str]) -> String {
        let origin = format!("https://{HOST}:{}", self.port);
        let mut curl = Command::new("curl");
        curl.args("-q -sS -i -L --noproxy * --cacert fullchain.pem -b jar -c jar".split(' '))
            .args([
                "--resolve",
                &format!("{HOST}:{}:127.0.0.1", self.port),
                "-H",
                &format!("Origin: {origin}"),
            ])
            .args(arguments)
            .arg(format!("{origin}{path}"));
        let output = run(curl.current_dir(self.folder.path()), "");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn sign_in(&self) -> String {
        self.browse(
            "/login",
            &["-d", "name=admin", "--data-urlencode", &format!("password={}", Server::PASSWORD)],
        )
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        drop((self.nginx.kill(), self.nginx.wait()));
    }
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn the_manuals_proxy_carries_a_sign_in_a_large_upload_and_the_slips_address() {
    let port = free_port();
    let public_url = format!("https://{HOST}:{port}");
    let server = Server::with_flags(&["--public-url", &public_url]);
    add_pair(&server);
    for left_out in [None, Some("proxy_set_header")] {
        let proxy = Proxy::start(&server, port, left_out);
        let signed_in = proxy.sign_in();
        assert!(signed_in.contains("; Secure") && signed_in.contains("Sign out"), "{signed_in}");
        // nginx takes a megabyte unless it is told otherwise.
        fs::write(proxy.folder.path().join("large.out"), large("7") + &"\n".repeat(3 << 20))
            .unwrap();
        assert!(
            proxy
                .browse("/api/v1/problems/pair/submissions?wait=60", &["-F", "file=@large.out"])
                .contains(r#""score":50.0"#)
        );
        assert!(proxy.browse("/admin/roster/slips?group=7b", &[]).contains(&public_url));
    }
}

#[test]
#[ignore = "needs nginx, openssl and curl"]
fn behind_a_proxy_that_rewrites_the_host_the_refusal_names_the_cure() {
    let server = Server::start();
    server.admin();
    let refused = Proxy::start(&server, free_port(), Some("proxy_set_header")).sign_in();
    assert!(refused.starts_with("HTTP/1.1 403") && refused.contains("--public-url"), "{refused}");
    assert!(Proxy::start(&server, free_port(), None).sign_in().contains("Sign out"));
}
