use std::fs;

use othello::judge::{Fault, Judge, JudgeError, OnIllegal, run_judge};

use crate::cases::{inputs, path, table};

/// What the judge says when `input` arrives `piece` bytes at a time.
pub fn in_pieces(input: &[u8], piece: usize) -> (Vec<u8>, Result<(), JudgeError>) {
    let mut judge = Judge::new(OnIllegal::Raise);
    let fed = input.chunks(piece).try_for_each(|piece| judge.feed(piece));
    let result = fed.and_then(|()| judge.finish());
    (judge.take_answer().to_vec(), result)
}

#[test]
fn valid_input_gives_its_answer() {
    for (folder, on_illegal) in [("valid", OnIllegal::Raise), ("ignored", OnIllegal::Ignore)] {
        for file in inputs(&format!("judge/{folder}")) {
            let answer = run_judge(&fs::read(&file).unwrap(), on_illegal).unwrap();
            assert_eq!(answer, fs::read(file.with_extension("out")).unwrap(), "{file:?}");
        }
    }
}

#[test]
fn loose_input_gives_the_samples_answer_however_it_is_cut() {
    let expected = (fs::read(path("judge/valid/sample.out")).unwrap(), Ok(()));
    for file in inputs("judge/loose") {
        for piece in [1, 2, 3, 7, 4096] {
            assert_eq!(in_pieces(&fs::read(&file).unwrap(), piece), expected, "{file:?} {piece}");
        }
    }
}

#[test]
fn bad_input_names_the_cause_and_the_line_and_keeps_the_output() {
    let sample = fs::read_to_string(path("judge/valid/sample.out")).unwrap();
    for case in table("judge/bad/expected.tsv") {
        let input = fs::read(path("judge/bad").join(&case["file"])).unwrap();
        let kept = sample.split_inclusive('\n').take(case["lines_answered"].parse().unwrap());
        let kept: String = kept.collect();
        for piece in [1, 4096] {
            let (output, result) = in_pieces(&input, piece);
            let error = result.unwrap_err();
            assert_eq!(matches!(error.fault, Fault::Parse(_)), case["error"] == "ParseError");
            assert_eq!(error.line.to_string(), case["line"], "{error}");
            assert!(error.to_string().contains(&case["words"]), "{error}");
            assert_eq!(output, kept.as_bytes(), "{error}");
        }
    }
}
