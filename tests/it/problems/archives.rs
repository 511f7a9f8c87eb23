//! Archives that cannot be taken, whether of tests or of outputs.

use super::*;

/// Of entries with these names, each a link where it has a target, and otherwise a file.
fn raw_tar(entries: &[(&str, Option<&str>)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, target) in entries {
        let mut header = tar::Header::new_ustar();
        // The crate's own setter refuses a path that leaves the archive.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        if let Some(target) = target {
            header.set_entry_type(tar::EntryType::Symlink);
            header.set_link_name(target).unwrap();
        }
        header.set_size(0);
        header.set_cksum();
        tar.append(&header, &[][..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn encrypted() -> Vec<u8> {
    let mut bytes = zip(&SUMS[1..2]);
    let central = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[6] |= 1;
    bytes[central + 8] |= 1;
    bytes
}

#[test]
fn a_bad_archive_is_refused_with_its_cause_and_leaves_nothing_behind() {
    let server = Server::with_flags(&["--max-submission", "32MiB", "--max-test-set", "32MiB"]);
    let admin = server.admin();
    admin.add_problem("sums", SUMS);
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() / 2].to_vec();
    let large = "1".repeat(1 << 20);
    let names: Vec<String> = (0..=50_000).map(|number| format!("{number}.out")).collect();
    let crowd: Vec<_> = names.iter().map(|name| (&**name, None)).collect();
    let cases = [
        (cut(zip(SUMS)), 422, "truncated"),
        (cut(tar_gz(SUMS)), 422, "truncated"),
        (encrypted(), 422, "encrypted"),
        (b"Rar!\x1a\x07\x01\0".into(), 422, "RAR"),
        (b"7z\xbc\xaf\x27\x1c\0\x04".into(), 422, "7z"),
        (zip(&[("1.out", &*large), ("../2.out", "2")]), 422, "leaves the archive"),
        (raw_tar(&[("1.out", Some("../outjudge.db"))]), 422, "leaves the archive"),
        (raw_tar(&[("1.out", Some("2.out")), ("2.out", Some("1.out"))]), 422, "loop"),
        (raw_tar(&[("1.out", None), ("1.out", None)]), 422, "twice"),
        (zip(&[("1.out", vec![b'0'; 33 << 20])]), 413, "32 MiB"),
        (gzip(&raw_tar(&crowd)), 413, "50000 entries"),
    ];
    let lists = ["/problems", "/problems/sums/test-sets", "/submissions", "/audit"];
    let state = || lists.map(|path| admin.api_get(path).json(200));
    let before = state();
    for (bytes, status, cause) in cases {
        let form = Form::files(&[("upload.zip", bytes)]);
        for reply in [
            create(admin, "new", form.clone()),
            upload_set(admin, "sums", form.clone()),
            admin.api_upload("/problems/sums/submissions", form),
        ] {
            assert_mentions(&reply.json(status)["detail"], &[cause]);
        }
    }
    assert_eq!(state(), before);
    // Personal inputs are made in the same folders, in the background.
    let is_empty = || crate::support::faults::local_files(&server.data(), "scratch").is_empty();
    eventually("an empty scratch folder", || is_empty().then_some(()));
    assert!(!crate::support::faults::is_stored(&server.data(), &large));
    admin.api_get("/problems/new/test-sets").expect(404);
}
