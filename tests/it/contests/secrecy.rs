//! Problems before the start, and practice while a contest uses them.

use super::*;

#[test]
fn before_the_start_every_route_answers_as_if_the_problem_did_not_exist() {
    let round = Round::without_contest(&[]);
    let form = tests_with(&[]).text("slug", "zebra").text("title", "Zebra crossing");
    round.admin().api_upload("/problems", form).expect(201);
    let rules = json!({"problems": ["zebra"], "starts_at": in_seconds(600), "groups": []});
    round.create("cup", rules).expect(201);
    let trial = round.admin().submit("/contests/cup/problems/zebra", RIGHT);
    let ada = round.user("ada");

    let document = ada.api_get("/openapi.json").json(200);
    let mut asked = Vec::new();
    for (route, methods) in document["paths"].as_object().unwrap() {
        let path = |slug: &str| {
            let fill = |segment| match segment {
                "{slug}" => slug,
                "{contest}" => "cup",
                "{id}" => id(&trial),
                "{name}" => "ada",
                "{test}" => "sample-1",
                "{file}" => "1.in",
                other if other.starts_with('{') => "1",
                other => other,
            };
            Vec::from_iter(route.split('/').map(fill)).join("/")
        };
        for method in methods.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            for viewer in [&ada, &round.anonymous()] {
                let send = |slug: &str| match &*method {
                    "PUT" if route.contains("/marks/") => {
                        viewer.send("PUT", &path(slug), "application/json", br#"{"score": 1}"#)
                    }
                    "POST" | "PUT" => {
                        let body = Form::files(RIGHT).into_bytes();
                        viewer.send(&method, &path(slug), &Form::content_type(), &body)
                    }
                    _ => viewer.send(&method, &format!("{}?problem={slug}", path(slug)), "", &[]),
                };
                let (real, unreal) = (send("zebra"), send("okapi"));
                assert!(!real.text().to_lowercase().contains("zebra"), "{route}: {}", real.text());
                assert_eq!(real.status, unreal.status, "{method} {route}");
                if route.contains("{slug}") {
                    assert_eq!(real.text(), unreal.text(), "{method} {route}");
                    assert!([401, 403, 404].contains(&real.status), "{method} {route}");
                }
            }
        }
        asked.push(path("zebra"));
    }

    // The same paths do lead to the problem once it has started.
    round.change(json!({"starts_at": in_seconds(-1)}));
    asked.retain(|path| path.contains("zebra") && ada.get(path).status == 200);
    assert!(asked.iter().any(|path| path.ends_with("cup/problems/zebra/inputs.zip")), "{asked:?}");
}

#[test]
fn practice_is_locked_from_the_start_until_all_time_is_up_and_all_results_are_public() {
    let round = Round::without_contest(&[]);
    let (ada, _bob) = (round.user("ada"), round.user("bob"));
    round.act(
        "/problems/double/settings",
        json!({"editorial": "Add it to itself.", "feedback": "full"}),
    );
    let wrong = format!("/submissions/{}", id(&ada.submit("/problems/double", WRONG)));
    let earlier = format!("/submissions/{}", id(&ada.submit("/problems/double", RIGHT)));
    let expect_locked = |locked: bool, when: &str| {
        for path in [
            "/problems/double/editorial",
            "/problems/double/best.zip",
            &format!("{earlier}/outputs.zip"),
            &format!("{earlier}/outputs/1"),
        ] {
            assert_eq!(ada.api_get(path).status, if locked { 403 } else { 200 }, "{path} {when}");
        }
        let status = try_submit(&ada, "/problems/double", RIGHT).status;
        assert_eq!(status, if locked { 403 } else { 201 }, "{when}");
        let details = ada.api_get(&wrong).text();
        assert_eq!(
            [details.contains("expected"), details.contains("found")],
            [!locked; 2],
            "{when}"
        );
    };

    round.create("cup", json!({"starts_at": in_seconds(600)})).expect(201);
    expect_locked(false, "before the start");
    round.change(json!({"starts_at": in_seconds(-600)}));
    expect_locked(true, "while it runs");
    assert!(crate::support::unzip(&ada.api_get(&format!("{VENUE}/best.zip")).body).is_empty());
    let own = ada.submit(VENUE, RIGHT);
    ada.api_get(&format!("/submissions/{}/outputs/1", id(&own))).expect(200);
    round.admin().submit("/problems/double", RIGHT);

    round.rule_on("bob", json!({"extra_minutes": 30}));
    round.end();
    expect_locked(true, "during another's extra time");
    round.rule_on("bob", json!({}));
    round.change(json!({"freeze_at": in_seconds(-300)}));
    expect_locked(true, "while it is frozen");
    round.act("/contests/cup/unfreeze", json!({}));
    expect_locked(false, "after unfreezing");
}

#[test]
fn an_ended_contest_is_no_way_to_practise_for_a_running_one() {
    let round = Round::new(json!({"starts_at": in_seconds(-60)}));
    let ada = round.user("ada");
    let earlier = format!("/submissions/{}/outputs/1", id(&ada.submit(VENUE, RIGHT)));
    round.end();
    round.create("final", json!({"max_tries": 1})).expect(201);
    assert_eq!(pick(&ada.submit(VENUE, RIGHT), "late withheld verdict"), json!([true, true, null]));
    assert_eq!(
        ada.api_get("/submissions?verdict=accepted").json(200)["items"].as_array().unwrap().len(),
        1
    );
    ada.api_get(&earlier).refusal(403);
    ada.api_get(&format!("{VENUE}/best.zip")).refusal(403);
}
