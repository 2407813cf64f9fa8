//! The reader of SGF.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| {
    othello_fuzz::check_reader(othello::record::Format::Sgf, input);
});
