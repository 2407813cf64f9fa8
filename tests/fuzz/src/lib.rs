//! What the fuzz targets for records ask of a reader.

use othello::record::{Format, Found, Options, Reader, Record, read_pasted};

/// Any text gives games and errors, and the same ones however it is cut.
pub fn check_reader(format: Format, text: &str) {
    let read = |pieces: Vec<&str>| {
        let mut reader = Reader::new(format, Options::default());
        let found: Found = pieces.into_iter().flat_map(|piece| reader.feed(piece)).collect();
        [found, reader.finish()].concat()
    };
    let whole = read(vec![text]);
    assert_eq!(whole, read(text.split_inclusive(|_| true).collect()));
    whole.iter().flatten().for_each(check_record);
}

/// A record is a legal game, and reads back from PGN and from GGF.
pub fn check_record(record: &Record) {
    assert_eq!(record.moves.game().position(), record.moves.end());
    for format in [Format::Pgn, Format::Ggf] {
        let text = record.to_text(format).unwrap();
        assert_eq!(read_pasted(&text, Options::default()), [Ok(record.clone())], "{text}");
    }
}
