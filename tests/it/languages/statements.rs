use serde_json::Value;

use super::*;
use crate::support::unzip;

const PACKAGE: &[(&str, &str)] = &[
    (
        "problem.yaml",
        "problem_format_version: 2025-09\nname: {en: Sums, it: Somme, fr: Sommes, sv: Summor}",
    ),
    ("statement/problem.en.md", "Add them."),
    ("statement/problem.it.md", "Sommali. ![](figura.png)"),
    ("statement/problem.fr.tex", "Ajoutez-les."),
    ("statement/problem.sv.pdf", "%PDF-1.4"),
    ("statement/figura.png", "public"),
    ("solution/solution.en.md", "Use plus."),
    ("solution/solution.it.md", "Usa il più. ![](segreto.png)"),
    ("solution/segreto.png", "secret"),
    ("data/secret/1.in", "1 2\n"),
    ("data/secret/1.ans", "3\n"),
];

fn statement(client: &Client, query: &str) -> String {
    let found = client.api_get(&format!("/problems/sums/statement{query}")).json(200);
    format!("{} {} {}", found["language"], found["title"], found["html"]).replace('"', "")
}

#[test]
fn each_user_gets_their_language_of_a_package_and_can_switch() {
    let server = Server::start();
    let set = server.admin().add_problem("sums", PACKAGE);
    assert!(!set["report"].to_string().contains("Not used"), "{set}");
    let ada = server.user("ada");
    let problem = asking_for(&ada, "it").api_get("/problems/sums").json(200);
    assert_eq!(
        json!([problem["title"], problem["languages"]]),
        json!(["Sums", ["en", "fr", "it", "sv"]])
    );
    assert!(statement(&ada, "?language=it-CH").starts_with("it Somme <p>Sommali."));
    for query in ["", "?language=ja"] {
        assert!(statement(&ada, query).starts_with("en Sums <p>Add them."));
    }
    ada.api_get("/problems/sums/statement?language=%00").expect(422);

    let italian = asking_for(&ada, "it");
    assert!(
        italian.page("/").contains("Somme")
            && italian.page("/problems?search=somme").contains("/problems/sums")
    );
    assert!(italian.page("/problems/sums").contains("Sommali."));
    assert!(italian.page("/problems/sums?language=en").contains("Add them."));
    // The pages are not in French, and the statement is.
    let page = asking_for(&ada, "fr, de;q=0.5").page("/problems/sums");
    assert!(
        page.contains("Ajoutez-les.") && language_of(&page) == "de" && !page.contains(".pdf"),
        "{page}"
    );
    assert!(ada.page("/problems/sums?language=sv").contains("/files/statement.sv.pdf"));

    ada.get("/problems/sums/files/figura.png").expect(200);
    ada.get("/problems/sums/files/segreto.png").expect(404);
    italian.get("/problems/sums/editorial").expect(403);
    ada.submit("/problems/sums", &[("1.out", "3")]);
    ada.get("/problems/sums/files/segreto.png").expect(200);
    assert!(italian.page("/problems/sums/editorial").contains("Usa il più."));
    assert!(asking_for(&ada, "fr").page("/problems/sums/editorial").contains("Use plus."));
}

#[test]
fn every_language_survives_an_export_in_each_format() {
    let server = Server::start();
    let admin = server.admin();
    admin.add_problem("sums", PACKAGE);
    let added = json!({"translations": {"zh": {"title": "求和", "statement": "求它们的和。"}, "de": {"title": "Summen"}}});
    let texts = |mut it: Value| {
        json!([
            it["title"].take(),
            it["language"].take(),
            it["translations"].take(),
            it["attachments"].take()
        ])
    };
    let before = texts(admin.api_post("/problems/sums/settings", added).json(200));
    for format in ["2025-09", "2023-07-draft", "bapctools", "domjudge"] {
        let files = unzip(
            &admin.api_get(&format!("/problems/sums/export?format={format}")).expect(200).body,
        );
        let slug = format!("as-{format}");
        admin.add_problem(&slug, &files);
        assert_eq!(
            texts(admin.api_get(&format!("/problems/{slug}/settings")).json(200)),
            before,
            "{format}"
        );
    }
}

#[test]
fn a_package_that_gains_english_leaves_the_italian_that_staff_corrected() {
    let server = Server::start();
    let admin = server.admin();
    let tests = [("1.in", "1 2\n"), ("1.ans", "3\n"), ("statement.it.md", "# Somme\nSomali.")];
    admin.add_problem("sums", &[tests[0], tests[1], ("statement.md", tests[2].1)]);
    admin.api_post("/problems/sums/settings", json!({"statement": "Sommali."})).expect(200);
    let newer = Form::files(&[&tests[..], &[("statement.en.md", "# Sums\nAdd them.")]].concat());
    admin.api_upload("/problems/sums/test-sets", newer.text("publish", "true")).expect(201);
    assert!(statement(admin, "").starts_with("it Somme <p>Sommali."));
    assert!(statement(admin, "?language=en").starts_with("en Sums <p>Add them."));

    admin.add_problem("copy", &unzip(&admin.api_get("/problems/sums/export").body));
    assert_eq!(admin.api_get("/problems/copy").json(200)["languages"], json!(["it", "en"]));
    for page in ["/", "/problems/sums"] {
        assert!(asking_for(admin, "zh, en").page(page).contains(">Sums<"), "{page}");
    }

    let twice = json!({"translations": {"it": {"title": "Ancora"}}});
    assert_refused(admin.api_post("/problems/sums/settings", twice), 422, "in the same language");
    let cleared = Form::default().text("title", "").text("statement", "").text("editorial", "");
    admin.upload("/admin/problems/sums/translations/en", cleared).expect(303);
    assert_eq!(admin.api_get("/problems/sums").json(200)["languages"], json!(["it"]));
    let texts = admin.api_get("/problems/sums/texts").json(200);
    let earlier =
        texts["items"].as_array().unwrap().iter().find(|it| it["text"] == "Add them.").unwrap();
    admin
        .api_post(&format!("/problems/sums/texts/{}/restore", earlier["id"]), json!({}))
        .expect(200);
    assert!(statement(admin, "?language=en").starts_with("en Somme <p>Add them."));
}
