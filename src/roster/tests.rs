use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Person, read_roster};
use crate::domain::check_user_name;

const CLEAN: &str = "name,display_name,group\nzoe,\"Zoë, Jr\",7A\nu2,=1+1,\nu3,<b>x</b>,7B\n";

/// Each person as `name/display name/groups`, or the faults.
fn read(bytes: impl AsRef<[u8]>) -> String {
    let show =
        |each: &Person| format!("{}/{}/{}", each.name, each.display_name, each.groups.join("+"));
    match read_roster(bytes.as_ref(), None) {
        Ok(roster) => Vec::from_iter(roster.people.iter().map(show)).join(" "),
        Err(faults) => faults.join("\n"),
    }
}

#[test]
fn every_way_of_saving_gives_the_same_people() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; _] = [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace('\n', "\r").replace('ë', "e\u{308}").into(),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        b"Class;7;\n;;\nLogin;Full Name;CLASS\nzoe;Zo\xeb, Jr;7A\n\nu2;=1+1;\nu3;<b>x</b>;7B\n;;"
            .into(),
        "\tGroup\t\tUser name\tName\n\t7A\t\tzoe\tZoë, Jr\n\t\t\tu2\t=1+1\n\t7B\t\tu3\t<b>x</b>"
            .into(),
        format!("sep=,\n{CLEAN}Total,3\n").into(),
        "zoe , \"Zoë, Jr\" , 7A\nu2 , =1+1\n u3\u{a0},<b>x</b>,7B,,".into(),
        "Our class\nzoe;Zoë, Jr;7A\nu2;=1+1;\nu3;<b>x</b>;7B".into(),
    ];
    for file in files {
        let text = String::from_utf8_lossy(&file);
        assert_eq!(read(&file), "zoe/Zoë, Jr/7A u2/=1+1/ u3/<b>x</b>/7B", "{text}");
    }
}

#[test]
fn columns_are_known_by_their_headings_and_content() {
    for (file, people) in [
        ("u1\nu2", "u1/u1/ u2/u2/"),
        ("u1,One,student\nu2,Two,student", "u1/One/student u2/Two/student"),
        (
            "name\nZoë O'Test\nZoe OTest\n李雷",
            "zoe.otest/Zoë O'Test/ zoe.otest2/Zoe OTest/ 李雷/李雷/",
        ),
        ("First name,Last name\nAa,Bb-Cc", "aa.bb-cc/Aa Bb-Cc/"),
        ("Name;Vorname;Klasse\nGroß;Aa;7", "aa.gross/Aa Groß/7"),
        ("Name,E-mail\nAa Bb,ab1@x.example\nCc Dd,", "ab1/Aa Bb/ cc.dd/Cc Dd/"),
        ("username,group1,group2\nu1,a; b,a", "u1/u1/a+b"),
        ("Aa Bb,7A\nCc Dd,7B", "aa.bb/Aa Bb/7A cc.dd/Cc Dd/7B"),
        ("Aa,8A", "Aa/Aa/8A"),
        ("Aa, Bb Cc\nvan der Dd, Ee", "bb.cc.aa/Bb Cc Aa/ ee.van.der.dd/Ee van der Dd/"),
        ("Aa, Aa Bb\nCc, Cc Dd", "Aa/Aa Bb/ Cc/Cc Dd/"),
        ("full name,group\n???,7", "user/???/7"),
        ("```csv\nname\n----\nAa Bb\n```", "aa.bb/Aa Bb/"),
    ] {
        assert_eq!(read(file), people);
    }
}

