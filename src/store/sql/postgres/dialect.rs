//! Every way in which a statement is spelt differently for PostgreSQL.

const RESPELT: [(&str, &str); 5] = [
    // To SQLite these only say in which order to join, and how to hold the JSON.
    ("CROSS JOIN", "JOIN"),
    ("jsonb_each(", "json_each("),
    // PostgreSQL has keywords of these names, so the schema cannot supply them.
    ("json_array(", "jsonb_build_array("),
    ("json_object(", "jsonb_build_object("),
    ("json(", "as_json("),
];

/// It takes one statement at a time.
pub(super) fn statements(sql: &str) -> Vec<String> {
    let respell = |sql: String, (from, to): &(&str, &str)| match sql.contains(from) {
        true => sql.replace(from, to),
        false => sql,
    };
    let sql = RESPELT.iter().fold(without_hints(sql), respell);
    sql.split(";\n").map(Into::into).collect()
}

/// `+column` keeps SQLite off that column's index.
fn without_hints(sql: &str) -> String {
    let mut pieces = sql.split('+');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        plain.extend((!piece.starts_with(|c: char| c.is_ascii_lowercase())).then_some('+'));
        plain.push_str(piece);
    }
    plain
}

#[cfg(test)]
mod tests {
    #[test]
    fn hints_go_and_sums_stay() {
        let sql = "SELECT json_array(a + 1, json(b)) FROM t CROSS JOIN u ON +t.a = $1;\n SELECT 2";
        let expected =
            ["SELECT jsonb_build_array(a + 1, as_json(b)) FROM t JOIN u ON t.a = $1", " SELECT 2"];
        assert_eq!(super::statements(sql), expected);
    }
}
