use std::fs::File;
use std::io::Read;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::tags::{Piece, pieces};
use super::{html_to_markdown, render, tex_to_markdown};

fn check(cases: &[(&str, &str)]) {
    for (markdown, expected) in cases {
        let html = render(markdown, "/f/").replace(r#" rel="noopener noreferrer""#, "");
        assert!(html.contains(expected), "{markdown} gave {html}");
    }
}

#[test]
fn markdown_and_its_extensions_are_rendered() {
    check(&[
        ("# A\n## B", "<h2>A</h2>\n<h3>B</h3>"),
        ("\u{feff}## A\n### B", "<h2>A</h2>\n<h3>B</h3>"),
        ("~~a~~", "<del>a</del>"),
        ("|a|\n|-:|\n|b|", r#"<td class="align-right">b</td>"#),
        ("a[^n]\n\n[^n]: b", r##"<a href="#statement-n">1</a>"##),
        ("a[^n]\n\n[^n]: b", r#"id="statement-n""#),
        ("a\n\n{{nextsample}}\n\n`{{nextsample}}`", "<p>a</p>\n<p><code>{{nextsample}}</code>"),
        (r#"<p class="accepted" style="color: red">a</p>"#, "<p>a</p>"),
    ]);
}

#[test]
fn maths_becomes_mathml_or_else_code() {
    check(&[
        ("$a<2$", "<math><mi>a</mi><mo>&lt;</mo><mn>2</mn></math>"),
        ("$$\na\n$$", r#"<math display="block"><mi>a</mi></math>"#),
        (r"$\nosuch <b>$", r#"<code class="tex">\nosuch &lt;b&gt;</code>"#),
        (r"$$\begin{aligned}a&=b\end{aligned}$$", r#"<mtd class="align-right flush-right">"#),
        (r"$\color{red}a$", "mathcolor="),
        (r"$\texttt{a}$", "<mtext><code>a</code></mtext>"),
    ]);
}

#[test]
fn formulas_are_read_as_authors_write_them() {
    const X: &str = "<math><mi>x</mi></math>";
    const BLOCK: &str = r#"<math display="block">"#;
    check(&[
        (r"a \(x\) b", X),
        (r"a \( x \)", X),
        ("a $x $ b", X),
        ("a $ x$, b", X),
        ("$y $,$ x $", X),
        ("It costs $5, and $x$ more.", X),
        (r"\[x\]", BLOCK),
        (r"so \[a_i \le 3\] holds", BLOCK),
        ("\\[\na\n+ b\n\\]", BLOCK),
        (r"\(a*b*c\)", "</mo><mi>b</mi><mo "),
        ("<h2>In</h2>First $x$.", X),
        ("<table><tr><td>\\(x\\)</td>\n<td>$a<b$</td></tr></table>", "<mo>&lt;</mo><mi>b</mi>"),
        ("<center>\n$$\na &lt; b\n$$\n</center>", "<mo>&lt;</mo>"),
        ("<div>\n\n$x$\n\n</div>", "</math></p>\n</div>"),
        (r"a <b>\(x\)</b>", X),
        ("| a | b |\n|---|---|\n| $|S| \\le 5$ | 30 |", "<mn>5</mn></math></td><td>30</td>"),
        ("$|S|$ | b\n---|---\n\\(|T|\\) | 30", "</math></td><td>30</td>"),
        ("> | a | b |\n> |-|-|\n> | $|S| $ | $x$ |", "</math></td><td><math><mi>x</mi>"),
    ]);
}

#[test]
fn prices_code_and_escaped_brackets_stay_text() {
    for text in [
        "$5 and $10",
        "$5-$10, or $5/$6",
        "5$ and 10$",
        "5 $ or 10 $",
        "$ 5 and $ 10",
        "$5, $ 6",
        "$HOME and $PATH",
        "the signs $ and $ differ",
        "<p>$5 and $10</p>",
        "<table><tr><td>$5</td><td>6$</td></tr></table>",
        "| a | b |\n|-|-|\n|5$|6$|\n| $ | n $ |",
        r"\$x\$ and \\(x\\)",
        r"a\[i\], \[1, 2\], \[sic\] and \(see the note\)",
        r"`\(x\)` `$x $` <code>\(x\)</code>",
        "```\n\\(x\\) $x $\n```\n\n    \\[x\\]",
        "<pre>\n$x$\n</pre>\n<p title='$x$'>a</p>",
        "\\(a\n\nb\\)",
    ] {
        let html = render(text, "/f/");
        assert!(!html.contains("<math") && !html.contains("\"tex\""), "{text} gave {html}");
    }
    check(&[
        ("$5 and $10 `$5`", "<p>$5 and $10 <code>$5</code>"),
        (r"![](a\(x\).png)", "/f/a(x).png"),
        (&tex_to_markdown("so [x] or [a = b]").markdown, "so [x] or [a = b]"),
    ]);
}

#[test]
fn deep_maths_does_not_overflow_the_stack() {
    for (open, close) in [("{", "}"), (r"\sqrt ", ""), (r"\frac1", ""), (r"\bf ", "")] {
        let nested = |depth| format!("$${}x{}$$", open.repeat(depth), close.repeat(depth));
        assert!(render(&nested(1000), "/f/").contains("<math"), "{open}");
        assert!(render(&nested(20_000), "/f/").contains("<code"), "{open}");
    }
}

#[test]
fn absurdly_deep_markup_is_shown_as_its_source() {
    for opener in [">", "- ", "<div></b>"] {
        assert!(render(&(opener.repeat(3000) + "a"), "/f/").starts_with("<pre>&lt;"), "{opener}");
    }
    assert!(render(&"<p>a<br><b>c</b>".repeat(3000), "/f/").starts_with("<p>a<br>"));
}

#[test]
fn addresses_stay_on_this_server() {
    check(&[
        ("![](p.png)", r#"<img alt="Picture" src="/f/p.png">"#),
        ("![a](./p.png)", r#"<img alt="a" src="/f/p.png">"#),
        ("<img src=p.png>", r#"<img src="/f/p.png">"#),
        ("![](p.pdf)", r#"<a href="/f/p.pdf">Picture (PDF)</a>"#),
        ("![](file://p.png)", r#"src="/f/p.png""#),
        ("![](data:image/png;base64,AA)", r#"src="data:image/png;base64,AA""#),
        ("[a](t.py) [b](/problems)", r#"<a href="/f/t.py">a</a> <a href="/problems">b</a>"#),
        ("![a](https://x.example/p)", r#"<p><a href="https://x.example/p">a</a></p>"#),
        (r#"<img src="/\x.example/p" alt="a">"#, r#"<a href="//x.example/p">a</a>"#),
        ("[![a](//x.example/p)](/b)", r#"<a href="/b">a</a>"#),
        ("[a](javascript:b) [c](data:text/html,d)", "<a>a</a> <a>c</a>"),
    ]);
}

#[test]
fn an_html_page_survives_as_markdown() {
    let page = "<html><head><title>T</title><style>p{}</style></head><body><h1>In</h1>\n\n    \
        <p>*a* costs $5 or $6</p><p>\\(n\\) $$$m$$$</p><img src=p.png><pre>$a$\n\n  2</pre>\
        <script>x</script></body></html>";
    assert_eq!(
        render(&html_to_markdown(page), "/f/"),
        "<div>\n<h2>In</h2>\n\n    <p>*a* costs $5 or $6</p>\
         <p><math><mi>n</mi></math> <math><mi>m</mi></math></p>\
         <img src=\"/f/p.png\"><pre>$a$\n\n  2</pre>\n</div>\n"
    );
}

const FRAGMENTS: &str = r##"<script> </script> <img <a <svg> <math> <mtext> <mglyph> <style> <table>
    <iframe <!-- --> <p> <pre> > " ' = src= href= onerror=x style=color:red javascript:x //x.example
    https://x.example/p data:text/html,x &#9; &colon; ![ [ ] ]( ) [^1] : $ $$ $$$ \( \) \[ \] \ \\ { }
    & # #1 % ^ _ * ` ``` | - ~ é 中 a 1 \begin \end {itemize} {tabular} {verbatim} {align} {cases}
    \item \multicolumn \def \newcommand \a \verb \href \url \text \texttt \bf \frac \left \right \'
    \footnote \section \includegraphics \color \tag \label \not"##;

fn soup() -> impl Strategy<Value = String> {
    let fragments: Vec<_> = FRAGMENTS.split_whitespace().chain([" ", " ", "\n", "\n\n"]).collect();
    prop::collection::vec(prop::sample::select(fragments), 0..50).prop_map(|all| all.concat())
}

fn assert_inert(html: &str) {
    let mut tags = 0;
    for piece in pieces(html) {
        let Piece::Tag(tag) = piece else { continue };
        tags += 1;
        assert!(!["script", "style", "iframe", "svg", "h1"].contains(&tag.name), "{html}");
        for (name, value) in &tag.attributes {
            assert!(!name.starts_with("on") && *name != "style", "{html}");
            assert!(
                *name != "src" || (value.starts_with('/') && !value.starts_with("//")),
                "{html}"
            );
            let is_active = value.starts_with("javascript:") || value.starts_with("data:");
            assert!(*name != "href" || !is_active, "{html}");
        }
    }
    assert_eq!(tags, html.matches('<').count(), "{html}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_input_panics_and_no_script_survives(text in soup()) {
        assert_inert(&render(&text, "/f/"));
        assert_inert(&render(&html_to_markdown(&text), "/f/"));
        assert_inert(&render(&tex_to_markdown(&text).markdown, "/f/"));
    }
}

#[test]
#[ignore = "needs the corpus of real packages"]
fn the_corpus_statements_convert_without_leftovers() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus/packages");
    let mut statements = 0;
    for package in folder.read_dir().unwrap() {
        let file = File::open(package.unwrap().path()).unwrap();
        for entry in tar::Archive::new(flate2::read::GzDecoder::new(file)).entries().unwrap() {
            let mut entry = entry.unwrap();
            let path = entry.path().unwrap().display().to_string();
            if path.ends_with(".tex") && path.contains("statement") {
                let mut tex = String::new();
                entry.read_to_string(&mut tex).unwrap();
                let converted = tex_to_markdown(&tex);
                let html = render(&converted.markdown, "/f/");
                assert_eq!(converted.unknown_commands, [""; 0], "{path}");
                assert_eq!(converted.title.is_some(), path.contains("/problem."), "{path}");
                assert!(!html.is_empty() && !html.contains(['\\', '$']), "{path}: {html}");
                statements += 1;
            }
        }
    }
    assert!(statements >= 15);
}
