//! A judge with something on every page.

use serde_json::{Value, json};

use super::{Client, Form, Server, in_seconds, solve};

fn outputs(
    client: &Client,
    slug: &str,
    tests: std::ops::RangeInclusive<u32>,
) -> Vec<(String, Vec<u8>)> {
    let input =
        |test| client.api_get(&format!("/problems/{slug}/inputs/{test:02}")).expect(200).body;
    tests.map(|test| (format!("{test:02}.out"), solve(slug, &input(test)))).collect()
}

/// Returns the pages of a pupil who has been busy.
pub fn populate(server: &Server) -> Vec<(&'static str, String)> {
    let (admin, pupil) = (server.admin(), server.user("pupil"));
    let mut mixed = outputs(&pupil, "integer-game", 1..=7);
    mixed[2].1 = String::from_utf8_lossy(&mixed[2].1).replace("Case ", "Case #").into();
    mixed[4].1.truncate(10);
    mixed.push(("sample-1.out".into(), "Case 1: S\nCase 2:\u{a0}T\nCase 3: T\n".into()));
    mixed.push(("main.py".into(), "print()\n".into()));
    pupil.submit("/problems/integer-game", &mixed[..2]);
    let submission = pupil.submit("/problems/integer-game", &mixed)["id"].take();
    let attempt =
        pupil.api_post("/problems/integer-game/attempts", json!({})).json(201)["id"].take();
    pupil.submit("/problems/coloring-game", &outputs(&pupil, "coloring-game", 1..=12));
    admin
        .api_upload("/problems/integer-game/test-sets", Form::files(&[("1.in", "1\n12\n")]))
        .expect(201);

    let tests = [("1.in", "1\n"), ("1.ans", "2\n"), ("2.in", "2\n"), ("2.ans", "4\n")];
    let problems = ["doubling", "halving", "tripling"];
    problems.iter().for_each(|slug| drop(admin.add_problem(slug, &tests)));
    let long =
        json!({"title": "Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenauszahlungstag"});
    admin.api_post("/problems/doubling/settings", long).expect(200);
    let rules = json!({"slug": "round", "title": "Friday round", "scoring": "icpc", "problems": problems,
        "starts_at": in_seconds(-60), "ends_at": in_seconds(3600), "max_tries": 9, "time_zone": "+08:00"});
    admin.api_post("/contests", rules).expect(201);
    let rival = server.user("rival");
    for (user, slug, answer) in
        [(&pupil, 0, "3"), (&rival, 0, "4"), (&pupil, 0, "4"), (&pupil, 1, "4"), (&rival, 2, "5")]
    {
        user.submit(
            &format!("/contests/round/problems/{}", problems[slug]),
            &[("1.out", "2"), ("2.out", answer)],
        );
    }
    admin
        .api_post("/contests/round/announcements", json!({"body": "All numbers fit in 64 bits."}))
        .expect(201);
    pupil.api_post("/contests/round/questions", json!({"question": "Can n be zero?"})).expect(201);

    let rules = json!({"slug": "tour", "title": "Grand tour", "scoring": "points", "problems": ["round-trip"],
        "starts_at": in_seconds(-60), "ends_at": in_seconds(3600), "team_size": 3});
    admin.api_post("/contests", rules).expect(201);
    pupil.api_post("/contests/tour/teams", json!({"name": "Couriers"})).expect(201);
    let trip = "/contests/tour/problems/round-trip";
    let input = pupil.api_get(&format!("{trip}/inputs/1-village")).expect(200).text();
    let houses = 1..=input.lines().count() - 1;
    rival.submit(trip, &[("1-village.out", solve("round-trip", input.as_bytes()))]);
    let in_order = String::from_iter(houses.map(|house| format!("{house} ")));
    let valued =
        pupil.submit(trip, &[("1-village.out", &*in_order), ("2-valley.out", "1 1")])["id"].take();

    admin.api_post("/users/pupil/settings", json!({"groups": ["7b"]})).expect(200);
    admin.add_problem("essay", &tests);
    let late = json!({"until": in_seconds(3600), "percent": 10, "per": "day"});
    let homework = json!({"slug": "week", "title": "Week 1", "scoring": "points", "problems": ["essay"], "groups": ["7b"],
        "starts_at": in_seconds(-7200), "ends_at": in_seconds(-60), "late": late, "weights": {"essay": 2}, "scoreboard": "own"});
    admin.api_post("/contests", homework).expect(201);
    pupil.submit("/contests/week/problems/essay", &[("1.out", "2")]);
    let exam =
        json!({"slug": "exam", "starts_at": in_seconds(-60), "late": null, "window_minutes": 45});
    admin.api_post("/contests/week/copy", exam).expect(201);

    let text = |id: &Value| id.as_str().unwrap().to_owned();
    let fixed = [
        ("problems", "/"),
        ("problem", "/problems/integer-game"),
        ("editorial", "/problems/coloring-game/editorial"),
        ("history", "/submissions"),
        ("profile", "/account"),
        ("account-settings", "/account/settings"),
        ("contests", "/contests"),
        ("contest", "/contests/round"),
        ("contest-problem", "/contests/round/problems/doubling"),
        ("scoreboard", "/contests/round/scoreboard"),
        ("messages", "/contests/round/messages"),
        ("projector", "/contests/round/projector"),
        ("team", "/contests/tour/teams"),
        ("optimisation-problem", trip),
        ("optimisation-board", "/contests/tour/scoreboard"),
        ("own-marks", "/marks"),
        ("late-problem", "/contests/week/problems/essay"),
        ("exam", "/contests/exam"),
        ("earlier-news", "/news"),
        ("not-found", "/problems/none"),
    ];
    let own = [
        ("submission", format!("/submissions/{}", text(&submission))),
        ("difference", format!("/submissions/{}/tests/sample-1", text(&submission))),
        ("values", format!("/submissions/{}", text(&valued))),
        ("attempt", format!("/attempts/{}", text(&attempt))),
    ];
    fixed.map(|(name, path)| (name, path.into())).into_iter().chain(own).collect()
}
