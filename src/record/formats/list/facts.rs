//! The lines such as `Black: Ann North` that Othello Sensei writes after a game.

use crate::record::{Fault, Record};

const FIELDS: [&str; 4] = ["Tournament", "Year", "Black", "White"];
const DISCS: [&str; 2] = ["Black disks", "White disks"];
const TAGS: [&str; 2] = ["Round", "Notes"];

/// The key and the value of `line`, if it is one of these.
pub fn split(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = line.split_once(':')?;
    let mut keys = FIELDS.into_iter().chain(DISCS).chain(TAGS);
    Some((keys.find(|known| known.eq_ignore_ascii_case(key.trim()))?, value.trim()))
}

/// Stores one fact. `discs` remembers the two disc counts, which come on separate lines.
pub fn store(
    record: &mut Record,
    discs: &mut [Option<u16>; 2],
    (key, value): (&str, &str),
) -> Result<(), Fault> {
    if value.is_empty() {
        return Ok(());
    }
    let Some(side) = DISCS.iter().position(|known| *known == key) else {
        return record.store(FIELDS, key, value);
    };
    let count = value.parse().ok().filter(|count| *count <= 64);
    discs[side] = Some(count.ok_or(Fault::Unexpected(value.into(), "a number of discs"))?);
    // A game that was never scored has two zeros.
    record.score = discs[0].zip(discs[1]).filter(|score| *score != (0, 0)).or(record.score);
    Ok(())
}
