//! Any text gives a board or an error, and a board reads back from its own notation.

#![no_main]

use othello::Position;
use othello::rules::PastedBoard;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let read = |text: &str| PastedBoard::parse(text)?.position_or_black(None);
    let boards = [read(input), Position::from_fen(input)];
    for position in boards.into_iter().flatten() {
        for text in [position.obf(), position.fen()] {
            assert_eq!(read(&text), Ok(position));
        }
    }
});
