//! WTHOR: a 16-byte header, then 68 bytes a game. Names are in two files beside it.

use std::sync::Arc;

use crate::record::{Fault, Found, Moves, Record, RecordError, Tags};
use crate::rules::kernel::Kernel;
use crate::rules::{Colour::Black, Size::Eight, SmallPosition, Square};
use crate::text::counted;
use crate::with_kernel;

const HEADER: usize = 16;
const GAME: usize = 68;
const SCORE_AT: usize = 6;
const MOVES_AT: usize = 8;

/// Each move must wait for the one before it, so replaying several games in step is faster.
const GAMES_AT_ONCE: usize = 4;

/// The square of each byte: `10 * row + column`.
const SQUARES: [Option<Square>; 256] = {
    let mut squares = [None; 256];
    let mut index = 0;
    while index < 64 {
        let square = Square::from_index(index);
        squares[(10 * square.row() + square.col()) as usize] = Some(square);
        index += 1;
    }
    squares
};

/// Whether a file starts as WTHOR does.
///
/// WTHOR has no magic number. We look for the century in the first byte, or for the usual values
/// later in the header. No text starts with either.
pub fn is_header(head: &[u8]) -> bool {
    matches!(head, [19..=21, ..] | [_, _, _, _, _, _, _, 0, 0, 0, _, 7 | 8, 0 | 8 | 10, 0 | 1, ..])
}

/// The names in a `.JOU` or `.TRN` file, one on each line. The file has `width` bytes for each
/// name.
pub fn name_lines(file: &[u8], width: usize) -> Vec<u8> {
    let mut lines = Vec::with_capacity(file.len());
    for slot in file.get(HEADER..).unwrap_or_default().chunks_exact(width.max(1)) {
        let name = slot.iter().take_while(|byte| **byte != 0);
        lines.extend(name.map(|byte| if *byte == b'\n' { b' ' } else { *byte }));
        lines.push(b'\n');
    }
    lines
}

/// Names by their numbers. It is cheap to clone, so that many files can share one list.
#[derive(Clone, Debug, Default)]
pub struct NameList(Arc<[Arc<str>]>);

impl NameList {
    /// The list whose [`name_lines`] decode to `text`.
    pub fn new(text: &str) -> Self {
        Self(text.lines().map(|name| name.trim().into()).collect())
    }

    fn name(&self, number: u16) -> Option<Arc<str>> {
        self.0.get(usize::from(number)).cloned()
    }
}

/// What WTHOR games refer to by number.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// From the `.JOU` file.
    pub players: NameList,
    /// From the `.TRN` file.
    pub events: NameList,
}

struct Header {
    games: u64,
    year: Option<Arc<str>>,
    theoretical_empties: u16,
}

impl Header {
    fn new(bytes: &[u8]) -> Result<Self, Fault> {
        let games = u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]).into();
        let (names, year) = (u16_at(bytes, 8), u16_at(bytes, 10));
        let refusal = match (bytes[12], bytes[13]) {
            (0 | 8, 0) if games == 0 && names > 0 => {
                "a WTHOR list of names; read the .wtb beside it"
            }
            (0 | 8, 0) => {
                return Ok(Self {
                    games,
                    year: (year > 0).then(|| year.to_string().into()),
                    theoretical_empties: if bytes[14] == 0 { 22 } else { bytes[14].into() },
                });
            }
            (0 | 8, 1) => "a WTHOR file of puzzles (solitaires); only games are read",
            (10, _) => "a WTHOR file of 10x10 games; in WTHOR, only 8x8 is read",
            _ => "no WTHOR file: bytes 12 and 13 should give the board size and the kind of file",
        };
        Err(Fault::OtherFile(refusal.into()))
    }
}

fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// Reads one file of games. A broken game gives an error in its place.
pub struct Reader {
    names: Names,
    header: Option<Header>,
    unread: Vec<u8>,
    games_read: u64,
    has_given_up: bool,
}

impl Reader {
    /// A reader that looks names up in `names`.
    pub fn new(names: Names) -> Self {
        Self { names, header: None, unread: Vec::new(), games_read: 0, has_given_up: false }
    }

    /// The games that `piece` completes. A file may be cut into pieces anywhere.
    pub fn feed(&mut self, piece: &[u8]) -> Found {
        let mut found = Found::new();
        if !self.has_given_up {
            self.unread.extend_from_slice(piece);
            if let Err(error) = self.read_games(&mut found) {
                found.push(Err(error));
                self.has_given_up = true;
            }
        }
        found
    }

    /// Ends the file. Returns an error if it has ended too soon.
    pub fn finish(&mut self) -> Found {
        let mut found = Found::new();
        match &self.header {
            _ if self.has_given_up => {}
            None => {
                found.push(Err(Fault::new("the file ends within WTHOR's 16-byte header").into()))
            }
            Some(header) if self.games_read < header.games => {
                let (claimed, held) = (counted(header.games, "game"), self.games_read);
                let message =
                    format!("the header claims {claimed}, but the file ends after {held}");
                found.push(Err(in_game(held, self.unread.len(), Fault::new(message))));
            }
            Some(_) => {}
        }
        found
    }

