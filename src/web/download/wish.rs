//! What a request's headers ask of a download: a part of it, a compressed form, or nothing if it is
//! known.

use std::ops::Range;

use axum::http::{HeaderMap, header};

use crate::domain::Hash;
use crate::web::body::header_text;

#[derive(Default)]
pub struct Wish {
    pub takes_gzip: bool,
    range: Option<String>,
    if_range: Option<String>,
    if_match: Option<String>,
    if_none_match: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    /// The client has it, under this tag.
    Known(String),
    /// The client wants only the file that it began, and this is another.
    Changed,
    Whole,
    /// Under the tag by which the client knows the file.
    Bytes(Range<u64>, String),
    PastTheEnd,
}

pub fn tag_of(hash: Hash, is_gzipped: bool) -> String {
    format!("\"{hash}{}\"", if is_gzipped { "-gzip" } else { "" })
}

pub fn takes_gzip(headers: &HeaderMap) -> bool {
    let codings = header_text(headers, header::ACCEPT_ENCODING).unwrap_or_default().split(',');
    codings.map(|coding| coding.split_once(';').unwrap_or((coding, ""))).any(|(name, weight)| {
        let weight = weight.split_once('=').and_then(|(_, weight)| weight.trim().parse().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight.is_none_or(|weight: f32| weight > 0.0)
    })
}

impl Wish {
    pub fn of(headers: &HeaderMap) -> Self {
        let text =
            |name| Some(String::from_utf8_lossy(headers.get(name)?.as_bytes()).trim().into());
        Self {
            takes_gzip: takes_gzip(headers),
            range: text(header::RANGE),
            if_range: text(header::IF_RANGE),
            if_match: text(header::IF_MATCH),
            if_none_match: text(header::IF_NONE_MATCH),
        }
    }

    pub fn without_range(self) -> Self {
        Self { range: None, ..self }
    }

    /// A range always counts the file's own bytes, since those are what browsers and `curl` have
    /// saved when a compressed download breaks.
    pub fn part_of(&self, hash: Hash, size: u64) -> Part {
        let tags = [false, true].map(|is_gzipped| tag_of(hash, is_gzipped));
        let own = |tag: &str| tags.iter().find(|own| *own == tag).cloned();
        let names_it = |list: &str| list.split(',').any(|it| it == "*" || own(it.trim()).is_some());
        if !self.if_match.as_deref().is_none_or(names_it) {
            return Part::Changed;
        }
        let mut known = self.if_none_match.iter().flat_map(|list| list.split(',')).map(str::trim);
        let known = known.find_map(|tag| match tag {
            "*" => Some(tags[0].clone()),
            tag => own(tag.trim_start_matches("W/")),
        });
        if let Some(tag) = known {
            return Part::Known(tag);
        }
        let tag = self.if_range.as_deref().map_or(Some(tags[0].clone()), own);
        match self.range.as_deref().and_then(|range| bytes_of(range, size)).zip(tag) {
            None => Part::Whole,
            Some((bytes, _)) if bytes.is_empty() => Part::PastTheEnd,
            Some((bytes, tag)) => Part::Bytes(bytes, tag),
        }
    }
}

/// None for anything but one range of bytes, which HTTP lets a server answer with the whole.
fn bytes_of(range: &str, size: u64) -> Option<Range<u64>> {
    let (unit, range) = range.split_once('=')?;
    let (first, last) = range.split_once('-').filter(|_| unit.eq_ignore_ascii_case("bytes"))?;
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(u64::MAX))
    };
    match (first.trim(), last.trim()) {
        ("", length) => Some(size.saturating_sub(number(length)?)..size),
        (first, "") => Some(number(first)?..size),
        (first, last) => {
            let (first, last) = (number(first)?, number(last)?);
            (first <= last).then(|| first..last.saturating_add(1).min(size))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wish(headers: &[(&'static str, &str)]) -> Wish {
        let header = |(name, value): &(&'static str, &str)| {
            (header::HeaderName::from_static(name), value.parse().unwrap())
        };
        Wish::of(&headers.iter().map(header).collect())
    }

    /// The first four are the examples of RFC 9110, section 14.1.2.
    #[test]
    fn ranges_are_read_as_http_says() {
        let hash = Hash::of("");
        let bytes = |range| Part::Bytes(range, tag_of(hash, false));
        for (range, part) in [
            ("bytes=0-499", bytes(0..500)),
            ("bytes=500-999", bytes(500..1000)),
            ("bytes=-500", bytes(9500..10_000)),
            ("bytes=9500-", bytes(9500..10_000)),
            ("bytes=9999-99999999999999999999999", bytes(9999..10_000)),
            ("BYTES=-20000", bytes(0..10_000)),
            ("bytes=10000-", Part::PastTheEnd),
            ("bytes=20000-30000", Part::PastTheEnd),
            ("bytes=-0", Part::PastTheEnd),
            ("bytes=0-0,-1", Part::Whole),
            ("bytes=5-4", Part::Whole),
            ("bytes=+1-", Part::Whole),
            ("bytes=-", Part::Whole),
            ("lines=1-2", Part::Whole),
        ] {
            assert_eq!(wish(&[("range", range)]).part_of(hash, 10_000), part, "{range}");
        }
    }

    #[test]
    fn a_part_is_given_only_of_the_file_that_the_client_began() {
        let (hash, other) = (Hash::of("new"), tag_of(Hash::of("old"), false));
        let part = |tag: &str| wish(&[("range", "bytes=4-"), ("if-range", tag)]).part_of(hash, 9);
        let gzipped = tag_of(hash, true);
        assert_eq!(part(&gzipped), Part::Bytes(4..9, gzipped.clone()));
        for stale in [&other, &format!("W/{gzipped}"), "Wed, 21 Oct 2015 07:28:00 GMT"] {
            assert_eq!(part(stale), Part::Whole, "{stale}");
        }
        let only = |tag: &str| wish(&[("range", "bytes=4-"), ("if-match", tag)]).part_of(hash, 9);
        assert_eq!((only(&other), only(&gzipped)), (Part::Changed, part(&tag_of(hash, false))));
        let known = wish(&[("if-none-match", &format!("{other}, W/{gzipped}"))]);
        assert_eq!(known.part_of(hash, 9), Part::Known(gzipped));
    }

    #[test]
    fn gzip_is_used_only_where_it_is_welcome() {
        for (codings, takes) in
            [("br, GZIP", true), ("gzip;q=0.5", true), ("gzip; q=0", false), ("identity", false)]
        {
            assert_eq!(wish(&[("accept-encoding", codings)]).takes_gzip, takes, "{codings}");
        }
    }
}
