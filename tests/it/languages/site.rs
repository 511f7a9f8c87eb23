//! What an operator puts into files and flags.

use super::*;

#[test]
fn a_language_file_is_read_however_it_was_saved() {
    let file = "language-name = Français\r\nsign-in = Se\r\n    connecter\r\nsign-uot = Sortir\r\n";
    let utf16 = Vec::from_iter(format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes));
    let marked = format!("\u{feff}{file}");
    let files = [
        ("fr.ftl", &utf16[..]),
        ("PT_br.FTL", marked.as_bytes()),
        ("it.ftl.txt", b""),
        (".DS_Store", b"\0"),
    ];
    let server = Server::in_folder(folder_with(&files), &["--language", "fr"]);
    for (wish, language) in [("ja", "fr"), ("pt", "pt-BR")] {
        let page = asking_for(&server.anonymous(), wish).page("/");
        assert_eq!(language_of(&page), language);
        assert!(page.contains("Se\nconnecter") && page.contains(">Register<"), "{page}");
    }
    for said in [server.log(), command(&server.data(), &["doctor"]).1] {
        for words in ["`sign-uot` is not a message", "fr.ftl lacks", "it.ftl.txt is not read"] {
            assert!(said.contains(words), "{said}");
        }
    }
    assert_eq!(server.anonymous().page("/assets/en.ftl"), messages("en"));
}

#[test]
fn a_file_or_a_language_that_cannot_be_used_stops_the_start_and_is_named() {
    for (file, flags, words) in [
        (&b"a = b\nsign-in"[..], &[][..], "fr.ftl: line 2"),
        (b"sign-in = Acc\xe8s", &[], "fr.ftl is not text in UTF-8"),
        (b"", &["--language", "ja"], "there are some for de, en, es, fr, it, zh"),
        (b"", &["--front-page", "none.md"], "cannot read none.md"),
        (b"", &["--site-name", " "], "The name is empty."),
    ] {
        let folder = folder_with(&[("fr.ftl", file)]);
        let words_of_command = [&["serve", "--listen", "127.0.0.1:0"], flags].concat();
        assert_says(command(&folder.path().join("data"), &words_of_command), 2, words);
    }
}

#[test]
fn the_front_page_has_the_operators_name_and_text() {
    let folder = TempDir::new().unwrap();
    let front = folder.path().join("front.md");
    std::fs::write(&front, "\u{feff}# Welcome\r\n<script>alert(1)</script>").unwrap();
    std::fs::write(folder.path().join("front.it.md"), "# Benvenuti").unwrap();
    let flags = [
        "--site-name",
        "R&D Cup",
        "--front-page",
        front.to_str().unwrap(),
        "--registration",
        "closed",
    ];
    let server = Server::with_flags(&flags);
    let page = server.anonymous().page("/login");
    assert!(
        page.contains("Welcome</h")
            && page.contains("· R&#38;D Cup</title>")
            && !page.contains("alert(1)</script"),
        "{page}"
    );
    assert!(asking_for(server.admin(), "it").page("/").contains("Benvenuti"));
    assert!(asking_for(server.admin(), "de").page("/").contains("Welcome"));
}
