//! Any text gives an answer or an error, and the same one however it is cut.

#![no_main]

use othello::judge::{Judge, OnIllegal};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let judged = |pieces: Vec<&str>| {
        let mut judge = Judge::new(OnIllegal::Raise);
        let fed = pieces.into_iter().try_for_each(|piece| judge.feed(piece));
        let result = fed.and_then(|()| judge.finish());
        (judge.take_answer().to_vec(), result)
    };
    assert_eq!(judged(input.split_inclusive(|_| true).collect()), judged(vec![input]));
});
