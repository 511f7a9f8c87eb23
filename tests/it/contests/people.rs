use super::*;

fn import(by: &Client, query: &str, csv: impl AsRef<[u8]>) -> Reply {
    by.send("POST", &format!("/api/v1/users/import{query}"), "text/csv", csv.as_ref())
}

fn imported(by: &Client, query: &str, csv: impl AsRef<[u8]>) -> Vec<Value> {
    import(by, query, csv).json(200)["items"].as_array().unwrap().clone()
}

fn sign_in(server: &Server, name: &str, password: &Value) -> Reply {
    server.anonymous().api_post("/login", json!({"name": name, "password": password}))
}

#[test]
fn a_roster_from_a_spreadsheet_gives_the_users_of_a_clean_one_who_can_sign_in() {
    let server = Server::with_flags(&["--registration", "closed"]);
    let admin = server.admin();
    let clean = "name,display_name,group\nzoe,Zoë,7A\nu2,=1+1,7B\n";
    let saved: [&[u8]; 2] = [
        b"Class list;;\r\n;;\r\nLogin;Full name;Class\r\nzoe;Zo\xeb;7A\r\n;;\r\nu2;=1+1;7B\r\n",
        b"\xef\xbb\xbfname;display_name;group\r\nzoe;Zo\xc3\xab;7A\r\n\r\nu2;=1+1;7B",
    ];
    let preview = imported(admin, "?preview=true", clean);
    assert!(saved.iter().all(|csv| imported(admin, "?preview=true", csv) == preview));
    assert_eq!(items(admin, "/users").len(), 1);

    let users = imported(admin, "?group=%20year7", saved[0]);
    assert_eq!(
        pick_each(&users, "name display_name groups"),
        json!([["zoe", "Zoë", ["7A", "year7"]], ["u2", "=1+1", ["7B", "year7"]]])
    );
    assert_ne!(users[0]["password"], users[1]["password"]);
    sign_in(&server, "zoe", &users[0]["password"]).expect(201);
    let newcomer = json!({"name": "eve", "password": Server::PASSWORD});
    server.anonymous().api_post("/register", newcomer).refusal(403);

    let again = imported(admin, "", "name,group\nZOE,chess");
    assert_eq!(
        pick(&again[0], "name display_name existed password"),
        json!(["zoe", "Zoë", true, null])
    );
    assert_eq!(items(admin, "/users?group=chess")[0]["groups"], json!(["7A", "chess", "year7"]));
    sign_in(&server, "zoe", &users[0]["password"]).expect(201);
}

#[test]
fn a_faulty_roster_stores_nobody_and_a_made_up_name_takes_nobodys_account() {
    let server = Server::start();
    let (admin, squatter) = (server.admin(), server.user("aa.bb"));
    let faulty = import(admin, "", "name,password\nu1,long enough\nu2,short\nu3,tiny").json(422);
    assert_eq!(faulty["errors"].as_array().unwrap().len(), 2, "{faulty}");
    assert!(faulty["detail"].as_str().unwrap().starts_with("Row 3"));
    import(&squatter, "", "name\nu1").refusal(403);
    assert_eq!(items(admin, "/users").len(), 2);

    for existed in [false, true] {
        let users = imported(admin, "?group=7A", "full name\nAa Bb");
        assert_eq!(pick_each(&users, "name existed"), json!([["aa.bb2", existed]]));
    }
    assert_eq!(squatter.api_get("/me").json(200)["groups"], json!([]));
}

#[test]
fn an_admin_resets_disables_and_promotes_but_cannot_leave_the_judge_without_an_admin() {
    let server = Server::start();
    let (admin, ada) = (server.admin(), server.user("ada"));
    let set =
        |by: &Client, name: &str, changes| by.api_post(&format!("/users/{name}/settings"), changes);
    set(&ada, "ada", json!({"admin": true})).refusal(403);
    set(admin, "admin", json!({"disabled": true})).refusal(409);
    set(admin, "nobody", json!({})).refusal(404);

    set(admin, "ada", json!({"disabled": true})).expect(200);
    ada.api_get("/me").refusal(401);
    assert_ne!(sign_in(&server, "ada", &Server::PASSWORD.into()).status, 201);
    set(admin, "ada", json!({"disabled": false, "admin": true})).expect(200);
    ada.api_get("/users").expect(200);

    let reset = admin.api_post("/users/ada/reset-password", json!({})).json(200);
    ada.api_get("/me").refusal(401);
    sign_in(&server, "ada", &Server::PASSWORD.into()).refusal(401);
    sign_in(&server, "ada", &reset["password"]).expect(201);
}

#[test]
fn users_are_found_by_part_of_a_name_in_any_case_and_script() {
    let server = Server::start();
    imported(server.admin(), "", "name,display_name\nu1,Émile [x]\nu2,Ива*н\nU3,Plain");
    for (search, found) in [
        ("%C3%A9MI", json!([["u1"]])),
        ("%D0%B8%D0%92", json!([["u2"]])),
        ("u3", json!([["U3"]])),
        ("*", json!([["u2"]])),
        ("%5Bx%5D", json!([["u1"]])),
        ("%3F", json!([])),
    ] {
        let users = items(server.admin(), &format!("/users?search={search}"));
        assert_eq!(pick_each(&users, "name"), found, "{search}");
    }
}

#[test]
fn a_contest_for_a_group_does_not_exist_for_others() {
    let round = Round::new(json!({"groups": ["7A"]}));
    let (ada, bob) = (round.user("ada"), round.user("bob"));
    round.act("/users/ada/settings", json!({"groups": [" 7A "]}));
    assert_eq!(board(&ada, "user score"), json!([["ada", 0.0]]));
    ada.submit(VENUE, RIGHT);

    assert!(items(&bob, "/contests").is_empty());
    for path in ["", "/scoreboard", "/scoreboard.csv", "/messages", "/problems", "/problems/double"]
    {
        bob.api_get(&format!("/contests/cup{path}")).refusal(404);
    }
    try_submit(&bob, VENUE, RIGHT).refusal(404);
    round.anonymous().api_get("/contests/cup/scoreboard").refusal(404);
    // The lock binds outsiders too, who could try outputs for a friend.
    let locked = try_submit(&bob, "/problems/double", RIGHT).refusal(403);
    assert!(locked.contains("locked") && !locked.to_lowercase().contains("cup"), "{locked}");
}
