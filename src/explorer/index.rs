//! The index has a layer for each number of discs. A layer lists the games, sorted by their
//! positions with that many discs.
//!
//! It stores no positions and no hashes. Instead, a binary search replays the few games that it
//! looks at. So answers are exact, and each ply takes only ten bytes.

use std::array;
use std::cmp::Reverse;

use super::{Filter, Summary, Tally};
use crate::rules::{Colour, Goal, Move, Size, SmallPosition, Square, Symmetry};

/// A move, and how its games turned out for the side that played it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveTally {
    /// The move, as it lies on the board that was asked about.
    pub ply: Move,
    /// The results.
    pub tally: Tally,
}

/// A legal game.
#[derive(Clone, Debug)]
struct StoredGame {
    start: SmallPosition,
    plies: Box<[Move]>,
}

impl StoredGame {
    fn position(&self, plies: u8) -> SmallPosition {
        self.plies[..plies.into()].iter().fold(self.start, |position, ply| after(position, *ply))
    }
}

/// A game at one of its positions.
#[derive(Clone, Copy, Debug)]
struct Visit {
    game: u32,
    /// How many plies it had played.
    plies: u8,
    /// What it played next, on the canonical board; `None` if it stops here.
    next: Option<Move>,
}

/// What a layer is sorted by. The eight images of a position share it.
type Key = ((u64, u64), Colour, Size, Goal);

fn key(canonical: SmallPosition) -> Key {
    (canonical.sides(), canonical.turn(), canonical.size(), canonical.goal())
}

fn after(position: SmallPosition, ply: Move) -> SmallPosition {
    position.after(ply).expect("the games of an index are legal")
}

fn discs(position: SmallPosition) -> usize {
    let (black, white) = position.counts();
    usize::from(black + white)
}

/// The games of an [`Index`] that is yet to be sorted.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    stored: Vec<StoredGame>,
    summaries: Vec<Summary>,
}

impl Builder {
    /// Adds a legal game, passes included. Games are numbered from 0 as they are added.
    pub fn add(
        &mut self,
        start: SmallPosition,
        plies: impl Iterator<Item = Move>,
        summary: Summary,
    ) {
        self.stored.push(StoredGame { start, plies: plies.collect() });
        self.summaries.push(summary);
    }

    /// The index, or `None` if `should_stop` said so.
    ///
    /// # Panics
    /// If a game has an illegal ply.
    pub fn finish(self, should_stop: &mut dyn FnMut() -> bool) -> Option<Index> {
        let Self { stored, summaries } = self;
        // Where each game has got to, and after how many plies; `None` once it has no more.
        let mut reached: Vec<_> = stored.iter().map(|one| Some((one.start, 0))).collect();
        let (mut layers, mut keyed) = (Vec::new(), Vec::new());
        for layer in 0..=64 {
            if should_stop() {
                return None;
            }
            for ((game, one), reached) in (0..).zip(&stored).zip(&mut reached) {
                // A pass leads to a second position with as many discs.
                while let Some((position, plies)) = reached.filter(|(at, _)| discs(*at) == layer) {
                    let symmetry = position.canonical_symmetry();
                    let ply = one.plies.get(usize::from(plies)).copied();
                    let next = ply.map(|ply| ply.map(|at| symmetry.square(at, position.size())));
                    keyed.push((key(symmetry.position(position)), Visit { game, plies, next }));
                    *reached = ply.map(|ply| (after(position, ply), plies + 1));
                }
            }
            keyed.sort_unstable_by_key(|(key, visit)| (*key, visit.game));
            layers.push(keyed.drain(..).map(|(_, visit)| visit).collect());
        }
        Some(Index { stored, summaries, layers })
    }
}

/// Games, found by any position in them.
#[derive(Clone, Debug)]
pub struct Index {
    stored: Vec<StoredGame>,
    summaries: Vec<Summary>,
    /// For each number of discs, the visits by their [`Key`] and then by game.
    layers: Vec<Box<[Visit]>>,
}

