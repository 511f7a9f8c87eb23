//! Signing in through a provider, with each thing that can be wrong with it.

use super::provider::{Provider, Return, cookies_of};
use super::*;

/// The name of the account that a sign-in leads to, or the page that refuses it.
fn account(judge: &Server, back: &Return) -> Result<String, String> {
    let reply = back.arrive(judge);
    let me = judge.anonymous().with_header("cookie", &cookies_of(&reply)).api_get("/me");
    if reply.status != 303 {
        me.expect(401);
        return Err(format!("{} {}", reply.status, reply.text()));
    }
    assert_eq!(reply.header("location"), "/contests");
    Ok(me.json(200)["name"].as_str().unwrap().into())
}

#[track_caller]
fn assert_turned_away(outcome: Result<String, String>, status: &str, words: &str) {
    let page = outcome.unwrap_err();
    assert!(page.starts_with(status) && page.contains(words), "{page}");
}

fn with_email(address: &str, verified: bool) -> Value {
    json!({"email": address, "email_verified": verified, "preferred_username": "ada", "name": "Ada Quill"})
}

#[test]
#[ignore = "needs python3 with oidc-provider-mock"]
fn only_a_verified_address_joins_an_account_and_then_only_the_subject_counts() {
    let provider = Provider::start();
    let judge = provider.judge("closed");
    let roster = "name,email,password\nada,Quill@School.example,known to prof";
    import(&judge.teacher("prof"), "?group=cs1", roster).expect(200);
    let enter = |subject, claims| account(&judge, &provider.visit(&judge, subject, &claims));
    assert!(judge.anonymous().page("/login").contains("/login/oidc"));
    assert_turned_away(
        enter("1", with_email("quill@school.example", false)),
        "403",
        "not verified",
    );
    assert_turned_away(enter("1", with_email("ada@school.example", true)), "403", "is closed");
    assert_eq!(enter("2", with_email("quill@school.example", true)).unwrap(), "ada");
    assert_eq!(enter("2", with_email("married@school.example", false)).unwrap(), "ada");
    assert_turned_away(enter("3", with_email("quill@school.example", true)), "403", "is closed");
    let slip = json!({"name": "ada", "password": "known to prof"});
    judge.anonymous().api_post("/login", slip).refusal(401);
    judge.token_for("prof").api_post("/users/ada/reset-password", json!({})).refusal(403);

    judge.admin().api_post("/users/ada/settings", json!({"disabled": true})).expect(200);
    assert_turned_away(enter("2", json!({})), "403", "disabled");
    delete(judge.admin(), "/users/ada").expect(204);
    assert_turned_away(enter("2", with_email("quill@school.example", true)), "403", "is closed");
}

#[test]
#[ignore = "needs python3 with oidc-provider-mock"]
fn a_token_or_a_code_that_is_not_right_signs_nobody_in() {
    let provider = Provider::start();
    let judge = provider.judge("open");
    judge.user("ada");
    let visit = || provider.visit(&judge, "1", &with_email("quill@school.example", true));
    for (fault, words) in [
        (json!({"claims": {"iss": "http://127.0.0.1/other"}}), "issuer"),
        (json!({"claims": {"aud": ["other"]}}), "audience"),
        (json!({"claims": {"exp": 1_000_000_000}}), "xpired"),
        (json!({"claims": {"nonce": "other"}}), "nonce"),
        (json!({"claims": {}, "unpublished_key": true}), "ignature"),
    ] {
        provider.set_fault(&fault);
        assert_turned_away(account(&judge, &visit()), "403", words);
    }
    assert_eq!(items(judge.admin(), "/users").len(), 2);
    provider.set_fault(&json!({"claims": {}}));
    let (first, second) = (visit(), visit());
    let in_other_browser = Return { cookie: second.cookie.clone(), ..first.clone() };
    assert_turned_away(account(&judge, &in_other_browser), "403", "another browser");
    let code = |it: &Return| {
        it.path.split(['?', '&']).find(|it| it.starts_with("code=")).unwrap().to_owned()
    };
    let stolen = Return { path: second.path.replace(&code(&second), &code(&first)), ..second };
    assert_turned_away(account(&judge, &stolen), "403", "did not take the code");
    assert_eq!(account(&judge, &first).unwrap(), "ada2");
    assert_turned_away(account(&judge, &first), "403", "did not take the code");

    provider.set_fault(&json!({"new_key": true}));
    assert_eq!(account(&judge, &visit()).unwrap(), "ada2");
    let log = judge.log();
    assert!(log.contains("single sign-on was refused"));
    for secret in [&provider.secret, &code(&first)[5..], "eyJ"] {
        assert!(!log.contains(secret), "{secret} is in the log");
    }
}

#[test]
#[ignore = "needs python3 with oidc-provider-mock"]
fn passwords_work_while_the_provider_hangs_or_is_down() {
    let mut provider = Provider::start();
    let mut judge = provider.judge("open");
    judge.admin();
    let by_password = |judge: &Server| {
        let form = [("name", "admin"), ("password", Server::PASSWORD)];
        judge.anonymous().post("/login", &form).expect(303);
    };
    let back = provider.visit(&judge, "1", &json!({}));
    provider.set_fault(&json!({"hang": true}));
    std::thread::scope(|scope| {
        scope.spawn(|| assert_turned_away(account(&judge, &back), "503", "cannot be reached"));
        by_password(&judge);
    });
    provider.stop();
    judge.kill();
    judge.start_again();
    assert!(judge.anonymous().get("/login/oidc").expect(503).text().contains("password"));
    by_password(&judge);
}
