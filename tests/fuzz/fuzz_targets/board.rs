//! Any text gives a board or an error, and a board reads back from its own notation.

#![no_main]

use othello::Position;
use othello::rules::PastedBoard;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let boards = [PastedBoard::parse(input).map(|board| board.position), Position::from_fen(input)];
    for position in boards.into_iter().flatten() {
        for text in [position.obf(), position.fen()] {
            assert_eq!(PastedBoard::parse(&text).map(|board| board.position), Ok(position));
        }
    }
});