impl Index {
    /// An index with no games yet.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// The numbers of the games that reach `position`, in order.
    pub fn games(&self, position: SmallPosition, filter: Filter) -> Vec<u32> {
        self.visits(position, filter).map(|(visit, _)| visit.game).collect()
    }

    /// What was played in `position`, the most played first, and then row by row.
    ///
    /// In a symmetric position, moves that are mirror images are counted together, under the one
    /// furthest right. At the start that is f5, as is the custom.
    pub fn moves(&self, position: SmallPosition, filter: Filter) -> Vec<MoveTally> {
        const PASS: usize = 64;
        let (back, size) = (position.canonical_symmetry().inverse(), position.size());
        let mirrors: Vec<_> =
            Symmetry::ALL.into_iter().filter(|by| by.position(position) == position).collect();
        let mut slots = [PASS; 64];
        for square in position.canonical().legal_moves() {
            let asked = back.square(square, size);
            let images = mirrors.iter().map(|mirror| mirror.square(asked, size));
            let shown = images.max_by_key(|image| (image.col(), image.row())).unwrap_or(asked);
            slots[square.index()] = shown.index();
        }

        let mut rows: [MoveTally; PASS + 1] = array::from_fn(|slot| MoveTally {
            ply: (slot != PASS).then(|| Square::from_index(slot as u32)),
            tally: Tally::default(),
        });
        let sign = if position.turn() == Colour::Black { 1 } else { -1 };
        for (visit, summary) in self.visits(position, filter) {
            if let Some(ply) = visit.next {
                let slot = ply.map_or(PASS, |square| slots[square.index()]);
                rows[slot].tally.count(summary, sign);
            }
        }
        let mut played: Vec<_> = rows.into_iter().filter(|row| row.tally.games > 0).collect();
        played.sort_by_key(|row| Reverse(row.tally.games));
        played
    }

    fn visits(
        &self,
        position: SmallPosition,
        filter: Filter,
    ) -> impl Iterator<Item = (&Visit, &Summary)> {
        let wanted = key(position.canonical());
        let key_of =
            |visit: &Visit| key(self.stored[visit.game as usize].position(visit.plies).canonical());
        let layer = &self.layers[discs(position)];
        let from_first = &layer[layer.partition_point(|visit| key_of(visit) < wanted)..];
        let found = &from_first[..from_first.partition_point(|visit| key_of(visit) == wanted)];
        let described = found.iter().map(|visit| (visit, &self.summaries[visit.game as usize]));
        described.filter(move |(_, summary)| filter.admits(summary, position.turn()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::{ply_names, table};
    use crate::rules::Game;

    fn game(moves: &str) -> Game {
        Game::from_transcript(moves, Default::default()).unwrap()
    }

    fn index_of(games: &str) -> Index {
        let mut builder = Index::builder();
        for (moves, lead) in games.split(' ').map(|game| game.split_once(':').unwrap()) {
            let lead = lead.parse().ok();
            let summary = Summary { lead, verdict: lead.map(i8::signum), ..Summary::default() };
            builder.add(SmallPosition::default(), game(moves).history(), summary);
        }
        builder.finish(&mut || false).unwrap()
    }

    #[test]
    fn rows_across_move_orders_and_symmetries() {
        for case in table("explorer.tsv") {
            let (index, position) =
                (index_of(&case["games"]), game(&case["asked"]).position().small().unwrap());
            let rows = index.moves(position, Filter::default()).into_iter().map(|row| {
                let Tally { games, wins, draws, losses, .. } = row.tally;
                format!("{} {games} {wins} {draws} {losses}", ply_names([row.ply].into_iter()))
            });
            assert_eq!(rows.collect::<Vec<_>>().join(", "), case["rows"], "{}", case["name"]);
            let reached = index.games(position, Filter::default()).len();
            assert_eq!(reached.to_string(), case["reached"], "{}", case["name"]);
        }
    }

    #[test]
    fn building_stops_when_asked() {
        assert!(Index::builder().finish(&mut || true).is_none());
    }
}
