//! Any bytes are told apart by format; a game in them reads back as a transcript.

#![no_main]

use othello::Game;
use othello::record::{Format, Options, read_pasted};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = Format::refuse_foreign(input);
    let text = String::from_utf8_lossy(input);
    let found = read_pasted(&text, Options { is_one_game: true, ..Options::default() });
    for record in found.into_iter().flatten() {
        let game = Game::from_transcript(&record.moves.transcript(), record.moves.start());
        assert_eq!(game, Ok(record.moves.game()));
    }
});
