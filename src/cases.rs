//! Helpers for the unit tests: random positions, and readers for the files in `tests/cases`, which
//! pytest uses too.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::rules::{Colour, Goal, Move, Position, Size, SmallPosition, Squares, Wide};

pub type Row = HashMap<String, String>;

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// The rows of a table, keyed by its header. The word `none` is an empty value.
pub fn table(name: &str) -> Vec<Row> {
    let text = fs::read_to_string(path(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t'));
    let header: Vec<String> = lines.next().unwrap().map(String::from).collect();
    let value = |text: &str| if text == "none" { String::new() } else { text.to_owned() };
    let rows: Vec<Row> =
        lines.map(|cells| header.iter().cloned().zip(cells.map(value)).collect()).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

/// The `.in` files of a folder.
pub fn inputs(folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = files.filter(|file| file.extension().is_some_and(|e| e == "in")).collect();
    assert!(!inputs.is_empty(), "{folder} has no inputs");
    inputs
}

pub fn position(row: &Row) -> Position {
    Position::from_text(&row["board"], row["turn"].parse().unwrap()).unwrap()
}

/// Settings that make proptest try the same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(220);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any discs on any size. One colour often has most of them, so that long runs are common.
pub fn positions() -> impl Strategy<Value = Position> {
    let discs = proptest::collection::vec(any::<u8>(), 256);
    (discs, 0..Size::ALL.len(), 0..3u8, any::<bool>()).prop_map(|(discs, size, skew, is_fewest)| {
        let (size, goal) = (Size::ALL[size], if is_fewest { Goal::Fewest } else { Goal::Most });
        let of = |is_black: bool| {
            let own = |(_, disc): &(_, &u8)| *disc % 4 != 0 && (**disc < 128 >> skew) == is_black;
            size.squares().zip(&discs).filter(own).map(|(at, _)| at).collect::<Squares<Wide>>().0
        };
        Position::new(of(true), of(false), Colour::Black, size).unwrap().with_goal(goal)
    })
}

/// As [`positions`], on boards up to 8x8.
pub fn small_positions() -> impl Strategy<Value = SmallPosition> {
    positions().prop_filter_map("a large board", Position::small)
}

/// A cell of a table, in which `\n` stands for a line end.
pub fn multiline(cell: &str) -> String {
    cell.replace("\\n", "\n")
}

/// The names of `plies`, as the tables write them.
pub fn ply_names(plies: impl Iterator<Item = Move>) -> String {
    let names = plies.map(|ply| ply.map_or("pass".into(), |square| square.to_string()));
    names.collect::<Vec<_>>().join(" ")
}

/// A case file's text, if it is UTF-8. Other encodings are Python's to decode.
pub fn narrow_text(file: &Path) -> Option<String> {
    fs::read_to_string(file).ok().filter(|text| !text.chars().take(4).any(|c| c == '\0'))
}

/// `text` in pieces of `length` characters.
pub fn pieces(text: &str, length: usize) -> Vec<String> {
    text.chars().collect::<Vec<_>>().chunks(length).map(String::from_iter).collect()
}
