//! Bytes to text: chardetng names the encoding of what is not UTF-8, and encoding_rs decodes it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// A Western domain makes a lone `Hélène` Windows-1252, where no domain makes her Polish.
const DOMAIN: &[u8] = b"fr";

/// Decodes one file, a piece at a time.
///
/// ```
/// let mut decoder = othello::text::Decoder::default();
/// assert_eq!(decoder.decode(b"Zo\xe9\n"), "Zoé\n");
/// assert_eq!(decoder.guessed(), Some("windows-1252"));
/// ```
#[derive(Default)]
pub struct Decoder {
    detector: Option<EncodingDetector>,
    declared: Option<&'static Encoding>,
}

impl Decoder {
    /// Takes the encoding that the file names in place of a guess, and says whether it is known.
    /// Lines of UTF-8 stay so, because an editor that saves a file again leaves that name in it.
    pub fn declare(&mut self, label: &[u8]) -> bool {
        let known = Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible());
        self.declared = known.filter(|encoding| *encoding != UTF_8);
        known.is_some()
    }

    /// The text of `piece`, which must not end inside a character. It goes by lines, since files
    /// that were joined may differ in their encodings.
    pub fn decode<'a>(&mut self, piece: &'a [u8]) -> Cow<'a, str> {
        if let Ok(text) = str::from_utf8(piece) {
            return text.into();
        }
        let lines = || piece.split_inclusive(|byte| b"\r\n".contains(byte));
        let encoding = self.declared.unwrap_or_else(|| {
            let detector = self
                .detector
                .get_or_insert_with(|| EncodingDetector::new(Iso2022JpDetection::Deny));
            for line in lines().filter(|line| str::from_utf8(line).is_err()) {
                detector.feed(line, false);
            }
            guess(detector)
        });
        let decoded = lines().map(|line| match str::from_utf8(line) {
            Ok(text) => text.into(),
            Err(_) => encoding.decode_without_bom_handling(line).0,
        });
        decoded.collect::<String>().into()
    }

    /// The name of the encoding, once a line has not been UTF-8.
    pub fn guessed(&self) -> Option<&'static str> {
        self.detector.as_ref().map(|detector| guess(detector).name())
    }
}

fn guess(detector: &EncodingDetector) -> &'static Encoding {
    detector.guess(Some(DOMAIN), Utf8Detection::Deny)
}
