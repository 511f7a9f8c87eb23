//! Accounts and API tokens.

use serde_json::{Value, json};

use crate::support::{Client, Reply, Server};

fn log_in(server: &Server, name: &str, password: &str) -> Reply {
    server.anonymous().api_post("/login", json!({"name": name, "password": password}))
}

fn client_of(server: &Server, reply: Reply) -> Client {
    Client::new(&server.url, reply.json(201)["token"].as_str())
}

#[test]
fn users_register_sign_in_and_keep_their_own_tokens() {
    let server = Server::start();
    let register = |name: &str, password: &str| {
        let account = json!({"name": name, "password": password, "admin": true});
        server.anonymous().api_post("/register", account)
    };
    assert_eq!(register("Zoë", "first password").json(201)["admin"], false);
    for (name, password, cause) in
        [("ZOË", "long enough", "taken"), ("a b", "long enough", "a space"), ("new", "short", "8")]
    {
        let refusal = register(name, password).refusal(422);
        assert!(refusal.contains(cause), "{refusal}");
    }
    let refusals = ["zoë", "nobody"].map(|name| log_in(&server, name, "a guess").refusal(401));
    assert_eq!(refusals[0], refusals[1]);

    let user = client_of(&server, log_in(&server, "zoë", "first password"));
    let laptop = client_of(&server, user.api_post("/tokens", json!({"label": "laptop"})));
    assert_eq!(laptop.api_get("/me").json(200)["name"], "Zoë");
    let tokens = user.api_get("/tokens").json(200);
    let is_laptop = |token: &&Value| token["label"] == "laptop";
    let token = tokens["items"].as_array().unwrap().iter().find(is_laptop).unwrap();
    let path = format!("/tokens/{}", token["id"].as_str().unwrap());
    server.user("rival").api_send("DELETE", &path, Value::Null).expect(404);
    user.api_send("DELETE", &path, Value::Null).expect(204);
    for stranger in [laptop, server.anonymous(), Client::new(&server.url, Some("oj_guess"))] {
        assert_eq!(
            stranger.api_get("/submissions").expect(401).header("www-authenticate"),
            "Bearer"
        );
    }

    let change = |current| {
        user.api_post("/me/password", json!({"current": current, "new": "second password"}))
    };
    change("a guess").expect(422);
    change("first password").expect(204);
    log_in(&server, "Zoë", "first password").expect(401);
    log_in(&server, "Zoë", "second password").expect(201);

    let kept = match crate::support::stored::services_of(&server.data()) {
        None => ["outjudge.db", "outjudge.db-wal"]
            .map(|it| std::fs::read(server.data().join(it)).unwrap())
            .concat(),
        Some(services) => {
            std::process::Command::new("pg_dump").arg(services.database()).output().unwrap().stdout
        }
    };
    let kept = String::from_utf8_lossy(&kept).into_owned() + &server.log();
    assert!(kept.contains("$argon2id$"));
    for secret in ["first password", "second password", user.token.as_ref().unwrap()] {
        assert!(!kept.contains(secret), "{secret}");
    }
}

#[test]
fn admins_decide_who_gets_in() {
    let server = Server::with_flags(&["--registration", "closed"]);
    let account = json!({"name": "new", "password": "long enough"});
    assert!(server.anonymous().api_post("/register", account).refusal(403).contains("closed"));

    let (admin, user) = (server.admin(), server.user("pupil"));
    let change = |by: &Client, changes| by.api_post("/users/pupil/settings", changes);
    change(&user, json!({"admin": true})).expect(403);
    change(admin, json!({"disabled": true})).expect(200);
    user.api_get("/me").expect(401);
    log_in(&server, "pupil", Server::PASSWORD).expect(403);
    change(admin, json!({"disabled": false, "admin": true})).expect(200);
    user.api_get("/audit").expect(200);

    let reset = admin.api_post("/users/pupil/reset-password", Value::Null).json(200);
    user.api_get("/me").expect(401);
    let statuses: Vec<u16> = (0..8).map(|_| log_in(&server, "pupil", "a guess").status).collect();
    assert!(statuses[..5] == [401; 5] && statuses.contains(&429), "{statuses:?}");
    admin.api_post("/users/pupil/unlock", Value::Null).expect(204);
    log_in(&server, "pupil", reset["password"].as_str().unwrap()).expect(201);
}
