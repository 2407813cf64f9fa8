//! The reader of transcripts, Logistello and diagrams.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| {
    othello_fuzz::check_reader(othello::record::Format::Transcripts, input);
});
