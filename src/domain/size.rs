use std::fmt;
use std::str::FromStr;

use crate::locale::{Argument, IntoArgument, text};

/// A number of bytes, read and written as people do: `256MiB`, `1.5 GB`, `4096`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u64);

impl Size {
    /// A number, and its unit.
    fn in_units(self) -> (f64, &'static str) {
        let units = [("TiB", 1u64 << 40), ("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];
        let (name, unit) = units.into_iter().find(|(_, unit)| self.0 >= *unit).unwrap_or(("B", 1));
        (self.0 as f64 / unit as f64, name)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.in_units() {
            (number, unit) if number.fract() == 0.0 => write!(f, "{number} {unit}"),
            (number, unit) => write!(f, "{number:.1} {unit}"),
        }
    }
}

impl IntoArgument for Size {
    fn argument(&self) -> Argument {
        let (number, unit) = self.in_units();
        text!("size", number = (number * 10.0).round() / 10.0, unit).argument()
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = || format!("`{text}` is not a size such as 4096, 500KB or 256MiB");
        let text = text.trim();
        let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let number: f64 = text[..digits].parse().map_err(|_| fault())?;
        let unit: u64 = match text[digits..].trim().to_ascii_lowercase().as_str() {
            "" | "b" => 1,
            "k" | "kib" => 1 << 10,
            "m" | "mib" => 1 << 20,
            "g" | "gib" => 1 << 30,
            "t" | "tib" => 1 << 40,
            "kb" => 1_000,
            "mb" => 1_000_000,
            "gb" => 1_000_000_000,
            "tb" => 1_000_000_000_000,
            _ => return Err(fault()),
        };
        let bytes = number * unit as f64;
        // Sizes are summed and stored as signed integers, so leave room above them.
        if bytes < (1u64 << 60) as f64 { Ok(Self(bytes as u64)) } else { Err(fault()) }
    }
}

#[cfg(test)]
mod tests {
    use super::Size;

    #[test]
    fn sizes_are_read_and_written_with_units() {
        assert_eq!("256MiB".parse(), Ok(Size(256 << 20)));
        assert_eq!(" 1.5 kb".parse(), Ok(Size(1500)));
        assert!("lots".parse::<Size>().is_err());
        assert!("99999999999T".parse::<Size>().is_err());
        assert_eq!(Size(256 << 20).to_string(), "256 MiB");
        assert_eq!(Size(1536).to_string(), "1.5 KiB");
    }
}
