//! What operators see of the nodes, the database and the store.

use super::*;
use crate::browser::Browser;
use crate::support::eventually;
use crate::support::faults::*;

#[test]
#[ignore = "needs PostgreSQL and S3"]
fn the_metrics_and_doctor_show_the_nodes_the_database_and_the_store() {
    let mut site = Site::start(&ONLY_SERVING, 1);
    add_pair(&site);
    site.admin().submit("/problems/pair", &[("small.out", "42")]);
    let judged = format!("/{}\"}} 1\n", site.workers[0].pid());
    let metrics = eventually("the count", || {
        Some(site.admin().api_get("/metrics").text()).filter(|it| it.contains(&judged))
    });
    for line in [
        "outjudge_nodes{role=\"server\"} 2",
        "outjudge_nodes{role=\"worker\"} 1",
        "outjudge_files_up 1",
        "outjudge_database_bytes ",
        "outjudge_jobs{",
    ] {
        assert!(metrics.contains(line), "{line}: {metrics}");
    }
    assert_eq!(metrics.matches("# EOF").count(), 1);

    let (status, said) = command(&site.data(), &["doctor"]);
    assert_eq!((status, said.matches("ok     node: ").count()), (0, 3), "{said}");
    assert!(
        said.contains(", PostgreSQL 1")
            && said.contains(&format!("file store: {}", site.services.files())),
        "{said}"
    );
    assert!(!said.contains("differ"), "{said}");
    site.sql(
        "INSERT INTO nodes (id, about, seen_at)
         SELECT 'other', jsonb_set(about, '{tools,Rust}', '\"rustc 1.60\"'), seen_at FROM nodes
         WHERE about ->> 'workers' = '1'",
    );
    assert_says(
        command(&site.data(), &["doctor"]),
        0,
        "differ in their Rust (rustc 1.60; rustc 1.",
    );
    assert!(site.admin().page("/admin").contains("differ in their Rust"));
    site.sql("DELETE FROM nodes WHERE id = 'other'");
    site.workers[0].stop();
    assert_says(command(&site.data(), &["doctor"]), 0, "no worker is running");
}

#[test]
#[ignore = "needs PostgreSQL, S3, Chromium and chromedriver"]
fn the_dashboard_lists_the_nodes_and_says_when_nothing_is_judged() {
    let mut site = Site::start(&ONLY_SERVING, 2);
    add_pair(&site);
    site.admin().submit("/problems/pair", &[("small.out", "42")]);
    site.workers[0].kill();
    site.sql(&format!(
        "UPDATE nodes SET seen_at = seen_at - 60000 WHERE about ->> 'name' LIKE '%/{}'",
        site.workers[0].pid()
    ));
    let browser = Browser::open(&site);
    browser.become_user("admin");
    browser.go("/admin");
    assert_eq!(browser.texts("[aria-label=Nodes] tbody tr").len(), 4);
    browser.see("Silent since");
    browser.resize(1280);
    browser.photograph("cluster-dashboard");

    site.workers[1].stop();
    browser.resize(375);
    browser.reload();
    browser.see("No worker is running");
    browser.photograph("cluster-dashboard-phone");
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
}
