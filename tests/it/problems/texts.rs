//! No text and no source file is lost, and an editorial's images are as secret as it is.

use serde_json::json;

use super::*;

fn with_statement(statement: &str) -> Form {
    archive(&[SUMS, &[("statement.md", statement)]].concat())
}

fn setting(admin: &Client, name: &str) -> String {
    text(&admin.api_get("/problems/sums/settings").json(200)[name]).trim().into()
}

fn edit(admin: &Client, changes: Value) {
    admin.api_post("/problems/sums/settings", changes).expect(200);
}

/// Puts back the earlier text that holds these words.
fn restore(admin: &Client, words: &str) {
    let list = admin.api_get("/problems/sums/texts").json(200);
    let mut texts = list["items"].as_array().unwrap().iter();
    let id = &texts.find(|it| text(&it["text"]).contains(words)).expect(words)["id"];
    admin.api_post(&format!("/problems/sums/texts/{id}/restore"), json!({})).expect(200);
}

#[test]
fn texts_outlast_a_failed_upload() {
    let server = server();
    let admin = server.admin();
    let broken = with_statement("# Sums\n\nAdd.").file("checker", "c.rs", "fn main( {");
    assert_eq!(create(admin, "sums", broken).json(201)["status"], "failed");
    edit(admin, json!({"editorial": "Written meanwhile."}));

    admin.add_problem("sums", SUMS);
    let texts = ["title", "statement", "editorial"].map(|name| setting(admin, name));
    assert_eq!(texts, ["Sums", "Add.", "Written meanwhile."]);
}

#[test]
fn a_package_keeps_its_texts_when_it_is_mended_or_rescored_before_publishing() {
    let server = server();
    let admin = server.admin();
    admin.add_problem("sums", SUMS);
    let broken = with_statement("Mended.").file("checker", "c.rs", "fn main( {");
    assert_eq!(upload_set(admin, "sums", broken).json(201)["status"], "failed");
    publish_new(admin, "sums", settings(json!({"remove": ["checker"]})).text("base", "2"));
    assert_eq!(setting(admin, "statement"), "Mended.");

    upload_set(admin, "sums", with_statement("Rescored.")).expect(201);
    let weights = settings(json!({"tests": [{"name": "1", "weight": 2}]}));
    upload_set(admin, "sums", weights.text("base", "4")).expect(201);
    assert_eq!(setting(admin, "statement"), "Mended.");
    publish(admin, "sums", 5).expect(200);
    assert_eq!(setting(admin, "statement"), "Rescored.");
}

#[test]
fn an_edited_statement_gives_way_only_after_a_warning_and_can_be_restored() {
    let server = server();
    let admin = server.admin();
    create(admin, "sums", with_statement("First.")).expect(201);
    edit(admin, json!({"statement": "By hand."}));

    let unseen = publish_new(admin, "sums", with_statement("Second."));
    assert_mentions(&unseen["warnings"], &["keeps the statement that an admin gave it"]);
    assert_eq!(setting(admin, "statement"), "By hand.");

    upload_set(admin, "sums", with_statement("Third.")).expect(201);
    let preview = admin.api_get("/problems/sums/test-sets/3/impact?wait=60").json(200);
    assert_mentions(&preview["warnings"], &["replaces the problem's statement"]);
    publish(admin, "sums", 3).expect(200);
    assert_eq!(setting(admin, "statement"), "Third.");

    for earlier in ["First.", "By hand.", "Second.", "Third."] {
        restore(admin, earlier);
        assert_eq!(setting(admin, "statement"), earlier);
    }
}

#[test]
fn an_old_export_does_not_raise_the_feedback_again() {
    let server = server();
    let admin = server.admin();
    admin.add_problem("sums", SUMS);
    let export = admin.api_get("/problems/sums/export").expect(200).body;
    edit(admin, json!({"feedback": "verdict"}));
    let upload = || Form::files(&[("sums.zip", &export)]);

    publish_new(admin, "sums", upload());
    upload_set(admin, "sums", upload()).expect(201);
    publish(admin, "sums", 3).expect(200);
    assert_eq!(setting(admin, "feedback"), "verdict");
}

#[test]
fn every_source_file_is_kept() {
    let server = server();
    server.admin().add_problem("sums", SUMS);
    let user = server.user("pupil");
    let files = [("main.py", "import lib"), ("lib.py", "one"), ("lib.py", "two")];
    let form = files.iter().fold(Form::files(RIGHT), |form, it| form.file("source", it.0, it.1));
    let sent = user.api_upload("/problems/sums/submissions", form).json(201);
    let path = path_of(&sent);

    let names: Vec<String> = sent["sources"].as_array().unwrap().iter().map(text).collect();
    let read = |name: &String| {
        let name = name.replace(' ', "%20");
        user.api_get(&format!("{path}/sources/{name}")).expect(200).text()
    };
    assert_eq!(names.iter().map(read).collect::<Vec<_>>(), files.map(|(_, text)| text));
    assert_eq!(sent["source"], names[2]);
    assert_eq!(user.api_get(&format!("{path}/source")).expect(200).text(), "two");
    server.user("rival").api_get(&format!("{path}/sources/main.py")).refusal(404);
}

#[test]
fn images_of_the_editorial_open_with_it_whatever_their_names() {
    let server = server();
    let (admin, user) = (server.admin(), server.user("pupil"));
    admin.add_problem("sums", SUMS);
    let names = ["Screenshot (3).png", "lösung.png", "a&b.png", "figure.png"];
    admin
        .api_upload("/problems/sums/attachments", Form::files(&names.map(|it| (it, it))))
        .expect(200);
    let editorial =
        "![](<Screenshot (3).png>) ![](l%C3%B6sung.png) <img src=\"a&amp;b.png\"> ![](figure.png)";
    edit(admin, json!({"statement": "![](figure.png)", "editorial": editorial}));
    let statuses = || {
        ["Screenshot%20(3).png", "l%C3%B6sung.png", "a%26b.png", "figure.png"]
            .map(|name| user.get(&format!("/problems/sums/files/{name}")).status)
    };

    assert_eq!(statuses(), [404, 404, 404, 200]);
    let page = user.get("/problems/sums").expect(200).text();
    assert!(page.contains("figure.png") && !page.contains("Screenshot") && !page.contains("sung"));
    user.submit("/problems/sums", RIGHT);
    assert_eq!(statuses(), [200; 4]);
}
