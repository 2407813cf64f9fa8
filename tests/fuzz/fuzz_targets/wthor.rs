//! Any bytes give legal games or errors, and the same ones however they are cut.

#![no_main]

use othello::record::Found;
use othello::record::wthor::{Names, Reader, name_lines};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let read = |length: usize| {
        let mut reader = Reader::new(Names::default());
        let found: Found = input.chunks(length).flat_map(|piece| reader.feed(piece)).collect();
        [found, reader.finish()].concat()
    };
    let found = read(input.len().max(1));
    assert_eq!(found, read(7));
    found.iter().flatten().for_each(othello_fuzz::check_record);
    name_lines(input, 20);
});
