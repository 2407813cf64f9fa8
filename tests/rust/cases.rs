//! Readers for `tests/cases`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use othello::Position;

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
