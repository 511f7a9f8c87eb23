//! Optimisation problems: a valid output has a value, and its points are derived from that.

use serde::{Deserialize, Serialize};

use super::words::word_enum;
use crate::locale::{Locales, Text, text};

word_enum! {
    /// Whether a higher or a lower value is better.
    #[derive(Default)]
    Objective {
        #[default]
        Max = "max",
        Min = "min",
    }
}

word_enum! {
    /// How a value becomes points.
    Scale {
        /// A test's points are its value, and have no maximum.
        Raw = "raw",
        /// Against the best value that counts.
        Relative = "relative",
        /// Against a fixed value for each test.
        Target = "target",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    pub objective: Objective,
    pub scale: Scale,
}

impl Objective {
    pub fn default_scale(self) -> Scale {
        if self == Self::Max { Scale::Raw } else { Scale::Relative }
    }

    pub fn prefers(self, value: f64, other: f64) -> bool {
        if self == Self::Max { value > other } else { value < other }
    }

    /// From 0 to 1, for two numbers that are not negative.
    pub fn marks(self, value: f64, standard: f64) -> f64 {
        match self {
            _ if !self.prefers(standard, value) => 1.0,
            Self::Max => value / standard,
            Self::Min => standard / value,
        }
    }
}

impl Goal {
    /// Whether a better output can always come, so that the problem is never solved.
    pub fn is_open_ended(self) -> bool {
        self.scale != Scale::Target
    }

    pub fn in_words(self) -> Text {
        let first = match self.objective {
            Objective::Max => text!("goal-higher"),
            Objective::Min => text!("goal-lower"),
        };
        let second = match self.scale {
            Scale::Raw => text!("goal-raw"),
            Scale::Relative => text!("goal-relative"),
            Scale::Target => text!("goal-target"),
        };
        text!("sentences", first, second)
    }
}

/// A value or a score as people read it, with commas between its thousands.
pub fn grouped(number: f64) -> String {
    Locales::english().grouped(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_a_ratio_of_at_most_one_and_equal_values_get_them_all() {
        for (objective, value, standard, marks) in [
            (Objective::Max, 30.0, 40.0, 0.75),
            (Objective::Max, 50.0, 40.0, 1.0),
            (Objective::Max, 0.0, 40.0, 0.0),
            (Objective::Max, 0.0, 0.0, 1.0),
            (Objective::Min, 40.0, 30.0, 0.75),
            (Objective::Min, 0.0, 30.0, 1.0),
            (Objective::Min, 5.0, 0.0, 0.0),
            (Objective::Min, 0.0, 0.0, 1.0),
        ] {
            assert_eq!(objective.marks(value, standard), marks, "{objective} {value} {standard}");
        }
    }

    #[test]
    fn thousands_are_grouped() {
        let shown = [0.0, 999.0, -1234.5678, 4_126_100.0].map(grouped);
        assert_eq!(shown, ["0", "999", "-1,234.5678", "4,126,100"]);
    }
}
