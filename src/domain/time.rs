use std::fmt;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::locale::{Text, text};

/// An instant: milliseconds since 1970 in SQL, and RFC 3339 in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, utoipa::ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub struct Time(pub i64);

impl Time {
    /// The start of the year 9999.
    pub const NEVER: Self = Self(253_370_764_800_000);

    pub fn plus_seconds(self, seconds: i64) -> Self {
        Self(self.0.saturating_add(seconds.saturating_mul(1000)))
    }

    /// Whole minutes, rounded down.
    pub fn minutes_since(self, earlier: Self) -> i64 {
        (self.0 - earlier.0).div_euclid(60_000)
    }

    /// Whole seconds, rounded up, and never negative.
    pub fn seconds_until(self, later: Self) -> u64 {
        u64::try_from(later.0 - self.0).unwrap_or(0).div_ceil(1000)
    }

    /// `format` is as for `strftime`.
    pub fn in_zone(self, zone: &str, format: &str) -> String {
        let zone = time_zone(zone).unwrap_or(TimeZone::UTC);
        self.timestamp().to_zoned_datetime(zone).strftime(format).to_string()
    }

    /// For people, with the zone's name. Whole minutes get no seconds.
    pub fn zoned(self, zone: &str) -> Text {
        let part = |format| self.in_zone(zone, format);
        let number = |format| part(format).parse::<u32>().unwrap_or_default();
        text!(
            "date-time",
            weekday = text!("date-weekday", number = number("%u")),
            day = number("%-d"),
            month = text!("date-month", number = number("%-m")),
            year = part("%Y"),
            time = part(if self.0 % 60_000 == 0 { "%H:%M" } else { "%H:%M:%S" }),
            zone
        )
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }
}

impl From<Timestamp> for Time {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_millisecond())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.timestamp().fmt(f)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Timestamp::deserialize(deserializer).map(Self::from)
    }
}

/// Reads a zone's name, such as `Asia/Shanghai`, or an offset, such as `+08:00`.
pub fn time_zone(name: &str) -> Result<TimeZone, String> {
    let offset = || -> Option<Offset> {
        let offset = name.strip_prefix("UTC").unwrap_or(name);
        jiff::fmt::strtime::parse("%:z", offset).ok()?.offset()
    };
    offset()
        .map(TimeZone::fixed)
        .or_else(|| TimeZone::get(name).ok())
        .ok_or_else(|| format!("`{name}` is not a time zone such as Europe/Berlin, UTC or +08:00."))
}
