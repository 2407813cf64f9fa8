//! The reader of PGN.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| {
    othello_fuzz::check_reader(othello::record::Format::Pgn, input);
});
