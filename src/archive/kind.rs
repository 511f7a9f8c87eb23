//! Tells archives by their first bytes.

/// One tar header, which is longer than any other mark.
pub const HEAD: u64 = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Zip,
    Tar,
    Gzip,
    Unread(&'static str),
}

const MARKS: &[(&[u8], Kind)] = &[
    (b"PK\x03\x04", Kind::Zip),
    (b"PK\x05\x06", Kind::Zip),
    (b"PK00PK\x03\x04", Kind::Zip),
    (b"PK\x07\x08", Kind::Zip),
    (b"\x1f\x8b\x08", Kind::Gzip),
    (b"Rar!\x1a\x07", Kind::Unread("RAR")),
    (b"7z\xbc\xaf\x27\x1c", Kind::Unread("7z")),
    (b"\xfd7zXZ\0", Kind::Unread("xz")),
    (b"\x28\xb5\x2f\xfd", Kind::Unread("zstd")),
    (b"\x04\x22\x4d\x18", Kind::Unread("lz4")),
    (b"LZIP\x01", Kind::Unread("lzip")),
    (b"\x1f\x9d\x90", Kind::Unread("compress (.Z)")),
    (b"MSCF\0\0\0\0", Kind::Unread("cabinet")),
];

impl Kind {
    pub fn of(head: &[u8]) -> Option<Self> {
        if is_tar(head) {
            return Some(Self::Tar);
        }
        // All of bzip2's mark is printable, so take enough of it not to catch an output.
        if head.starts_with(b"BZh") && head.get(4..10) == Some(b"1AY&SY") {
            return Some(Self::Unread("bzip2"));
        }
        MARKS.iter().find(|(mark, _)| head.starts_with(mark)).map(|(_, kind)| *kind)
    }
}

/// The oldest tar files have no mark, so go by the header's checksum.
fn is_tar(head: &[u8]) -> bool {
    if matches!(head.get(257..263), Some(b"ustar\0")) || head.get(257..265) == Some(b"ustar  \0") {
        return true;
    }
    let Some(block) = head.get(..HEAD as usize) else { return false };
    let unsummed = 148..156;
    let bytes = block.iter().enumerate();
    let sum = bytes.map(|(at, byte)| u32::from(if unsummed.contains(&at) { b' ' } else { *byte }));
    block.contains(&0) && ::tar::Header::from_byte_slice(block).cksum().ok() == Some(sum.sum())
}
