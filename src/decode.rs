//! Text files as people save them, turned into UTF-8 a piece at a time.

/// How a file's bytes stand for characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// UTF-8; a byte that is not valid there is read as Windows-1252, which covers Latin-1.
    Bytes,
    /// UTF-16 or UTF-32.
    Wide { width: usize, big_endian: bool },
}

/// Windows-1252 from 0x80 to 0x9f. Above that it agrees with Unicode.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// The character for a byte of Windows-1252 or Latin-1 text.
pub fn legacy_char(byte: u8) -> char {
    match byte {
        0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    }
}

/// Decodes a stream whose encoding is told by its first bytes. It never fails, and a piece may end
/// in the middle of a character. A byte-order mark comes out as U+FEFF.
///
/// ```
/// let mut decoder = othello::decode::Decoder::default();
/// assert_eq!(decoder.push(b"f\x005\x00d"), "f5");
/// assert_eq!(decoder.push(b"\x006\x00"), "d6");
/// assert_eq!(decoder.finish(), "");
/// ```
#[derive(Debug, Default)]
pub struct Decoder {
    encoding: Option<Encoding>,
    undecoded: Vec<u8>,
    text: String,
}

impl Decoder {
    /// The text that `bytes` completes.
    pub fn push<'a>(&'a mut self, bytes: &'a [u8]) -> &'a str {
        if self.encoding == Some(Encoding::Bytes)
            && self.undecoded.is_empty()
            && let Ok(text) = str::from_utf8(bytes)
        {
            return text;
        }
        self.undecoded.extend_from_slice(bytes);
        self.decode(false)
    }

    /// The text of whatever is left when the stream ends.
    pub fn finish(&mut self) -> &str {
        self.decode(true)
    }

    fn decode(&mut self, is_last: bool) -> &str {
        self.text.clear();
        self.encoding = self.encoding.or_else(|| sniff(&self.undecoded, is_last));
        let left = match self.encoding {
            None => self.undecoded.len(),
            Some(Encoding::Bytes) => self.decode_bytes(is_last),
            Some(Encoding::Wide { width, big_endian }) => self.decode_wide(width, big_endian),
        };
        // An end-of-file mark or a line end is often added to a wide file as a single byte.
        if is_last && left > 0 {
            let stray = &self.undecoded[self.undecoded.len() - left..];
            let is_harmless = stray.iter().all(u8::is_ascii_control);
            self.text.extend((!is_harmless).then_some(char::REPLACEMENT_CHARACTER));
        }
        self.undecoded.drain(..self.undecoded.len() - left);
        &self.text
    }

    /// Returns how many bytes must wait for the next piece.
    fn decode_bytes(&mut self, is_last: bool) -> usize {
        let mut chunks = self.undecoded.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            self.text.push_str(chunk.valid());
            let invalid = chunk.invalid();
            let is_cut_short = str::from_utf8(invalid).is_err_and(|e| e.error_len().is_none());
            if is_cut_short && !is_last && chunks.peek().is_none() {
                return invalid.len();
            }
            self.text.extend(invalid.iter().copied().map(legacy_char));
        }
        0
    }

    /// Returns how many bytes must wait for the next piece.
    fn decode_wide(&mut self, width: usize, big_endian: bool) -> usize {
        let value = |unit: &[u8]| {
            let append = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
            if big_endian { unit.iter().fold(0, append) } else { unit.iter().rfold(0, append) }
        };
        let mut units = self.undecoded.chunks_exact(width).map(value).peekable();
        let left = self.undecoded.len() % width;
        while let Some(mut code) = units.next() {
            if width == 2 && (0xd800..0xdc00).contains(&code) {
                if units.peek().is_none() {
                    return left + width;
                }
                if let Some(low) = units.next_if(|low| (0xdc00..0xe000).contains(low)) {
                    code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
                }
            }
            self.text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        left
    }
}

/// The encoding, by its byte-order mark or by the zeros around a first ASCII character.
/// Two bytes settle plain text, so that the first typed line is not kept waiting.
fn sniff(start: &[u8], is_last: bool) -> Option<Encoding> {
    let wide = |width, big_endian| Some(Encoding::Wide { width, big_endian });
    match start {
        [0xff, 0xfe, 0, 0, ..] | [1..=0xff, 0, 0, 0, ..] => wide(4, false),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0xff, ..] => wide(4, true),
        [] | [_] | [0xff, 0xfe, ..] | [_, 0, ..] if start.len() < 4 && !is_last => None,
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => wide(2, false),
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => wide(2, true),
        _ => Some(Encoding::Bytes),
    }
}
