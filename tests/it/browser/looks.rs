//! Every main page, light on a desktop and dark on a phone: accessible, and no wider than the screen.

use serde_json::json;

use super::Browser;
use crate::support::Server;
use crate::support::busy::populate;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/node_modules/axe-core/axe.min.js");
const SERIOUS_FINDINGS: &str = "axe.run().then(({violations}) => violations
    .filter(it => ['serious', 'critical'].includes(it.impact))
    .map(it => `${it.id}: ${it.nodes.slice(0, 3).map(node => node.html).join(' ')}`))";

const ANONYMOUS_PAGES: [(&str, &str); 3] =
    [("sign-in", "/login"), ("register", "/register"), ("api", "/docs/api")];

const ADMIN_PAGES: [(&str, &str); 35] = [
    ("dashboard", "/admin"),
    ("all-problems", "/admin/problems"),
    ("new-problem", "/admin/new-problem"),
    ("edit-problem", "/admin/problems/coloring-game"),
    ("earlier-texts", "/admin/problems/coloring-game/texts"),
    ("translations", "/admin/problems/coloring-game/translations"),
    ("translation", "/admin/problems/coloring-game/translations/it"),
    ("test-sets", "/admin/problems/integer-game/test-sets"),
    ("test-set", "/admin/problems/integer-game/test-sets/2"),
    ("set-settings", "/admin/problems/integer-game/test-sets/1/settings"),
    ("test", "/admin/problems/integer-game/test-sets/1/tests/02"),
    ("statistics", "/admin/problems/integer-game/statistics"),
    ("users", "/admin/users"),
    ("user", "/admin/users/pupil"),
    ("roster", "/admin/roster"),
    ("audit", "/admin/audit"),
    ("contest-settings", "/contests/round/settings"),
    ("contest-controls", "/contests/round/manage"),
    ("teams", "/contests/tour/teams"),
    ("optimisation-set", "/admin/problems/round-trip/test-sets/1"),
    ("optimisation-settings", "/admin/problems/round-trip/test-sets/1/settings"),
    ("classes", "/admin/classes"),
    ("gradebook", "/admin/classes/7b"),
    ("class", "/admin/classes/7b/members"),
    ("contest-marks", "/contests/week/marks"),
    ("mark-sheet", "/contests/week/marks/pupil"),
    ("similar-work", "/contests/round/similarities"),
    ("copy-contest", "/contests/week/copy"),
    ("delete-contest", "/contests/week/delete"),
    ("delete-problem", "/admin/problems/coloring-game/delete"),
    ("erase", "/admin/users/pupil/erase"),
    ("admin-history", "/submissions"),
    ("new-slips", "/admin/roster/slips?group=7b"),
    ("admin-message", "/contests/round/messages/1"),
    ("admin-messages", "/contests/round/messages"),
];

#[test]
#[ignore = "needs Chromium, chromedriver, and `npm ci` in .ci for axe-core"]
fn every_page_is_accessible_and_fits_a_phone() {
    let axe = std::fs::read_to_string(AXE).unwrap();
    let server = Server::start();
    let (pupil_pages, browser) = (populate(&server), Browser::open(&server));
    let mut findings = Vec::new();
    let mut inspect = |name: &str, path: &str| {
        browser.go(path);
        browser.evaluate(&format!("{axe};0"));
        for (width, scheme) in [(1280, "light"), (380, "dark")] {
            let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
            browser.devtools("Emulation.setEmulatedMedia", json!({"features": features}));
            browser.resize(width);
            browser.photograph(&format!("{name}-{scheme}"));
            let serious = browser.evaluate(SERIOUS_FINDINGS);
            findings.extend(
                serious.as_array().unwrap().iter().map(|it| format!("{path}, {scheme}: {it}")),
            );
            if browser.evaluate("document.documentElement.scrollWidth > innerWidth") == true {
                findings.push(format!("{path} is wider than {width} px"));
            }
        }
        findings.extend(browser.console_errors().iter().map(|error| format!("{path}: {error}")));
    };
    ANONYMOUS_PAGES.iter().for_each(|(name, path)| inspect(name, path));
    browser.become_user("pupil");
    pupil_pages.iter().for_each(|(name, path)| inspect(name, path));
    browser.become_user("admin");
    ADMIN_PAGES.iter().for_each(|(name, path)| inspect(name, path));
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn pages_fit_a_phone_in_german_and_chinese() {
    let server = Server::with_flags(&["--site-name", "Informatik-Olympiade Rheinland-Pfalz"]);
    let (pages, browser) = (populate(&server), Browser::open(&server));
    let texts = json!({"de": {"title": "Verdoppeln", "statement": "Verdopple $n$."}, "zh": {"title": "翻倍", "statement": "把 $n$ 翻倍。"}});
    let changes = json!({"statement": "Double $n$.", "translations": texts});
    server.admin().api_post("/problems/doubling/settings", changes).expect(200);
    browser.become_user("pupil");
    browser.resize(380);
    let mut findings = Vec::new();
    for (language, button) in [("de", "Deutsch"), ("zh", "中文")] {
        browser.go("/");
        browser.click(&format!(".languages [value={language}]"));
        browser.see_in(".languages [aria-current]", button);
        for (name, path) in &pages {
            browser.go(path);
            browser.photograph(&format!("{language}-{name}"));
            assert_eq!(browser.evaluate("document.documentElement.lang"), language);
            if browser.evaluate("document.documentElement.scrollWidth > innerWidth") == true {
                findings.push(format!("{path} is too wide in {language}"));
            }
        }
    }
    browser.go("/problems/integer-game");
    let files = super::write_files(browser.folder.path(), &[("01.out", "x")]);
    browser.choose_files("#file", &files);
    browser.see_in(".pairing", "01.out");
    let said =
        browser.text(".chosen") + &browser.text(".pairing") + &browser.text(".copyable button");
    assert!(
        !said
            .replace("01.out", "")
            .replace("sample-", "")
            .contains(|c: char| c.is_ascii_alphabetic()),
        "{said}"
    );
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}
