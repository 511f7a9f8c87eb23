//! Uploads of several problems, and figures.

use super::*;
use crate::support::{outjudge, run};

const CONTEST: Files = &[
    ("round/Apples/statement.md", "# Red Apples\n\nCount."),
    ("round/Apples/1.in", "1\n"),
    ("round/Apples/1.out", "2\n"),
    ("round/broken/statement.md", "Its answer has no input."),
    ("round/broken/1.out", "3\n"),
    ("round/pears/statement.md", "# Pears\n\nWeigh."),
    ("round/pears/1.in", "4\n"),
    ("round/pears/1.out", "5\n"),
    ("round/booklet.pdf", ""),
];

#[test]
fn a_route_for_one_problem_refuses_several_and_names_them() {
    let server = server();
    let admin = server.admin();
    admin.add_problem("sums", SUMS);
    for reply in
        [create(admin, "all", archive(CONTEST)), upload_set(admin, "sums", archive(CONTEST))]
    {
        assert_mentions(&reply.json(422)["detail"], &["several problems", "Apples/", "pears/"]);
    }
}

#[test]
fn the_command_sends_each_problem_of_a_folder_or_zip() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    for (name, text) in CONTEST {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    std::fs::write(folder.path().join("My Round.zip"), zip(CONTEST)).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../My Round.zip", folder.path().join("round/pears/all.pdf"))
        .unwrap();
    let upload = |words: &[&str]| {
        let mut command = outjudge();
        command.current_dir(folder.path()).arg("upload").args(words);
        let token = server.admin().token.as_ref().unwrap();
        let done =
            run(command.env("OUTJUDGE_SERVER", &server.url).env("OUTJUDGE_TOKEN", token), "");
        assert_eq!(done.status.code(), Some(2));
        Value::from(String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
    };
    let said = upload(&["round", "--publish"]);
    let live = "test set 1 (1 tests) is live";
    assert_mentions(&said, &[&format!("apples: {live}"), &format!("pears: {live}")]);
    assert_mentions(&said, &["`broken/` was not imported", "without an input", "booklet.pdf"]);
    #[cfg(unix)]
    assert_mentions(&said, &["not followed: `pears/all.pdf`"]);
    assert_eq!(server.admin().api_get("/problems/apples").json(200)["title"], "Red Apples");
    assert_mentions(&upload(&["My Round.zip"]), &["already a problem named pears", "--update"]);
    assert_mentions(&upload(&["My Round.zip", "--prefix", "b-"]), &["b-pears: test set 1"]);
    assert_mentions(&upload(&["My Round.zip", "--update"]), &["pears: test set 2"]);
    assert_mentions(&upload(&["round/pears", "--prefix", "b-"]), &["use --slug"]);
    assert_mentions(&upload(&["round", "--slug", "one"]), &["for one problem", "pears/"]);
}

/// Publishes a problem whose figure is a page of this many points.
fn figure_of(server: &Server, slug: &str, width: u32) -> String {
    let pdf = format!(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
         2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
         3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} 72]>>endobj\ntrailer<</Root 1 0 R>>\n"
    );
    let figure = [("problem.tex", r"See \includegraphics{fig}"), ("fig.pdf", &pdf)];
    server.admin().add_problem(slug, &[SUMS, &figure].concat());
    text(&server.admin().api_get(&format!("/problems/{slug}/statement")).json(200)["html"])
}

fn follow(server: &Server, html: &str, start: &str) -> Vec<u8> {
    let address = html.split_once(start).expect(html).1.split('"').next().unwrap();
    server.admin().get(address).expect(200).body
}

#[test]
fn a_pdf_figure_is_a_link_without_pdftocairo() {
    let server = Server::without_path(&[]);
    let html = figure_of(&server, "plain", 72);
    assert!(follow(&server, &html, "<a href=\"").starts_with(b"%PDF") && !html.contains("<img"));
}

#[test]
#[ignore = "needs pdftocairo"]
fn a_pdf_figure_is_a_picture_of_bounded_size() {
    let server = server();
    for (slug, points, pixels) in [("small", 72, 120u32), ("wide", 14_000, 2000)] {
        let png = follow(&server, &figure_of(&server, slug, points), "src=\"");
        assert_eq!((&png[1..4], &png[16..20]), (&b"PNG"[..], &pixels.to_be_bytes()[..]));
    }
}
