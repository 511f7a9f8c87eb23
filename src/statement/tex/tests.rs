use super::tex_to_markdown;
use crate::statement::render;

fn check(cases: &[(&str, &str)]) {
    for (tex, markdown) in cases {
        let converted = tex_to_markdown(tex);
        assert_eq!(converted.markdown.trim_end(), *markdown, "{tex}");
        assert_eq!(converted.unknown_commands, [""; 0], "{tex}");
    }
}

#[test]
fn text_keeps_its_fonts_and_characters() {
    check(&[
        ("one\r\ntwo % note\r\n  three\r\n\r\nfour", "one two three\n\nfour"),
        (r"\emph{a} \textbf{b} {\bf c} {\it d \rm e}", "*a* **b** **c** *d* e"),
        (r"\textbf{Note:}x", "<strong>Note:</strong>x"),
        (r"``a'' -- `b' --- c~d <<e>>", "“a” – ‘b’ — c\u{a0}d «e»"),
        (r#"\"o\'{e}\c c\v{s}\aa{} \'\i{} \ss"#, "öéçšå í ß"),
        (r"\texttt{--a\_b} \verb|%{x| \t{\#}", "`--a_b` `%{x` `#`"),
        (r"\texttt{\char`\\\char94 \symbol{126}}", r"`\^~`"),
        (r"a\vskip -1.5cm b\iffalse c\fi", "a b"),
        (r"50\% of \$5 *x* <b>", r"50% of \$5 \*x\* \<b\>"),
        ("1. a\n\n- b\\\\[2mm]c\\\\", "1\\. a\n\n\\- b<br>c"),
        ("{\\bf a\n\nb}", "**a**\n\n**b**"),
        ("\\begin{verbatim}\n a % b\n\n```\n\\end{verbatim}", "````\n a % b\n\n```\n````"),
    ]);
}

#[test]
fn structure_becomes_markdown() {
    check(&[
        (
            r"\section*{In}a\subsection{More}\OutputFile b",
            "## In\n\na\n\n### More\n\n## Output\n\nb",
        ),
        (
            r"\begin{enumerate}\item a \begin{itemize}\item[x] b\end{itemize}\item c\end{enumerate}",
            "1. a\n   \n   - **x** b\n2. c",
        ),
        (
            r"\begin{tabular}{|p{2cm}|c|r|}\hline\multicolumn{2}{c}{a}&b\\\hline $|s|$&2&3\\\hline\end{tabular}",
            "| a |  | b |\n| --- | :-: | --: |\n| $\\|s\\|$ | 2 | 3 |",
        ),
        (
            r"See \ref{f}.\begin{figure}[h]\includegraphics[width=1cm]{a_b c.png}\caption{Cap}\label{f}\end{figure}",
            "See 1.\n\n![](a_b%20c.png)\n\n*Cap*",
        ),
        (r"\illustration{0.3}{a.jpg}{~}Text\nextsample", "![](a.jpg)\n\nText"),
        (
            r"\href{http://a.example/%20}{a}\footnote{\url{http://b.example}}",
            "[a](http://a.example/%20)[^1]\n\n[^1]: [http://b.example](http://b.example)",
        ),
    ]);
}

#[test]
fn every_maths_delimiter_is_read() {
    check(&[
        ("$ a\n$ \\(b\\) $$$c$$$", "$a$ $b$ $c$"),
        (r"$$a$$ \[b\] $$$$$$c$$$$$$", "$$a$$\n\n$$b$$\n\n$$c$$"),
        (r"\begin{align*}a&=b\\c&=d\end{align*}", r"$$\begin{align*}a&=b\\c&=d\end{align*}$$"),
        ("costs 5$\n\nand 6$", "costs 5\\$\n\nand 6\\$"),
    ]);
}

#[test]
fn converted_maths_renders() {
    for (tex, formulas) in [
        (r"$a$$b$2", 2),
        (r"$1\,000\ $ and $x\text{ if $y$}$", 2),
        (r"\begin{tabular}{l}$|s| + \|t\|$\end{tabular}", 1),
        (r"\begin{eqnarray*}a&=&b\end{eqnarray*}", 1),
        (r"\begin{equation}\begin{split}a&=b\end{split}\label{e}\end{equation}\eqref{e}", 2),
        (r"\[f = \begin{cases}1 & \mbox{if } x \\ 0 & \textrm{else}\end{cases}\]", 1),
        (r"$\sum_{\substack{a\\b}} \textcolor{red}{x} \dotsc \boxed{1} \t{a} a \bmod b$", 1),
    ] {
        let html = render(&tex_to_markdown(tex).markdown, "/f/");
        assert_eq!(html.matches("<math").count(), formulas, "{tex}: {html}");
    }
}

#[test]
fn macros_expand_in_text_and_maths() {
    check(&[
        (r"\newcommand{\n}{10^5}\def\b#1{\textbf{#1}}$a\le\n$ \b{x}", r"$a\le 10^5$ **x**"),
        (r"\newcommand\p[2][a]{#1-#2}\p{b} \p[c]{d}", "a-b c-d"),
        (r"\DeclareMathOperator{\mex}{mex}$\mex S$", r"$\operatorname{mex}S$"),
    ]);
}

#[test]
fn titles_come_from_commands_or_the_plain_comment() {
    for (tex, title) in [
        (r"\problemname{Caf\'e \emph{Two}}", Some("Café Two")),
        ("\\problemname{$\\pi$}\n%% plainproblemname: Pi\n", Some("Pi")),
        (r"\begin{problem}{Sum}{stdin}{stdout}{1 s}{64 MB}\end{problem}", Some("Sum")),
        ("", None),
    ] {
        let converted = tex_to_markdown(tex);
        assert_eq!((converted.title.as_deref(), converted.markdown.as_str()), (title, ""));
    }
}

#[test]
fn unknown_commands_are_listed_and_their_text_kept() {
    let converted = tex_to_markdown(r"\foo{a} \foo{b}\begin{bar}c\end{bar}");
    assert_eq!(converted.markdown, "a b\n\nc\n");
    assert_eq!(converted.unknown_commands, [r"\begin{bar}", r"\foo"]);
}

#[test]
fn recursion_and_expansion_are_bounded() {
    let converted = tex_to_markdown(r"\def\a{x\a\a\a}\a end");
    assert_eq!(converted.unknown_commands, [r"\a"]);
    assert!(converted.markdown.len() < 100_000 && converted.markdown.ends_with("end\n"));
    for opener in ["{", r"\emph{", r"\begin{quote}", r"\footnote{", r"\bf a", r"\item["] {
        assert!(tex_to_markdown(&(opener.repeat(3000) + " end")).markdown.contains("end"));
    }
}
