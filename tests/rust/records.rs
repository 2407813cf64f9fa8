use std::fs;

use othello::record::{Fault, Format, Found, Names, Reader, Record};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cases::{path, table};

const FORMATS: [Format; 5] =
    [Format::Wthor, Format::Pgn, Format::Ggf, Format::Transcripts, Format::Obf];

fn read_as(format: Format, input: &[u8], piece: usize) -> Found {
    let mut reader = Reader::new(format, Names::default());
    let mut found: Found = input.chunks(piece).flat_map(|piece| reader.feed(piece)).collect();
    found.extend(reader.finish());
    found
}

fn read(input: &[u8], piece: usize) -> Found {
    Format::detect(input).map_or_else(|error| vec![Err(error)], |it| read_as(it, input, piece))
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

#[test]
fn good_files_give_their_games_however_they_are_cut() {
    for case in table("records/good.tsv") {
        let input = fs::read(path("records/good").join(&case["file"])).unwrap();
        for piece in [1, 2, 3, 67, 4096] {
            let records: Vec<_> = read(&input, piece).into_iter().map(Result::unwrap).collect();
            assert_eq!(records.len().to_string(), case["games"], "{case:?}");
            let last = records.last().cloned().unwrap_or_default();
            let plies =
                last.moves.history().map(|ply| ply.map_or("pass".into(), |at| at.to_string()));
            assert_eq!(plies.collect::<Vec<_>>().join(" "), case["plies"], "{case:?}");
            assert_eq!(last.moves.game().position(), last.moves.end(), "{case:?}");
            assert_eq!(or_empty(last.black), case["black"]);
            assert_eq!(or_empty(last.score.map(|(b, w)| format!("{b}-{w}"))), case["score"]);
        }
    }
}

#[test]
fn a_broken_game_is_named_and_its_neighbours_are_read() {
    for case in table("records/bad.tsv") {
        let input = fs::read(path("records/bad").join(&case["file"])).unwrap();
        for piece in [1, 4096] {
            let found = read(&input, piece);
            let before: usize = case["before"].parse().unwrap();
            let error = found[before].as_ref().unwrap_err();
            assert_eq!(found.iter().filter(|item| item.is_err()).count(), 1, "{case:?}");
            assert_eq!((found.len() - before - 1).to_string(), case["after"], "{case:?}");
            assert_eq!(matches!(error.fault, Fault::Parse(_)), case["error"] == "ParseError");
            assert_eq!(
                [or_empty(error.game), or_empty(error.line)],
                [&*case["game"], &case["line"]]
            );
            assert!(error.to_string().contains(&case["words"]), "{error}");
        }
    }
}

#[test]
fn stored_files_are_written_again_byte_for_byte() {
    for (ending, format) in ["pgn", "ggf", "txt", "obf"].into_iter().zip(&FORMATS[1..]) {
        let stored = fs::read_to_string(path(&format!("records/written/v1.{ending}"))).unwrap();
        let records = read(stored.as_bytes(), 4096).into_iter().map(Result::unwrap);
        let written: String = records.map(|record| record.to_text(*format).unwrap()).collect();
        assert_eq!(written, stored);
    }
}

fn good_files() -> Vec<Vec<u8>> {
    let files = table("records/good.tsv").into_iter();
    files.map(|case| fs::read(path("records/good").join(&case["file"])).unwrap()).collect()
}

fn assert_reads_back(record: &Record) {
    for format in [Format::Pgn, Format::Ggf] {
        let text = record.to_text(format).unwrap();
        assert_eq!(read(text.as_bytes(), 4096), [Ok(record.clone())], "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_files_read_the_same_in_any_pieces_and_write_back(
        mut input in prop::sample::select(good_files()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>(), 0..3), 1..5),
        piece in 1..40_usize,
    ) {
        for (place, byte, kind) in edits {
            let at = place.index(input.len() + 1);
            match kind {
                0 => input.insert(at, byte),
                1 => input.insert(at, b"[]();{}\"\\%=:/ \n-"[usize::from(byte % 16)]),
                _ => drop(input.drain(at..input.len().min(at + usize::from(byte % 4)))),
            }
        }
        let _ = Format::detect(&input);
        for format in FORMATS {
            let found = read_as(format, &input, 4096);
            prop_assert_eq!(&found, &read_as(format, &input, piece));
            found.iter().flatten().for_each(assert_reads_back);
        }
    }
}
