//! Turns text into records, using memory that does not grow with the file.

use super::formats::{ggf, list, pgn, sgf};
use super::lines::{Lines, Options, TextReader};
use super::{Fault, Format, Found};
use crate::rules::Goal;

/// We give up after this many bytes with no game. Otherwise a small archive could unpack into hours
/// of reading.
const LONGEST_GAP: usize = 8 << 20;

/// Reads one text file. A broken game gives an error in its place, and reading goes on after it.
pub struct Reader {
    format: Box<dyn TextReader>,
    follows_return: bool,
    since_last_game: usize,
    /// If this is the fewest discs, every game gets that goal, whatever its text says.
    goal: Goal,
}

impl Reader {
    /// A reader of `format`.
    pub fn new(format: Format, options: Options) -> Self {
        let format = match format {
            Format::Pgn => Lines::boxed(pgn::Reader::new(options.start)),
            Format::Ggf => Box::new(ggf::Reader::default()),
            Format::Sgf => Box::new(sgf::Reader::new(options.turn)),
            Format::Transcripts | Format::Logistello => Lines::boxed(list::Reader::new(options)),
            Format::Obf => Lines::boxed(list::Reader::of_positions(options)),
        };
        Self { format, follows_return: false, since_last_game: 0, goal: options.start.goal() }
    }

    /// The games that `piece` completes. A file may be cut into pieces anywhere.
    pub fn feed(&mut self, piece: &str) -> Found {
        // Two pieces may share a CRLF.
        let text = piece.strip_prefix('\n').filter(|_| self.follows_return).unwrap_or(piece);
        if !piece.is_empty() {
            self.follows_return = piece.ends_with('\r');
        }
        let mut found = Found::new();
        self.format.text(&text.replace("\r\n", "\n").replace('\r', "\n"), &mut found);
        self.give_goal(&mut found);
        self.since_last_game = if found.is_empty() { self.since_last_game + text.len() } else { 0 };
        if self.since_last_game > LONGEST_GAP {
            found = self.finish();
            found.push(Err(
                Fault::new("there is no game in 8 MiB, the most that is searched").into()
            ));
        }
        found
    }

    /// What is left when the file ends.
    pub fn finish(&mut self) -> Found {
        let mut found = Found::new();
        self.format.finish(&mut found);
        self.give_goal(&mut found);
        found
    }

