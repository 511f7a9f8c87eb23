//! Rosters and grades in the shapes of Canvas and Moodle.

use super::*;

const CANVAS: &str = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Team (4711),Current Score\r\n\
    \x20   Points Possible,,,,,10,(read only)\r\n\
    \"Núñez, Inés\",101,0042,inunez,cs2,7,70\r\n\
    \"=Li, Wei\",102,S-7,wli@school.example,cs2,,\r\n\
    \"Student, Test\",103,,5f2a9c,cs2,,\r\n";
const MOODLE: &str = "First name,Last name,ID number,Email address,Groups\n\
    Inés,Núñez,0042,ines@school.example,\"cs2, lab\"\nWei,Li,,wei@school.example,cs2\n";

/// The class's grade file, once the first on the roster has full marks and nobody else any.
fn round_trip(roster: &str, format: &str) -> (Vec<Value>, Vec<String>) {
    let course = Course::without_homework();
    let users = import(&course.prof, "", roster).json(200)["items"].as_array().unwrap().clone();
    let again = import(&course.prof, "", roster).json(200);
    assert_eq!(pick_each(again["items"].as_array().unwrap(), "existed"), json!([[true], [true]]));
    let rules = json!({"title": "Week 1", "groups": ["cs2"], "weights": {"double": 0.1}});
    set_work(&course.prof, "week", rules).expect(201);
    course.token_for(users[0]["name"].as_str().unwrap()).submit(VENUE, RIGHT);
    (users, grades(&course.prof, "cs2", format).iter().map(|row| row.join("|")).collect())
}

#[test]
fn a_canvas_export_comes_back_with_every_identifier() {
    let (users, file) = round_trip(CANVAS, "canvas");
    assert_eq!(
        pick(&users[0], "name display_name external_id groups team"),
        json!(["inunez", "Inés Núñez", "0042", ["cs2"], null])
    );
    assert_eq!(
        file,
        [
            "Student|ID|SIS User ID|SIS Login ID|Section|Week 1",
            "Points Possible|||||10",
            "Núñez, Inés|101|0042|inunez|cs2|10",
            "'=Li, Wei|102|S-7|wli@school.example|cs2|0",
        ]
    );
}

#[test]
fn a_moodle_export_comes_back_with_every_identifier() {
    let (users, file) = round_trip(MOODLE, "moodle");
    assert_eq!(
        pick(&users[0], "display_name email external_id groups"),
        json!(["Inés Núñez", "ines@school.example", "0042", ["cs2", "lab"]])
    );
    assert_eq!(
        file,
        [
            "First name|Last name|ID number|Email address|Groups|Week 1",
            "Inés|Núñez|0042|ines@school.example|cs2, lab|10",
            "Wei|Li||wei@school.example|cs2|0",
        ]
    );
}

#[test]
fn a_student_is_known_by_their_number_when_their_name_changes() {
    let course = Course::without_homework();
    let send = |head: &str, rows: &str| {
        import(&course.prof, "?group=cs2", format!("{}\n{rows}", head.lines().next().unwrap()))
    };
    let joined =
        |reply: Reply| pick_each(reply.json(200)["items"].as_array().unwrap(), "name existed");
    let first = send(
        CANVAS,
        "Points\u{a0}Possible,,,,\n\"Old, Ann\",501,S501,aold,A\n\"Guest, Bo\",502,,,A",
    );
    assert_eq!(joined(first), json!([["aold", false], ["bo.guest", false]]));
    let later = send(CANVAS, "\"New, Ann\",501,S501,anew,B\n\"Guest, Bo\",502,S502,bguest,A");
    assert_eq!(joined(later), json!([["aold", true], ["bo.guest", true]]));
    assert_eq!(grades(&course.prof, "cs2", "canvas")[2], ["New, Ann", "501", "S501", "anew", "B"]);
    assert_refused(send(CANVAS, "\"Other, Cy\",777,S777,aold,A"), 422, "another ID number");
    send(MOODLE, "Kim,Park,M1,kim@school.example,").expect(200);
    assert_eq!(joined(send(MOODLE, "Kim,Park-Lee,M1,kim@school.example,")), json!([["kim", true]]));

    let rival = course.teacher("rival");
    let theirs =
        import(&rival, "?group=maths", "Student,ID,SIS User ID,SIS Login ID,Section\nDi,9,S9,di,A");
    assert_eq!(theirs.json(200)["items"][0]["groups"], json!(["maths"]));
}
