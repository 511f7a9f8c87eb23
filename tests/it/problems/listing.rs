//! Finding a problem among many.

use serde_json::json;

use super::*;
use crate::support::faults::running_contest;

fn edit(admin: &Client, slug: &str, changes: Value) -> Reply {
    admin.api_post(&format!("/problems/{slug}/settings"), changes)
}

fn found(user: &Client, query: &str) -> Vec<String> {
    column(&user.api_get(&format!("/problems?{query}")).json(200)["items"], "slug")
}

#[test]
fn problems_are_found_by_words_and_tags_and_what_is_solved_can_be_left_out() {
    let server = server();
    let (admin, ada) = (server.admin(), server.user("ada"));
    for (slug, changes) in [
        ("trees", json!({"title": "Über Bäume", "tags": ["Graphs", " week  3,dp", "graphs"]})),
        ("paths", json!({"title": "Short paths", "tags": ["graphs"]})),
        ("secret", json!({"title": "Secret paths", "tags": ["graphs"], "hidden": true})),
    ] {
        admin.add_problem(slug, SUMS);
        edit(admin, slug, changes).expect(200);
    }
    let tags = admin.api_get("/problems/trees/settings").json(200)["tags"].clone();
    assert_eq!(tags, json!(["graphs", "week 3", "dp"]));
    assert!(edit(admin, "trees", json!({"tags": ["x".repeat(41)]})).refusal(422).contains("40"));

    assert_eq!(found(&ada, "search=%C3%BCBER+week"), ["trees"]);
    assert_eq!(found(&ada, "search=paths"), ["paths"]);
    assert_eq!(found(admin, "search=paths"), ["paths", "secret"]);
    assert_eq!(found(&ada, "tag=Graphs"), ["trees", "paths"]);
    assert_eq!(found(&ada, "tag=graph"), [""; 0]);
    ada.submit("/problems/trees", RIGHT);
    ada.submit("/problems/paths", &RIGHT[..1]);
    assert_eq!(found(&ada, "tag=graphs&unsolved=true"), ["paths"]);

    let first = ada.page("/problems?tag=graphs&limit=1");
    assert!(first.contains("Über Bäume") && !first.contains("Short paths"), "{first}");
    assert!(first.contains("tag=graphs&#38;limit=1&#38;cursor=1"), "{first}");
    assert!(ada.page("/problems?tag=graphs&limit=1&cursor=1").contains("Short paths"));
    assert!(!admin.page("/admin/problems?search=secret").contains("Short paths"));

    // A tag could give the solution away.
    admin.api_post("/contests", running_contest("cup", "trees")).expect(201);
    assert_eq!((found(&ada, "tag=dp"), found(&ada, "search=dp")), (vec![], vec![]));
    for list in ["/problems?search=trees", "/contests/cup/problems"] {
        assert_eq!(ada.api_get(list).json(200)["items"][0]["tags"], json!([]));
    }
}