    fn give_goal(&self, found: &mut Found) {
        if self.goal == Goal::Fewest {
            found.iter_mut().flatten().for_each(|record| record.moves.set_goal(self.goal));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use proptest::prelude::*;

    use super::*;
    use crate::cases::{multiline, narrow_text, path, pieces, ply_names, seeded, table};
    use crate::record::{Record, read_pasted, wthor};

    fn read_as(format: Format, text: &str, length: usize) -> Found {
        let mut reader = Reader::new(format, Options::default());
        let mut found: Found = pieces(text, length).iter().flat_map(|p| reader.feed(p)).collect();
        found.extend(reader.finish());
        found
    }

    /// What a file of tests/cases/records holds, unless only Python can decode it.
    fn read_file(name: &str, length: usize) -> Option<Found> {
        let file = path("records").join(name);
        let bytes = fs::read(&file).unwrap();
        if wthor::is_header(&bytes) {
            let mut reader = wthor::Reader::new(wthor::Names::default());
            let found: Found = bytes.chunks(length).flat_map(|piece| reader.feed(piece)).collect();
            return Some([found, reader.finish()].concat());
        }
        let text = narrow_text(&file)?;
        Some(match Format::of_text(&text) {
            Ok(format) => read_as(format, &text, length),
            Err(error) => vec![Err(error)],
        })
    }

    fn or_empty(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }

    #[test]
    fn good_files_give_their_games_however_they_are_cut() {
        for case in table("records/good.tsv") {
            let name = format!("good/{}", case["file"]);
            for found in [1, 2, 3, 67, 4096].into_iter().filter_map(|n| read_file(&name, n)) {
                let records: Vec<_> = found.into_iter().map(|one| one.expect(&name)).collect();
                assert_eq!(records.len().to_string(), case["games"], "{name}");
                let last = records.last().cloned().unwrap_or_default();
                assert_eq!(ply_names(last.moves.history()), case["plies"], "{name}");
                assert_eq!(last.moves.game().position(), last.moves.end(), "{name}");
                assert_eq!(or_empty(last.black), case["black"], "{name}");
                assert_eq!(or_empty(last.score.map(|(b, w)| format!("{b}-{w}"))), case["score"]);
            }
        }
    }

    #[test]
    fn a_broken_game_is_named_and_its_neighbours_are_read() {
        for case in table("records/bad.tsv") {
            for length in [1, 4096] {
                let found = read_file(&format!("bad/{}", case["file"]), length).unwrap();
                let before: usize = case["before"].parse().unwrap();
                let error = found[before].as_ref().expect_err(&case["file"]);
                assert_eq!(found.iter().filter(|item| item.is_err()).count(), 1, "{case:?}");
                assert_eq!((found.len() - before - 1).to_string(), case["after"], "{case:?}");
                let is_illegal = matches!(error.fault, Fault::Illegal { .. });
                assert_eq!(is_illegal, case["error"] == "IllegalMoveError", "{case:?}");
                let place = [or_empty(error.game), or_empty(error.line)];
                assert_eq!(place, [&*case["game"], &case["line"]], "{case:?}");
                assert!(error.to_string().contains(&case["words"]), "{error}");
            }
        }
    }

    #[test]
    fn pasted_moves() {
        for case in table("pasted-moves.tsv") {
            let found = read_pasted(&multiline(&case["text"]), Options::default());
            match found.into_iter().collect::<Result<Vec<_>, _>>() {
                Ok(records) => {
                    let games: Vec<_> = records.iter().map(|one| one.moves.transcript()).collect();
                    assert_eq!(
                        (games.join(" "), ""),
                        (case["games"].clone(), &*case["error"]),
                        "{}",
                        case["text"]
                    );
                }
                Err(error) => {
                    assert!(case["games"].is_empty(), "{}: {error}", case["text"]);
                    assert!(
                        error.to_string().contains(&case["error"]),
                        "{}: {error}",
                        case["text"]
                    );
                }
            }
        }
    }

    #[test]
    fn stored_files_are_written_again_byte_for_byte() {
        let formats = [Format::Pgn, Format::Ggf, Format::Transcripts, Format::Obf];
        for (name, format) in ["v1.pgn", "v2.ggf", "v1.txt", "v1.obf"].into_iter().zip(formats) {
            let stored = fs::read_to_string(path("records/written").join(name)).unwrap();
            let records = read_pasted(&stored, Options::default()).into_iter().map(Result::unwrap);
            let written: String = records.map(|record| record.to_text(format).unwrap()).collect();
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
            assert_eq!(read_pasted(&text, Options::default()), [Ok(record.clone())], "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn damaged_files_read_the_same_in_any_pieces_and_write_back(
            mut input in prop::sample::select(good_files()),
            edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>(), 0..3), 1..5),
            length in 1..40_usize,
        ) {
            for (place, byte, kind) in edits {
                let at = place.index(input.len() + 1);
                match kind {
                    0 => input.insert(at, byte),
                    1 => input.insert(at, b"[]();{}\"\\%=:/ \n-"[usize::from(byte % 16)]),
                    _ => drop(input.drain(at..input.len().min(at + usize::from(byte % 4)))),
                }
            }
            let binary = wthor::Reader::new(wthor::Names::default()).feed(&input);
            binary.iter().flatten().for_each(assert_reads_back);
            let text = String::from_utf8_lossy(&input);
            for format in Format::ALL {
                let found = read_as(format, &text, 4096);
                prop_assert_eq!(&found, &read_as(format, &text, length));
                found.iter().flatten().for_each(assert_reads_back);
            }
        }
    }
}
