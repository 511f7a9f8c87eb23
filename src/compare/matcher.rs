//! A rule made ready for use, and the fast path that applies it to text in memory.

use super::number::{self, Decimal, Tolerance};
use super::scan::{self, is_space};
use super::{Mode, Rule};

/// When two numbers that are written differently match.
#[derive(Clone, Copy, Debug)]
pub enum Numbers {
    Never,
    Within(Tolerance),
    /// When they are exactly equal. Only hints ask this.
    Equal,
}

#[derive(Clone, Copy, Debug)]
pub struct Matcher {
    pub mode: Mode,
    pub ignore_case: bool,
    pub numbers: Numbers,
}

impl From<&Rule> for Matcher {
    fn from(rule: &Rule) -> Self {
        let numbers = match (rule.abs_tol, rule.rel_tol) {
            (None, None) => Numbers::Never,
            (absolute, relative) => Numbers::Within(Tolerance {
                absolute: absolute.unwrap_or(0.0),
                relative: relative.unwrap_or(0.0),
            }),
        };
        Self { mode: rule.mode, ignore_case: rule.ignore_case, numbers }
    }
}

impl Matcher {
    /// How many bytes of each side plainly match. Both sides start, and are left, at the end of a
    /// token or the start of the file. It stops before anything that is wrong, doubtful, or cut
    /// off by the end of a slice, and leaves that to the streaming path.
    pub fn skim(&self, answer: &[u8], output: &[u8]) -> (usize, usize) {
        let (mut answer_rest, mut output_rest) = (answer, output);
        let mut look_ahead = true;
        loop {
            if look_ahead {
                let len = equal_tokens(answer_rest, output_rest);
                (answer_rest, output_rest) = (&answer_rest[len..], &output_rest[len..]);
            }
            let (Some(expected), Some(found)) = (Step::of(answer_rest), Step::of(output_rest))
            else {
                break;
            };
            if !self.gaps_match(expected.gap, found.gap) {
                break;
            }
            // Where one token differs the next one probably does, and looking ahead is wasted.
            look_ahead = expected.token == found.token;
            if !look_ahead && !self.unequal_tokens_match(expected.token, found.token) {
                break;
            }
            (answer_rest, output_rest) = (expected.rest, found.rest);
        }
        (answer.len() - answer_rest.len(), output.len() - output_rest.len())
    }

    #[inline]
    fn gaps_match(&self, answer: &[u8], output: &[u8]) -> bool {
        let lines = |gap: &[u8]| gap.iter().filter(|&&byte| byte == b'\n').count();
        match (self.mode, answer, output) {
            (Mode::Tokens, ..) => true,
            (_, [one], [other]) if one == other => true,
            (Mode::Lines, ..) => lines(answer) == lines(output),
            (Mode::Exact, ..) => answer == output,
        }
    }

    #[inline]
    fn unequal_tokens_match(&self, answer: &[u8], output: &[u8]) -> bool {
        if let Numbers::Within(tolerance) = self.numbers
            && let (Some(answer), Some(output)) = (number::parse(answer), number::parse(output))
        {
            return tolerance.allows(answer, output);
        }
        self.ignore_case && answer.eq_ignore_ascii_case(output)
    }

    /// How many bytes two pieces of tokens start with in common.
    pub fn common_prefix(&self, answer: &[u8], output: &[u8]) -> usize {
        let equal = scan::common_prefix(answer, output);
        let pairs = answer[equal..].iter().zip(&output[equal..]);
        equal + pairs.take_while(|(a, b)| self.ignore_case && a.eq_ignore_ascii_case(b)).count()
    }

    pub fn numbers_match(&self, answer: &Decimal, output: &Decimal) -> bool {
        match self.numbers {
            Numbers::Never => false,
            Numbers::Within(tolerance) => tolerance.allows_decimal(answer, output),
            Numbers::Equal => answer.equals(output),
        }
    }
}

/// Some whitespace and the whole token after it.
struct Step<'a> {
    gap: &'a [u8],
    token: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Step<'a> {
    #[inline]
    fn of(bytes: &'a [u8]) -> Option<Self> {
        let gap = scan::leading_space(bytes);
        let token = scan::leading_token(&bytes[gap.len()..]);
        let rest = &bytes[gap.len() + token.len()..];
        (!rest.is_empty()).then_some(Self { gap, token, rest })
    }
}

/// The length of the longest common prefix that ends with a token which is whole on both sides.
#[inline]
fn equal_tokens(answer: &[u8], output: &[u8]) -> usize {
    let mut len = scan::common_prefix(answer, output);
    if ![answer, output].iter().all(|side| side.get(len).is_some_and(|&byte| is_space(byte))) {
        len = answer[..len].iter().rposition(|&byte| is_space(byte)).unwrap_or(0);
    }
    answer[..len].iter().rposition(|&byte| !is_space(byte)).map_or(0, |at| at + 1)
}
