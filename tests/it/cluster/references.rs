//! The triggers that stand for foreign keys on PostgreSQL.

use super::{NO_RATE, Site, nap};
use crate::support::services::psql;

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn no_submission_or_judging_can_refer_to_a_row_that_is_not_there() {
    let site = Site::start(&NO_RATE, 0);
    site.add_nap();
    let [(name, output)] = nap(0);
    site.user("ada").submit("/problems/nap", &[(name, &output)]);
    let attempt = |statements: &str| psql(&site.services.database(), statements);
    let copy = |table: &str, changes: &str| {
        attempt(&format!(
            "BEGIN; CREATE TEMP TABLE copy AS TABLE {table}; UPDATE copy SET {changes};
             INSERT INTO {table} TABLE copy; ROLLBACK"
        ))
    };

    for (table, fresh, columns) in [
        (
            "submissions",
            "seq = 99, id = 'x'",
            &["user_id", "problem_id", "test_set_id", "participant_id"][..],
        ),
        ("judgings", "id = 99", &["submission_id", "test_set_id"]),
    ] {
        copy(table, fresh).unwrap();
        for column in columns {
            let error = copy(table, &format!("{fresh}, {column} = '999'")).unwrap_err();
            assert!(error.contains("a row that is not there"), "{column}: {error}");
        }
    }

    let sets = "UPDATE problems SET live_set_id = NULL;
                DELETE FROM test_sets WHERE id IN (SELECT test_set_id FROM submissions)";
    for (statements, said) in [
        ("DELETE FROM submissions", "judgings still refer to a row of submissions"),
        ("DELETE FROM participants", "submissions still refer to a row of participants"),
        (sets, "judgings still refer to a row of test_sets"),
        (&format!("DELETE FROM judgings; {sets}"), "submissions still refer to a row of test_sets"),
    ] {
        let error = attempt(statements).unwrap_err();
        assert!(error.contains(said), "{statements}: {error}");
    }
}
