//! What each feedback level shows, and that nothing else gives a secret answer away.

use serde_json::json;

use super::*;
use crate::support::unzip;

const SECRET: &str = "ZEBRA";

#[test]
fn only_level_full_shows_a_secret_answer() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    let package = [
        ("sample.in", "s"),
        ("sample.out", "HORSE\n"),
        ("1.in", "a"),
        ("1.out", "7\nZEBRA\n"),
        ("2.in", "b"),
        ("2.out", "ZEBRA 2\n"),
        ("statement.md", "# Animals\n\nName $x^2$ <script>alert(1)</script>"),
        ("editorial.md", "Think of a ZEBRA."),
    ];
    admin.add_problem("zoo", &package);
    let outputs = [("sample.out", "COW\n"), ("1.out", "7\n"), ("2.out", "")];
    let submission = path_of(&user.submit("/problems/zoo", &outputs));
    assert_eq!(user.api_get("/problems/zoo").json(200)["feedback"], "line");

    let everything = || {
        let about_problem =
            ["", "/statement", "/editorial", "/answers/1", "/inputs/1", "/settings"];
        let for_admins = ["/export", "/test-sets/1", "/test-sets/1/files/1.ans", "/statistics"];
        let paths = about_problem.iter().chain(&for_admins).map(|it| format!("/problems/zoo{it}"));
        let own = ["", "/judgings", "/outputs/1"].map(|end| format!("{submission}{end}"));
        let paths = paths.chain(own).chain(["/submissions".into()]);
        let zips = ["/problems/zoo/inputs.zip", "/problems/zoo/best.zip"];
        let unzipped = zips.iter().flat_map(|path| unzip(&user.api_get(path).expect(200).body));
        let unzipped = unzipped.map(|(_, bytes)| String::from_utf8(bytes).unwrap());
        paths.map(|path| user.api_get(&path).text()).chain(unzipped).collect::<String>()
    };
    // The level, the wrong line, whether there is a hint from the answer, whether the answer shows.
    for (level, line, hinted, open) in [
        ("verdict", None, false, false),
        ("line", Some(2), true, false),
        ("full", Some(2), true, true),
    ] {
        admin.api_post("/problems/zoo/settings", json!({"feedback": level})).expect(200);
        let tests = &user.api_get(&submission).json(200)["tests"];
        assert_eq!(column(tests, "verdict"), ["wrong_answer"; 3]);
        assert_eq!((&tests[0]["line"], &tests[0]["expected"]), (&json!(1), &json!("HORSE")));
        assert_eq!((tests[1]["line"].as_u64(), tests[1]["hint"].is_string()), (line, hinted));
        assert_mentions(&tests[2]["hint"], &["empty"]);
        assert_eq!(everything().contains(SECRET), open, "{level}");
        assert_eq!(admin.api_get(&submission).json(200)["tests"][1]["expected"], SECRET);
    }
    user.api_get("/problems/zoo/export").expect(403);

    // Samples cost no try, so a right guess at a secret answer must look like any other.
    let guess = |output| {
        user.submit("/problems/zoo", &[("sample.out", output)])["tests"][0]["hint"].clone()
    };
    assert_eq!(guess("ZEBRA 2"), guess("OKAPI 2"));

    let statement = text(&user.api_get("/problems/zoo/statement").json(200)["html"]);
    assert!(statement.contains("<math") && !statement.contains("<script"), "{statement}");
    user.submit("/problems/zoo", &[package[3], package[5]]);
    assert_mentions(&user.api_get("/problems/zoo/editorial").json(200)["html"], &[SECRET]);

    let rival = server.user("rival");
    for end in ["", "/judgings", "/outputs/1", "/outputs.zip"] {
        rival.api_get(&format!("{submission}{end}")).expect(404);
    }

    admin.api_post("/problems/zoo/settings", json!({"hidden": true})).expect(200);
    assert!(
        !column(&rival.api_get("/problems").json(200)["items"], "slug").contains(&"zoo".into())
    );
    for end in ["", "/statement", "/inputs.zip", "/inputs/1", "/answers/sample"] {
        rival.api_get(&format!("/problems/zoo{end}")).expect(404);
        admin.api_get(&format!("/problems/zoo{end}")).expect(200);
    }
}
