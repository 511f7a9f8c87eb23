//! The code page of a zip's names, which Windows writes without saying which it is.
//!
//! A few short names are too little for a detector alone, and it does not know DOS's Western
//! page. So it decides only what the shape of the words leaves open.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GBK, IBM866, SHIFT_JIS};

/// `names` holds those that are not UTF-8, a line each. None stands for the format's own CP437.
pub fn guess(names: &[u8]) -> Option<&'static Encoding> {
    let read = |page: &'static Encoding| {
        page.decode_without_bom_handling_and_without_replacement(names)
            .map(|text| Vec::from_iter(text.chars()))
    };
    let is_kana = |c: &char| ('ぁ'..='ー').contains(c);
    let is_russian = |c: &char| c.is_ascii() || c.is_alphabetic() || *c == '№';
    let russian = read(IBM866).filter(|text| text.iter().all(is_russian));
    let japanese = read(SHIFT_JIS).filter(|text| !text.iter().any(|c| ('｡'..='ﾟ').contains(c)));
    let has_kana = japanese.iter().flat_map(|it| it.windows(2)).any(|it| it.iter().all(is_kana));
    if has_kana {
        return Some(SHIFT_JIS);
    }
    if is_western(names) {
        return None;
    }
    // Everyday kanji start with the bytes of Russian capitals.
    let is_everyday = |c: &char| SHIFT_JIS.encode(c.encode_utf8(&mut [0; 4])).0[0] <= 0x98;
    let is_everyday_japanese = japanese.as_ref().is_some_and(|it| it.iter().all(is_everyday));
    if russian.as_deref().is_some_and(has_russian_words) && !is_everyday_japanese {
        return Some(IBM866);
    }
    let is_vowel = |c: &char| "аеёиоуыэюяАЕЁИОУЫЭЮЯ".contains(*c);
    if is_everyday_japanese && !russian.iter().flatten().any(is_vowel) {
        return Some(SHIFT_JIS);
    }
    // Everyday Chinese lies in the upper part of GBK, where both bytes are from 0xA1.
    let chinese = read(GBK).map(|_| names.iter().all(|byte| !(0x80..=0xa0).contains(byte)));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(names, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let fits = [
        (detected, [IBM866, GBK, SHIFT_JIS].contains(&detected)),
        (GBK, chinese == Some(true)),
        (SHIFT_JIS, japanese.is_some()),
        (IBM866, russian.is_some()),
    ];
    fits.into_iter().find_map(|(page, fits)| fits.then_some(page))
}

/// None where the name is UTF-8, or is not of this page.
pub fn decode(page: &'static Encoding, name: &[u8]) -> Option<String> {
    // A Chinese character can happen to be one of UTF-8's pairs of bytes.
    let is_chance = |name: &str| page == GBK && name.chars().all(|c| c.len_utf8() <= 2);
    if str::from_utf8(name).is_ok_and(|name| !is_chance(name)) {
        return None;
    }
    page.decode_without_bom_handling_and_without_replacement(name).map(Into::into)
}

/// Accented letters, as a minority in words of Latin ones.
fn is_western(names: &[u8]) -> bool {
    let words = names.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let letters: Vec<u8> = words.filter(|word| !word.is_ascii()).flatten().copied().collect();
    let accented = letters.iter().filter(|byte| !byte.is_ascii());
    let is_letter = |byte: &u8| matches!(byte, 0x80..=0xa7 | 0xb5..=0xb7 | 0xc6 | 0xe1 | 0xe4);
    accented.clone().all(is_letter) && accented.count() * 2 <= letters.len()
}

/// Another page read as Russian has capitals and Latin letters strewn through its words.
fn has_russian_words(text: &[char]) -> bool {
    text.split(|c| !c.is_alphabetic()).filter(|it| !it.iter().all(char::is_ascii)).all(|word| {
        let changes = word.windows(2).filter(|pair| pair[0].is_ascii() != pair[1].is_ascii());
        let rises = |pair: &[char]| pair[0].is_lowercase() && pair[1].is_uppercase();
        changes.count() <= 1 && !word.windows(2).any(rises)
    })
}
