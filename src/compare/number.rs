//! Numbers as the ICPC package format writes them, and tolerances.

/// No digit after this many can change how a double rounds, beyond being zero or not.
const KEPT_DIGITS: usize = 800;

/// The value of a token that is a finite number.
#[inline]
pub fn parse(token: &[u8]) -> Option<f64> {
    parse_short(token).or_else(|| parse_any(token))
}

/// Up to 15 digits and a point. Those digits and a power of ten are then both exact as doubles,
/// so one division rounds correctly.
#[inline]
fn parse_short(token: &[u8]) -> Option<f64> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let negative = token.first() == Some(&b'-');
    let digits = &token[usize::from(negative)..];
    if !(2..=16).contains(&digits.len()) {
        return None;
    }
    let (mut units, mut places) = (0_i64, None);
    for (at, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => units = 10 * units + i64::from(byte - b'0'),
            b'.' if places.is_none() => places = Some(digits.len() - 1 - at),
            _ => return None,
        }
    }
    // Sixteen digits without a point round once, here, and are then divided by 1.
    let size = units as f64 / POWERS[places.unwrap_or(0)];
    Some(if negative { -size } else { size })
}

fn parse_any(token: &[u8]) -> Option<f64> {
    if token.len() > KEPT_DIGITS {
        return Decimal::of(token).value();
    }
    // The standard syntax is the format's, but for `inf` and `nan`, which are not finite.
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    #[inline]
    pub fn allows(self, answer: f64, output: f64) -> bool {
        let error = (output - answer).abs();
        error <= self.absolute || error <= self.relative * answer.abs()
    }

    /// As `allows`, with a second opinion in integers: in doubles, 1.1 is more than 0.1 from 1.
    pub fn allows_decimal(self, answer: &Decimal, output: &Decimal) -> bool {
        let (Some(expected), Some(found)) = (answer.value(), output.value()) else { return false };
        let exactly = || {
            let (answer, output) = (answer.scaled()?, output.scaled()?);
            let error = answer.distance(output)?;
            let written = |bound: f64| Decimal::of(format!("{bound:e}").as_bytes()).scaled();
            let relative = written(self.relative).and_then(|bound| bound.times_size_of(answer));
            let mut bounds = [written(self.absolute), relative].into_iter().flatten();
            Some(bounds.any(|bound| error.align(bound).is_some_and(|(a, b, _)| a <= b)))
        };
        self.allows(expected, found) || exactly() == Some(true)
    }
}

/// `units` times ten to the `power`.
#[derive(Clone, Copy)]
struct Scaled {
    units: i128,
    power: i64,
}

impl Scaled {
    /// Both numbers in units of one power of ten, and that power.
    fn align(self, other: Self) -> Option<(i128, i128, i64)> {
        let power = self.power.min(other.power);
        let units = |number: Self| {
            let shift = u32::try_from(number.power.checked_sub(power)?).ok()?;
            number.units.checked_mul(10_i128.checked_pow(shift)?)
        };
        Some((units(self)?, units(other)?, power))
    }

    fn distance(self, other: Self) -> Option<Self> {
        let (one, other, power) = self.align(other)?;
        Some(Self { units: one.checked_sub(other)?.checked_abs()?, power })
    }

    fn times_size_of(self, other: Self) -> Option<Self> {
        let units = self.units.checked_mul(other.units.checked_abs()?)?;
        Some(Self { units, power: self.power.checked_add(other.power)? })
    }
}

/// The part of a number that was read last.
#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Nothing,
    Sign,
    Whole,
    BarePoint,
    Fraction,
    E,
    ExponentSign,
    Exponent,
    Invalid,
}

/// A token of any length read as a number, a piece at a time, in bounded memory.
#[derive(Clone, Default)]
pub struct Decimal {
    part: Part,
    negative: bool,
    /// The digits from the first that is not zero.
    digits: String,
    /// Whether a digit other than zero did not fit in `digits`.
    inexact: bool,
    /// How many places after the start of `digits` the point stands.
    point: i64,
    exponent: i64,
    exponent_negative: bool,
}

impl Decimal {
    pub fn of(token: &[u8]) -> Self {
        let mut number = Self::default();
        number.push(token);
        number
    }

    /// Whether more text could still make this a number.
    pub fn is_possible(&self) -> bool {
        self.part != Part::Invalid
    }

    pub fn push(&mut self, piece: &[u8]) {
        for &byte in piece {
            self.part = match (self.part, byte) {
                (Part::Nothing, b'+' | b'-') => {
                    self.negative = byte == b'-';
                    Part::Sign
                }
                (Part::Nothing | Part::Sign | Part::Whole, b'0'..=b'9') => {
                    self.point += i64::from(self.push_digit(byte));
                    Part::Whole
                }
                (Part::Nothing | Part::Sign, b'.') => Part::BarePoint,
                (Part::Whole, b'.') => Part::Fraction,
                (Part::BarePoint | Part::Fraction, b'0'..=b'9') => {
                    self.point -= i64::from(!self.push_digit(byte));
                    Part::Fraction
                }
                (Part::Whole | Part::Fraction, b'e' | b'E') => Part::E,
                (Part::E, b'+' | b'-') => {
                    self.exponent_negative = byte == b'-';
                    Part::ExponentSign
                }
                (Part::E | Part::ExponentSign | Part::Exponent, b'0'..=b'9') => {
                    let digit = i64::from(byte - b'0');
                    self.exponent = self.exponent.saturating_mul(10).saturating_add(digit);
                    Part::Exponent
                }
                _ => {
                    self.part = Part::Invalid;
                    return;
                }
            };
        }
    }

    /// Returns whether the digit is significant, which a leading zero is not.
    fn push_digit(&mut self, digit: u8) -> bool {
        match self.digits.len() {
            0 if digit == b'0' => return false,
            KEPT_DIGITS => self.inexact |= digit != b'0',
            _ => self.digits.push(char::from(digit)),
        }
        true
    }

    /// The sign, digits and power of the number written as ±0.digits × 10^power.
    fn normal(&self) -> Option<(bool, &str, i64)> {
        if !matches!(self.part, Part::Whole | Part::Fraction | Part::Exponent) {
            return None;
        }
        if self.digits.is_empty() {
            return Some((false, "", 0));
        }
        let digits = if self.inexact { &self.digits } else { self.digits.trim_end_matches('0') };
        let exponent = if self.exponent_negative { -self.exponent } else { self.exponent };
        Some((self.negative, digits, self.point.saturating_add(exponent)))
    }

    /// The nearest double, if this is a number and that is finite.
    pub fn value(&self) -> Option<f64> {
        let (negative, digits, power) = self.normal()?;
        let written = format!("0.{digits}{}e{}", u8::from(self.inexact), power.clamp(-999, 999));
        let size: f64 = written.parse().ok()?;
        size.is_finite().then_some(if negative { -size } else { size })
    }

    /// Whether both are known to be the very same number, however they are written.
    pub fn equals(&self, other: &Self) -> bool {
        !self.inexact && !other.inexact && self.normal().is_some_and(|n| Some(n) == other.normal())
    }

    fn scaled(&self) -> Option<Scaled> {
        let (negative, digits, power) = self.normal()?;
        let size: i128 = if digits.is_empty() { 0 } else { digits.parse().ok()? };
        let power = power.checked_sub(digits.len() as i64)?;
        Some(Scaled { units: if negative { -size } else { size }, power })
    }
}
