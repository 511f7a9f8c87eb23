//! TeX formulas to MathML.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::tags::escape;

/// The converter recurses without a limit of its own, at most once for each of these characters.
const NESTERS: [char; 5] = ['\\', '{', '[', '^', '_'];
const MAX_NESTERS: usize = 1000;
/// Enough for an unoptimised build. Stack that is never touched costs no memory.
const STACK_PER_NESTER: usize = 128 << 10;

/// Commands that statements use and the converter lacks.
const MACROS: &[(&str, &str)] = &[
    ("allowbreak", "{}"),
    ("boxed", "{#1}"),
    ("dotsb", r"\cdots"),
    ("dotsc", r"\ldots"),
    ("ensuremath", "{#1}"),
    ("hfill", r"\quad"),
    ("nobreak", "{}"),
    ("substack", r"\begin{subarray}{c}#1\end{subarray}"),
    ("textcolor", r"{\color{#1}#2}"),
    ("xor", r"\oplus"),
];

/// Spellings that a macro cannot cover, since they change how what follows is read.
const SYNONYMS: &[(&str, &str)] = &[
    (r"\mbox{", r"\text{"),
    (r"\hbox{", r"\text{"),
    (r"\textnormal{", r"\text{"),
    (r"\textup{", r"\text{"),
    (r"\large ", ""),
    (r"\Large ", ""),
    (r"\small ", ""),
    (r"\t{", r"\texttt{"),
    ("{split}", "{aligned}"),
    ("{eqnarray}", "{align}"),
    ("{eqnarray*}", "{align*}"),
    ("{flalign}", "{align}"),
    ("{flalign*}", "{align*}"),
    ("{multline*}", "{gather*}"),
    ("{smallmatrix}", "{matrix}"),
];

pub struct Formula<'a> {
    pub tex: &'a str,
    pub display: MathDisplay,
}

impl Formula<'_> {
    fn nesters(&self) -> usize {
        self.tex.matches(NESTERS).count()
    }
}

/// The HTML of each of a document's formulas: MathML, or else its TeX as code.
pub fn to_html(formulas: &[Formula<'_>]) -> Vec<String> {
    let Some(nesters) = formulas.iter().map(Formula::nesters).max() else { return Vec::new() };
    let stack = (nesters.min(MAX_NESTERS) + 16) * STACK_PER_NESTER;
    let converted = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(stack);
        thread.spawn_scoped(scope, || convert(formulas)).ok()?.join().ok()?
    });
    converted.unwrap_or_else(|| formulas.iter().map(as_code).collect())
}

fn convert(formulas: &[Formula<'_>]) -> Option<Vec<String>> {
    let macros = MACROS.iter().map(|(name, body)| (name.to_string(), body.to_string())).collect();
    let config = MathCoreConfig { macros, allow_unreliable_rendering: true, ..Default::default() };
    let mut converter = LatexToMathML::new(config).ok()?;
    let mut mathml = |formula: &Formula<'_>| {
        if formula.nesters() > MAX_NESTERS {
            return None;
        }
        let respell = |tex: String, (from, to): &(&str, &str)| tex.replace(from, to);
        let tex = SYNONYMS.iter().fold(formula.tex.to_owned(), respell);
        let convert = || converter.convert_with_global_state(&tex, formula.display).ok();
        Some(catch_unwind(AssertUnwindSafe(convert)).ok()??.mathml)
    };
    Some(formulas.iter().map(|each| mathml(each).unwrap_or_else(|| as_code(each))).collect())
}

fn as_code(formula: &Formula<'_>) -> String {
    format!("<code class=\"tex\">{}</code>", escape(formula.tex))
}
