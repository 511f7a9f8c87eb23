//! Tables of the commands that need no logic of their own.

use super::tree::Style;

/// A command that sets the font for the rest of its group.
pub struct Switch {
    pub style: Option<Style>,
}

pub fn switch(name: &str) -> Option<Switch> {
    let style = match name {
        "bf" | "bfseries" => Some(Style::Bold),
        "it" | "em" | "sl" | "itshape" | "slshape" => Some(Style::Italic),
        "tt" | "ttfamily" => Some(Style::Monospace),
        "rm" | "normalfont" | "upshape" | "mdseries" | "rmfamily" => None,
        _ => return None,
    };
    Some(Switch { style })
}

pub fn style(name: &str) -> Option<Style> {
    Some(match name {
        "textbf" => Style::Bold,
        "emph" | "textit" | "textsl" => Style::Italic,
        "texttt" | "t" | "path" => Style::Monospace,
        "underline" | "uline" => Style::Underline,
        "sout" | "st" => Style::Struck,
        "textsuperscript" => Style::Superscript,
        "textsubscript" => Style::Subscript,
        _ => return None,
    })
}

/// The combining mark of an accent.
pub fn accent(name: &str) -> Option<char> {
    Some(match name {
        "`" => '\u{300}',
        "'" => '\u{301}',
        "^" => '\u{302}',
        "~" => '\u{303}',
        "=" => '\u{304}',
        "u" => '\u{306}',
        "." => '\u{307}',
        "\"" => '\u{308}',
        "r" => '\u{30a}',
        "H" => '\u{30b}',
        "v" => '\u{30c}',
        "d" => '\u{323}',
        "c" => '\u{327}',
        "k" => '\u{328}',
        _ => return None,
    })
}

const SYMBOLS: &str = "aa=å AA=Å ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø ss=ß l=ł L=Ł i=ı j=ȷ dh=ð DH=Ð th=þ \
    TH=Þ dj=đ DJ=Đ dots=… ldots=… textellipsis=… textbackslash=\\ textasciitilde=~ \
    textasciicircum=^ textasciigrave=` textunderscore=_ textbar=| textless=< textgreater=> \
    textbraceleft={ textbraceright=} textdollar=$ textquotesingle=' textquotedbl=\" \
    textquoteleft=‘ textquoteright=’ textquotedblleft=“ textquotedblright=” lq=‘ rq=’ \
    guillemotleft=« guillemotright=» glqq=„ grqq=“ textendash=– textemdash=— textbullet=• \
    textdegree=° degree=° texttimes=× textvisiblespace=␣ copyright=© textcopyright=© \
    textregistered=® texttrademark=™ pounds=£ euro=€ texteuro=€ S=§ P=¶ dag=† checkmark=✓ \
    slash=/ TeX=TeX LaTeX=LaTeX";

pub fn text(name: &str) -> Option<&str> {
    Some(match name {
        "%" | "$" | "&" | "#" | "_" | "{" | "}" | " " => name,
        "," | "thinspace" => "\u{202f}",
        ";" | ":" | "space" | "enspace" | "hfill" => " ",
        "quad" | "qquad" => "\u{2003}",
        "-" | "/" | "@" | "!" => "",
        _ => SYMBOLS.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?,
    })
}

/// For a command that only concerns print, how many arguments to drop with it. A further
/// argument, as in `\textcolor{red}{text}`, is then read as an ordinary group.
pub fn dropped_arguments(name: &str) -> Option<usize> {
    Some(match name {
        "noindent" | "indent" | "centering" | "raggedright" | "raggedleft" | "relax"
        | "protect" | "tiny" | "scriptsize" | "footnotesize" | "small" | "normalsize" | "large"
        | "Large" | "LARGE" | "huge" | "Huge" | "sc" | "scshape" | "sf" | "sffamily" | "hline"
        | "toprule" | "midrule" | "bottomrule" | "endhead" | "nopagebreak" | "pagebreak"
        | "newpage" | "clearpage" | "vfill" | "maketitle" | "xspace" | "sloppy" | "nextsample"
        | "remainingsamples" | "Example" | "Examples" | "text" | "textrm" | "textsf" | "textsc"
        | "textup" | "textmd" | "textnormal" | "mbox" | "hbox" | "fbox" | "makebox"
        | "framebox" | "centerline" | "shortstack" | "makecell" | "num" | "numprint" => 0,
        "label" | "vspace" | "hspace" | "color" | "textcolor" | "colorbox" | "cline"
        | "cmidrule" | "rowcolor" | "cellcolor" | "parbox" | "raisebox" | "scalebox"
        | "rotatebox" | "phantom" | "hphantom" | "vphantom" | "documentclass" | "usepackage"
        | "pagestyle" | "thispagestyle" | "graphicspath" | "selectlanguage" | "author" | "date"
        | "end" => 1,
        "setlength" | "addtolength" | "setcounter" | "resizebox" | "multirow" | "rule" | "exmp"
        | "exmpfile" => 2,
        "definecolor" => 3,
        _ => return None,
    })
}

/// The sections of olymp.sty, which Polygon uses.
pub fn section(name: &str) -> Option<&str> {
    Some(match name {
        "InputFile" => "Input",
        "OutputFile" => "Output",
        "Note" | "Notes" | "Scoring" | "Interaction" | "Explanation" | "Explanations"
        | "Constraints" => name,
        _ => return None,
    })
}
