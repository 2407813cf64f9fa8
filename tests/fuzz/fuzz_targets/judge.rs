//! Any bytes give an answer or an error, and the same one however they are cut.

#![no_main]

use othello::judge::{Judge, OnIllegal};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let judged = |piece: usize| {
        let mut judge = Judge::new(OnIllegal::Raise);
        let fed = input.chunks(piece).try_for_each(|piece| judge.feed(piece));
        let result = fed.and_then(|()| judge.finish()).map_err(|e| (e.line, e.to_string()));
        (judge.take_answer().to_vec(), result)
    };
    assert_eq!(judged(1), judged(usize::MAX));
});