#[test]
fn old_code_pages_are_told_apart_and_can_be_named() {
    for (code_page, names) in [
        ("windows-1254", "Ayşe Yılmaz\nŞükrü Doğan\nÇağla Öztürk"),
        ("windows-1250", "Łukasz Żółć\nJiří Dvořák\nMałgorzata Wąs"),
        ("windows-1251", "Иван Петров\nМария Иванова"),
        ("windows-1253", "Γιώργος Παππάς\nΜαρία Νικολάου"),
        ("GBK", "王小明\n李华\n张伟"),
        ("Shift_JIS", "山田太郎\n佐藤はなこ"),
        ("windows-1252", "Zoë Müller\nJürgen Groß"),
        ("windows-1252", "René Lefèvre\nFrançois Noël"),
        ("windows-1252", "José Muñoz\nMaría Peña"),
        ("windows-1252", "Søren Kjær\nÅsa Lindström"),
        ("windows-1252", "João Conceição\nInês Sá"),
        ("windows-1252", "Niccolò Bè"),
        ("windows-1252", "Þóra Guðmundsdóttir\nSigurður Þórsson"),
    ] {
        let text = format!("full name\n{names}\n");
        let bytes = encoding_rs::Encoding::for_label(code_page.as_bytes()).unwrap().encode(&text).0;
        for named in [None, Some(code_page)] {
            let people = read_roster(&bytes, named).unwrap().people;
            assert_eq!(Vec::from_iter(people.iter().map(|it| &*it.display_name)).join("\n"), names);
        }
    }
    let mac = read_roster(b"full name\nRen\x8e Aa", Some("macintosh")).unwrap();
    assert_eq!(mac.people[0].display_name, "René Aa");
}

#[test]
fn the_reading_is_reported() {
    let roster =
        read_roster(b"List\n\nName;Age;Password\n\n\"Aa\nB\xe9\";9;secret\nCc Dd", None).unwrap();
    assert_eq!(
        roster.notes,
        [
            "The encoding is windows-1252.",
            "Cells are separated by `;`.",
            "Rows passed over as titles, rules, totals or repeated headers: 1.",
            "Row 3 is the header. Columns used: `Name` as the full name, `Password` as the password.",
            "Columns ignored: `Age`.",
            "No column holds user names, so they were made up.",
        ]
    );
    let facts =
        roster.people.iter().map(|each| (each.row, each.password.as_deref(), each.name_is_derived));
    assert_eq!(Vec::from_iter(facts), [(5, Some("secret"), true), (6, None, true)]);
}

#[test]
fn every_fault_is_listed_by_row() {
    let faults = read("name,display_name\nu1,a\n\nU1,b\nu 3,c\n,d\nu5,\u{7}\nu6,e,f");
    let expected = [
        "Row 4: The user name `U1` is in row 2 too.",
        "Row 5: The user name `u 3` has a space",
        "Row 6: The user name is empty.",
        "Row 7: The display name has a control character",
        "Row 8: There are more cells than headings",
    ];
    assert_eq!(faults.lines().count(), expected.len(), "{faults}");
    assert!(
        faults.lines().zip(expected).all(|(fault, start)| fault.starts_with(start)),
        "{faults}"
    );
}

#[test]
fn a_file_that_would_need_a_guess_is_refused() {
    let files: [(&[u8], &str); _] = [
        (b"", "lists nobody"),
        (b"name,group\n,\n", "lists nobody"),
        (b"PK\x03\x04...", "such as .xlsx"),
        (b"name\nRen\x82 Aa\nZo\x89 Bb", "known encoding"),
        (b"name\nZo\xc3\xab Aa\nZo\xeb Bb", "known encoding"),
        (b"name,group\nu1,\"a\nu2,b", "Row 2: A cell's opening quotation mark"),
        (b"login,username\na,b", "Both `login` and `username`"),
        (b"Aa,Bb\nCc,Dd", "put a header"),
        (b"Aa,Bb Cc\nDd,Ee", "put a header"),
        (b"a,b,c,d", "put a header"),
    ];
    for (file, cause) in files {
        assert!(read(file).contains(cause), "{cause}: {}", read(file));
    }
}

#[test]
fn the_limit_is_twenty_thousand_people() {
    let namesakes = |count| format!("full name\n{}", "Aa Bb\n".repeat(count));
    let people = read_roster(namesakes(20_000).as_bytes(), None).unwrap().people;
    assert_eq!(people.last().unwrap().name, "aa.bb20000");
    assert!(read(namesakes(20_001)).contains("limit of 20000 rows"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_valid_names_or_faults(
        file in "(name|group|email|first name|sep=|total|Aa|İ|ß|\u{301}|1|@|[,;\t\" \r\n\n]){0,30}",
    ) {
        match read_roster(file.as_bytes(), None) {
            Ok(roster) => prop_assert!(roster.people.iter().all(|each| check_user_name(&each.name).is_ok())),
            Err(faults) => prop_assert!(!faults.is_empty()),
        }
    }
}
