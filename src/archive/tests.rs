use std::io::{Cursor, Write};

use ::tar::EntryType;
use ::zip::write::SimpleFileOptions;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const BOUNDS: Bounds = Bounds { bytes: 1 << 20, entries: 100, flag: "--max-test-set" };

/// A body that starts with `->` makes a symbolic link.
fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, body) in files {
        if let Some(target) = body.strip_prefix("->") {
            zip.add_symlink(name, target, SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(body.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// As [`zip_of`], and `=>` makes a hard link. Names go in unchecked.
fn tar_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar = ::tar::Builder::new(Vec::new());
    for (name, body) in files {
        let (kind, target, body) = match body.split_at_checked(2) {
            Some(("->", target)) => (EntryType::Symlink, target, ""),
            Some(("=>", target)) => (EntryType::Link, target, ""),
            _ if *name == "././@LongLink" => (EntryType::GNULongName, "", *body),
            _ => (EntryType::Regular, "", *body),
        };
        let mut header = ::tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.as_old_mut().linkname[..target.len()].copy_from_slice(target.as_bytes());
        header.set_entry_type(kind);
        header.set_size(body.len() as u64);
        header.set_cksum();
        tar.append(&header, body.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn every_kind(files: &[(&str, &str)]) -> [Vec<u8>; 3] {
    [zip_of(files), tar_of(files), gzip(&tar_of(files))]
}

fn replaced(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = memchr::memmem::find(&bytes, from) {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

fn listing(entries: &[Entry]) -> String {
    let text =
        |entry: &Entry| String::from_utf8_lossy(&entry.content.head(20).unwrap()).into_owned();
    let lines: Vec<_> = entries
        .iter()
        .map(|it| it.link_fault().unwrap_or(format!("{}={}", it.path, text(it))))
        .collect();
    lines.join(" ")
}

/// The files or the refusal. Either way nothing may stay behind, and we may not take the blame.
fn outcome(bytes: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (content, scratch) = (Content::from_bytes(bytes), Scratch::new(folder.path()));
    is_archive("up.gz", &content).unwrap();
    let text = match unpack("up.gz", &content, &scratch, &mut Budget::new(BOUNDS)) {
        Ok(entries) => listing(&entries),
        Err(ArchiveError::Io(error)) => panic!("blamed on our side: {error}"),
        Err(error) => error.to_string(),
    };
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    text
}

#[track_caller]
fn assert_refused(bytes: &[u8], reason: &str) {
    let outcome = outcome(bytes);
    assert!(outcome.contains(reason), "`{reason}` is not in: {outcome}");
}

#[test]
fn every_kind_gives_the_same_files_without_clutter() {
    let files = [
        ("./out/1.out", "a"),
        ("out\\2.out", "b"),
        ("__MACOSX/out/._1.out", "x"),
        ("out/.DS_Store", "x"),
        ("thumbs.db", "x"),
        (".timelimit", "2"),
    ];
    for archive in every_kind(&files) {
        assert_eq!(outcome(&archive), ".timelimit=2 out/1.out=a out/2.out=b");
    }
}

#[test]
fn gzip_files_may_be_lone_joined_or_padded() {
    assert_eq!(outcome(&gzip(b"42")), "up=42");
    assert_eq!(outcome(&[gzip(b"4"), gzip(b"2")].concat()), "up=42");
    assert_eq!(outcome(&[gzip(&tar_of(&[("a", "1")])), vec![0; 999]].concat()), "a=1");
}

#[test]
fn legacy_and_unprintable_names_are_read() {
    assert_eq!(outcome(&replaced(zip_of(&[("cafX.in", "1")]), b"cafX", b"caf\x82")), "café.in=1");
    assert_eq!(outcome(&tar_of(&[("a\x1b.in", "1")])), "a\u{fffd}.in=1");
}

/// The names that come out of a zip which holds these bytes as its names.
fn names_from(names: &[Vec<u8>]) -> Vec<String> {
    let marks =
        names.iter().zip('a'..).map(|(name, mark)| format!("{mark}{}", "~".repeat(name.len() - 1)));
    let marks: Vec<_> = marks.collect();
    let zip = zip_of(&Vec::from_iter(marks.iter().map(|mark| (&**mark, ""))));
    let zip =
        marks.iter().zip(names).fold(zip, |zip, (mark, name)| replaced(zip, mark.as_bytes(), name));
    outcome(&zip).split_terminator('=').map(|name| name.trim().to_owned()).collect()
}

#[test]
fn names_in_the_code_pages_of_windows_are_read() {
    use encoding_rs::{GBK, IBM866, SHIFT_JIS};
    let cases = [
        (
            IBM866,
            "большой.out|малый.out,тест1.out,Тест 1.in,ОТВЕТ.TXT,ТЕСТ1.IN,Задача А/01.in,ответы/1.out,тест№1.in,а.in|б.in,БольшойТест.in,пример.in,Вывод.txt",
        ),
        (
            GBK,
            "测试1.out,大.out|小.out,数据/1.in,样例.in,答案1.txt,test数据.in,输入.txt|输出.txt,第一题/1.in,大数据.out|小数据.out,简单.in|困难.in",
        ),
        (
            SHIFT_JIS,
            "テスト1.out,問題/1.in,入力.txt|出力.txt,大.out|小.out,ソース表.in,inputデータ.in,答え.txt,大きい.out|小さい.out,解答/01.out,例1.in,予定表",
        ),
    ];
    let mut misread = Vec::new();
    for (page, zips) in cases {
        for zip in zips.split(',') {
            let mut names: Vec<_> = zip.split('|').collect();
            names.sort();
            let read = names_from(&Vec::from_iter(names.iter().map(|it| page.encode(it).0.into())));
            misread.extend((read != names).then(|| format!("{zip} as {read:?}")));
        }
    }
    assert_eq!(misread, [""; 0]);
    let western: [(&[u8], _); 4] = [
        (b"l\x94sung.out", "lösung.out"),
        (b"Gr\x94\xe1e.in", "Größe.in"),
        (b"ch\x83teau.in", "château.in"),
        (b"peque\xa4o.in", "pequeño.in"),
    ];
    for (bytes, name) in western {
        assert_eq!(names_from(&[bytes.to_vec()]), [name]);
    }
}

#[test]
fn deflate64_is_read() {
    // A stream without long matches is the same in both methods.
    let mut zip = zip_of(&[("1.in", "1 2 1 2 1 2 3")]);
    let directory = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap();
    assert_eq!([zip[8], zip[directory + 10]], [8, 8]);
    (zip[8], zip[directory + 10]) = (9, 9);
    assert_eq!(outcome(&zip), "1.in=1 2 1 2 1 2 3");
}

#[test]
fn links_to_files_and_folders_are_resolved() {
    let files = [("g2/x", "->../g1/x"), ("g1/x", "1"), ("g3", "->g2"), ("y", "->g3/../g1/x")];
    for archive in every_kind(&files) {
        assert_eq!(outcome(&archive), "g1/x=1 g2/x=1 g3/x=1 y=1");
    }
    assert_eq!(outcome(&tar_of(&[("a/x", "1"), ("b/x", "=>a/x")])), "a/x=1 b/x=1");
}

#[test]
fn links_to_nothing_inside_are_marked_and_not_followed() {
    for (target, what) in [
        ("->../../x", "that leaves the archive"),
        ("->/canary", "that leaves the archive"),
        ("->../y", "to `y`, which is not there"),
    ] {
        for archive in every_kind(&[("a/x", target), ("b", "1")]) {
            assert_eq!(outcome(&archive), format!("`a/x`, a link {what} b=1"));
        }
    }
}

#[test]
fn bad_members_are_refused_in_every_kind() {
    let (half, big) = ("0".repeat(600 << 10), "0".repeat(2 << 20));
    let names: Vec<_> = (0..101).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    let cases: &[(&[(&str, &str)], &str)] = &[
        (&[("../x", "1")], "`../x`, a path that leaves"),
        (&[("a\\..\\..\\x", "1")], "a path that leaves"),
        (&[("/x", "1")], "a path that leaves"),
        (&[("C:\\x", "1")], "a path that leaves"),
        (&[("x", "->y"), ("y", "->x")], "forms a loop"),
        (&[("a/x", "->..")], "forms a loop"),
        (&[("a/x", "->../b"), ("b/x", "->../a")], "forms a loop"),
        (&[("a/x", "1"), ("a\\x", "2")], "`a/x` twice"),
        (&[("a/x", "1"), ("b", "->a"), ("b/x", "2")], "`b/x` twice"),
        (&[("x", &big)], "more than 1 MiB, the limit set by --max-test-set"),
        (&[("x", &half), ("y", "->x")], "more than 1 MiB"),
        (&many, "limit of 100 entries"),
    ];
    for (files, reason) in cases {
        every_kind(files).iter().for_each(|archive| assert_refused(archive, reason));
    }
}

#[test]
fn identical_names_in_a_zip_are_refused() {
    let zip = zip_of(&[("one.in", "1"), ("two.in", "2")]);
    assert_refused(&replaced(zip, b"two.in", b"one.in"), "`one.in` twice");
}

#[test]
fn links_that_multiply_folders_are_stopped() {
    let mut files = vec![("0/x".to_owned(), String::new())];
    for (level, copy) in (1..6).flat_map(|level| (0..9).map(move |copy| (level, copy))) {
        files.push((format!("{level}/{copy}"), format!("->../{}", level - 1)));
    }
    let files: Vec<_> = files.iter().map(|(name, body)| (name.as_str(), body.as_str())).collect();
    assert_refused(&tar_of(&files), "limit of 100 entries");
}

#[test]
fn bombs_cannot_hide_in_names_clutter_or_false_sizes() {
    let big = "a".repeat(2 << 20);
    assert_refused(&gzip(&tar_of(&[("././@LongLink", &big), ("x", "")])), "far too long");
    assert_refused(&tar_of(&[("././@LongLink", &big[..2000]), ("x", "")]), "longer than 1024");
    assert_refused(&gzip(&tar_of(&[(".DS_Store", &big)])), "more than 1 MiB");
    assert_refused(&gzip(big.as_bytes()), "more than 1 MiB");
    let lying = replaced(zip_of(&[("x", &big)]), &(2u32 << 20).to_le_bytes(), &[9, 0, 0, 0]);
    assert!(["damaged", "more than 1 MiB"].iter().any(|why| outcome(&lying).contains(why)));
}

#[test]
fn truncated_archives_say_so() {
    let body: String = (0..500).map(|number| format!("{number}\n")).collect();
    let [zip, tar, tar_gz] = every_kind(&[("1.in", &body), ("2.in", "2")]);
    for cut in [&zip[..zip.len() - 1], &zip[..40], &tar[..700], &tar[..2560], &tar[..2600]] {
        assert_refused(cut, "truncated");
    }
    assert_refused(&tar_gz[..tar_gz.len() / 2], "truncated");
    assert_refused(&tar_gz[..tar_gz.len() - 2], "truncated");
}

#[test]
fn damaged_encrypted_and_unread_archives_say_which() {
    let zip = zip_of(&[("1.in", "123")]);
    let directory = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap();
    for (offset, byte, reason) in [(8, 1, "encrypted"), (10, 14, "LZMA"), (16, 0, "damaged")] {
        let mut zip = zip.clone();
        zip[directory + offset] = byte;
        assert_refused(&zip, reason);
    }
    let unread: [(&[u8], _); 4] = [
        (b"Rar!\x1a\x07\x01", "RAR"),
        (b"7z\xbc\xaf\x27\x1c", "7z"),
        (b"BZh91AY&SY", "bzip2"),
        (b"\xfd7zXZ\0", "xz"),
    ];
    for (bytes, reason) in unread {
        assert!(is_archive("x", &Content::from_bytes(bytes)).unwrap());
        assert_refused(bytes, reason);
    }
}

#[test]
fn documents_and_text_are_not_archives() {
    let word = zip_of(&[("word/document.xml", ""), ("[Content_Types].xml", "")]);
    let text = format!("{}ustar{}", "a".repeat(257), "a".repeat(300)).into_bytes();
    for bytes in [word, zip_of(&[("mimetype", "")]), text, b"PK\n".to_vec(), vec![0; 600]] {
        assert!(!is_archive("1.zip", &Content::from_bytes(bytes)).unwrap());
    }
}

#[test]
fn a_missing_scratch_folder_is_our_failure() {
    let folder = tempfile::tempdir().unwrap();
    let zip = Content::from_bytes(zip_of(&[("x", &"0".repeat(600 << 10))]));
    let scratch = Scratch::new(folder.path().join("gone"));
    let result = unpack("x.zip", &zip, &scratch, &mut Budget::new(BOUNDS));
    assert!(matches!(result, Err(ArchiveError::Io(_))));
}

#[cfg(unix)]
#[test]
fn folders_follow_the_rules_of_archives() {
    let outer = tempfile::tempdir().unwrap();
    let root = outer.path().join("p");
    std::fs::create_dir_all(root.join("a")).unwrap();
    for file in ["p/a/x", "p/.DS_Store", "canary"] {
        std::fs::write(outer.path().join(file), "1").unwrap();
    }
    std::os::unix::fs::symlink("a", root.join("b")).unwrap();
    let read = || read_folder(&root, &mut Budget::new(BOUNDS));
    assert_eq!(listing(&read().unwrap()), "a/x=1 b/x=1");
    std::os::unix::fs::symlink("../canary", root.join("c")).unwrap();
    assert_eq!(listing(&read().unwrap()), "a/x=1 b/x=1 `c`, a link that leaves the folder");
    let mut zip = Vec::new();
    write_zip(read().unwrap().into_iter().map(Ok), &mut zip).unwrap();
    assert_eq!(outcome(&zip), "a/x=1 b/x=1 `c`, a link that leaves the archive");
}

#[test]
fn written_zips_read_back_unless_writing_failed() {
    let entry =
        |path: &str, body| Ok(Entry { path: path.into(), content: Content::from_bytes(body) });
    let mut bytes = Vec::new();
    write_zip([entry("é/1.in", "1"), entry("empty", "")], &mut bytes).unwrap();
    assert_eq!(outcome(&bytes), "empty= é/1.in=1");
    bytes.clear();
    write_zip([entry("1.in", "1"), Err(io::Error::other("lost"))], &mut bytes).unwrap_err();
    assert_refused(&bytes, "truncated");
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn damaged_archives_never_panic(
        kind in 0..3usize,
        edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let mut bytes = every_kind(&[("a/1.in", "1 2\n"), ("b", "->a"), ("c", "")])[kind].clone();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        outcome(&bytes);
    }

    #[test]
    fn no_names_or_links_give_a_path_that_leaves(
        files in prop::collection::vec(("[ab./\\\\]{1,6}", "(->|=>)?[ab./]{0,6}"), 1..6),
    ) {
        let files: Vec<_> = files.iter().map(|(name, body)| (&**name, &**body)).collect();
        let (tar, scratch) = (Content::from_bytes(tar_of(&files)), Scratch::new("unused"));
        for entry in unpack("t", &tar, &scratch, &mut Budget::new(BOUNDS)).unwrap_or_default() {
            prop_assert!(entry.path.split('/').all(|part| !matches!(part, "" | "." | "..")));
        }
    }
}

#[test]
#[ignore = "needs Python, and packs 4 GiB"]
fn python_reads_a_written_zip_that_needs_zip64() {
    let folder = tempfile::tempdir().unwrap();
    let (big, zip, size) = (folder.path().join("big"), folder.path().join("a.zip"), (4 << 30) + 1);
    std::fs::File::create(&big).unwrap().set_len(size).unwrap();
    let content = Content::known(&big, crate::domain::Hash::of(""), size);
    let small = Entry { path: "é".into(), content: Content::from_bytes("1") };
    let entries = [Entry { path: "big".into(), content }, small].map(Ok);
    write_zip(entries, std::fs::File::create(&zip).unwrap()).unwrap();
    let script = "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); \
        print(z.getinfo('big').file_size, z.read('\\xe9'))";
    let run =
        std::process::Command::new("python3").args(["-c", script]).arg(&zip).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stdout).trim(), format!("{size} b'1'"));
}