    fn read_games(&mut self, found: &mut Found) -> Result<(), RecordError> {
        if self.header.is_none() && self.unread.len() >= HEADER {
            self.header = Some(Header::new(self.unread.drain(..HEADER).as_slice())?);
        }
        let Some(header) = &self.header else { return Ok(()) };
        let (games, _) = self.unread.as_chunks::<GAME>();
        let count = (header.games - self.games_read).min(games.len() as u64) as usize;
        found.reserve(count);
        for group in games[..count].chunks(GAMES_AT_ONCE) {
            let mut padded = [[0; GAME]; GAMES_AT_ONCE];
            padded[..group.len()].copy_from_slice(group);
            let replayed = with_kernel!(|kernel| replay(kernel, &padded));
            for (game, moves) in group.iter().zip(replayed) {
                found.push(match check(game, &moves) {
                    Ok(()) => Ok(record(game, moves, header, &self.names)),
                    Err((offset, fault)) => Err(in_game(self.games_read, offset, fault)),
                });
                self.games_read += 1;
            }
        }
        self.unread.drain(..count * GAME);
        let is_padding = |byte| b"\0\x1a\r\n".contains(&byte);
        if self.games_read == header.games && !self.unread.drain(..).all(is_padding) {
            let claimed = counted(header.games, "game");
            let message = format!("the header claims {claimed}, but the file goes on");
            return Err(in_game(header.games, 0, Fault::new(message)));
        }
        Ok(())
    }
}

fn in_game(games_before: u64, offset: usize, fault: Fault) -> RecordError {
    fault.at_byte(games_before + 1, games_before * GAME as u64 + (HEADER + offset) as u64)
}

/// Replays each game until it reaches a byte that is not a legal move.
#[inline(always)]
fn replay(kernel: impl Kernel, games: &[[u8; GAME]; GAMES_AT_ONCE]) -> [Moves; GAMES_AT_ONCE] {
    const MOVES: u8 = (GAME - MOVES_AT) as u8;
    let mut replayed: [Moves; GAMES_AT_ONCE] = Default::default();
    let mut sides = [SmallPosition::default().sides(); GAMES_AT_ONCE];
    let mut lengths = [MOVES; GAMES_AT_ONCE];
    // Pretend that Black is always to move, which makes the loop much shorter. The colours are put
    // right at the end.
    let position =
        |(mover, opponent)| SmallPosition::from_valid_bits(mover, opponent, Black, Eight);
    for number in 0..MOVES {
        for lane in 0..GAMES_AT_ONCE {
            let (moves, before) = (&mut replayed[lane], position(sides[lane]));
            if number < lengths[lane]
                && let Some(square) =
                    SQUARES[usize::from(games[lane][MOVES_AT + usize::from(number)])]
                && let Some(next) = before.played_with(kernel, square)
            {
                if next.turn() == before.turn() {
                    moves.passes |= 1 << number;
                }
                moves.squares[usize::from(number)] = square;
                sides[lane] = next.sides();
            } else {
                lengths[lane] = lengths[lane].min(number);
            }
        }
    }
    for ((moves, (mover, opponent)), length) in replayed.iter_mut().zip(sides).zip(lengths) {
        moves.played = length;
        moves.end = match (u32::from(length) + moves.passes.count_ones()) % 2 {
            0 => position((mover, opponent)).into(),
            _ => position((opponent, mover)).passed().into(),
        };
    }
    replayed
}

/// What is wrong with a game whose replay gave `moves`, and at which of its bytes.
fn check(game: &[u8; GAME], moves: &Moves) -> Result<(), (usize, Fault)> {
    let (at, number) = (MOVES_AT + usize::from(moves.played), usize::from(moves.played) + 1);
    if game[at..].iter().any(|byte| *byte != 0) {
        let fault = match SQUARES[usize::from(game[at])] {
            square @ Some(_) => moves.illegal_move(number, square),
            None => Fault::new(format!(
                "move {number}: found {} where a square from 11 to 88 belongs",
                game[at]
            )),
        };
        return Err((at, fault));
    }
    match game[SCORE_AT] {
        0..=64 => Ok(()),
        score => Err((SCORE_AT, Fault::new(format!("Black's score is {score}, more than 64")))),
    }
}

fn record(game: &[u8; GAME], moves: Moves, header: &Header, names: &Names) -> Record {
    let event = names.events.name(u16_at(game, 0));
    let (black, white) = (names.players.name(u16_at(game, 2)), names.players.name(u16_at(game, 4)));
    // A number still tells players apart when their names are missing.
    let number = |name: &Option<_>, at| name.is_none().then(|| u16_at(game, at));
    let tags = Tags::from_numbers([
        Some(game[SCORE_AT + 1].into()),
        Some(header.theoretical_empties),
        number(&event, 0),
        number(&black, 2),
        number(&white, 4),
    ]);
    let score = Some((game[SCORE_AT].into(), (64 - game[SCORE_AT]).into()));
    Record { moves, black, white, event, date: header.year.clone(), score, tags }
}
