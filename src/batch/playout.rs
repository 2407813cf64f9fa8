//! Uniformly random games, played to the end.

use std::hint::select_unpredictable;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::action;
use super::threads::Sharing;
use crate::rules::kernel::{Kernel, Portable};
use crate::rules::{Colour, SmallPosition, Square};
use crate::with_kernel;

/// Fills the rest of a game's row of actions. As a signed byte it is -1.
pub const NO_ACTION: u8 = 0xff;

/// The games in a block, which move in step and share a random generator. A thread takes whole
/// blocks, so the number of threads makes no difference. Changing this changes every seed's games.
const BLOCK: usize = 64;
/// About 25 ms of one thread's work.
const BLOCKS_BETWEEN_POLLS: usize = 256;

/// Random games from one position.
#[derive(Clone, Copy, Debug)]
pub struct Playouts {
    /// Where every game begins.
    pub start: SmallPosition,
    /// The seed decides the games. The first `n` are the same however many are played.
    pub seed: u64,
}

impl Playouts {
    /// The most plies in a game: each empty square, with a pass before it. At least 1.
    pub fn most_plies(&self) -> usize {
        (2 * self.start.empties().len()).max(1)
    }

    /// Plays a game for each entry of `scores`, which gets Black's lead as a signed byte.
    /// `actions` is empty, or has [`Self::most_plies`] bytes for each game. Only the calling thread
    /// asks `should_stop`; once that is true, the rest is left unplayed.
    pub fn run(
        &self,
        scores: &mut [u8],
        actions: &mut [u8],
        threads: usize,
        should_stop: &mut dyn FnMut() -> bool,
    ) {
        let actions = actions.chunks_mut(BLOCK * self.most_plies());
        let actions = actions.chain(std::iter::repeat_with(Default::default));
        let mut blocks = (0..).zip(scores.chunks_mut(BLOCK).zip(actions)).peekable();
        while blocks.peek().is_some() && !should_stop() {
            let mut round: Vec<_> = blocks.by_ref().take(BLOCKS_BETWEEN_POLLS).collect();
            let sharing = Sharing::new(round.len(), threads, 1);
            sharing.map(round.chunks_mut(sharing.part_size), |_, part| {
                for (number, (scores, actions)) in part {
                    with_kernel!(|kernel| self.play_block(kernel, *number, scores, actions));
                }
            });
        }
    }

    /// A random generator for `block`. Stream 0 gives each game a number at each ply. The other
    /// streams are for [`Self::redraw`].
    fn random(&self, block: u64, stream: usize) -> ChaCha8Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..16].copy_from_slice(&block.to_le_bytes());
        let mut random = ChaCha8Rng::from_seed(key);
        random.set_stream(stream as u64);
        random
    }

    /// Plays one block of games. Within a game each move must wait for the one before, so each step
    /// is done for all the games together, which keeps the processor busy.
    #[inline(always)]
    fn play_block(&self, kernel: impl Kernel, block: u64, scores: &mut [u8], actions: &mut [u8]) {
        let (games, size, width) = (scores.len().min(BLOCK), self.start.size(), self.most_plies());
        let (mover, opponent) = self.start.sides();
        let (mut movers, mut opponents) = (&mut [mover; BLOCK], &mut [opponent; BLOCK]);
        let (mut legal, mut earlier) = (&mut [u64::MAX; BLOCK], &mut [u64::MAX; BLOCK]);
        let (mut draws, mut chosen) = ([[0; 2]; BLOCK], [Square::from_index(0); BLOCK]);
        // A finished game goes on passing, so all the games have the same side to move.
        let (mut random, mut turn) = (self.random(block, 0), self.start.turn());
        actions.fill(NO_ACTION);
        for ply in 0.. {
            // The portable kernel has no branches, so the compiler gives each game a vector lane.
            let mut any_move = 0;
            for game in 0..games {
                legal[game] = Portable.moves(movers[game], opponents[game]) & size.mask();
                any_move |= legal[game] | earlier[game];
            }
            if any_move == 0 {
                break;
            }
            random.fill_bytes(draws.as_flattened_mut());
            for game in 0..games {
                let (count, draw) = (legal[game].count_ones(), u16::from_le_bytes(draws[game]));
                let rank = uniform_below(count, draw)
                    .unwrap_or_else(|| self.redraw(count, block, 1 + ply * BLOCK + game));
                chosen[game] = nth_square(legal[game], rank);
            }
            for game in (0..games).filter(|game| legal[*game] != 0) {
                let flips = kernel.flips(movers[game], opponents[game], chosen[game]);
                movers[game] |= flips | chosen[game].bit();
                opponents[game] ^= flips;
            }
            for (game, row) in actions.chunks_exact_mut(width).enumerate() {
                if legal[game] != 0 {
                    row[ply] = action(Some(chosen[game]), size);
                    if earlier[game] == 0 {
                        row[ply - 1] = action(None, size);
                    }
                }
            }
            (movers, opponents, legal, earlier, turn) = (opponents, movers, earlier, legal, !turn);
        }
        let (black, white) =
            if turn == Colour::Black { (movers, opponents) } else { (opponents, movers) };
        for (game, score) in scores.iter_mut().enumerate() {
            let end = SmallPosition::from_valid_bits(black[game], white[game], Colour::Black, size);
            *score = end.with_goal(self.start.goal()).final_lead() as u8;
        }
    }

    /// Draws again, for the rare number that [`uniform_below`] rejects.
    #[cold]
    fn redraw(&self, bound: u32, block: u64, stream: usize) -> u32 {
        let mut random = self.random(block, stream);
        loop {
            if let Some(number) = uniform_below(bound, random.next_u32() as u16) {
                return number;
            }
        }
    }
}

/// Turns `draw` into a uniform number below `bound`, by Lemire's method. Returns `None` if this
/// draw would bias the result, and 0 if `bound` is 0.
///
/// We do not use `rand` for this, because it may change its method, and a seed must keep its games.
#[inline(always)]
fn uniform_below(bound: u32, draw: u16) -> Option<u32> {
    let product = u32::from(draw) * bound;
    let fraction = product & 0xffff;
    (fraction >= bound || fraction >= 0x1_0000 % bound).then_some(product >> 16)
}

/// For each byte, the places of its set bits.
const SET_BITS: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut rank) = (byte, 0);
        while bits != 0 {
            places[byte][rank] = bits.trailing_zeros() as u8;
            (bits, rank) = (bits & (bits - 1), rank + 1);
        }
        byte += 1;
    }
    places
};

/// The square of set bit number `rank`, counting from 0. A simple loop would cause a mispredicted
/// branch on every move.
#[inline(always)]
fn nth_square(bits: u64, mut rank: u32) -> Square {
    let mut shift = 0;
    for half in [32, 16, 8] {
        let lower = (bits >> shift & ((1 << half) - 1)).count_ones();
        (shift, rank) = select_unpredictable(
            rank >= lower,
            (shift + half, rank.wrapping_sub(lower)),
            (shift, rank),
        );
    }
    let place = SET_BITS[(bits >> shift & 0xff) as usize][rank as usize & 7];
    Square::from_index(shift + u32::from(place))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::move_of;
    use crate::cases::{position, table};
    use crate::rules::{Size, Squares};

    fn play_out(playouts: Playouts, games: usize, threads: usize) -> (Vec<u8>, Vec<u8>) {
        let (mut scores, mut actions) = (vec![0; games], vec![0; games * playouts.most_plies()]);
        playouts.run(&mut scores, &mut actions, threads, &mut || false);
        (scores, actions)
    }

    #[test]
    fn each_seed_keeps_its_games() {
        for case in table("playouts.tsv") {
            let start = SmallPosition::start(Size::new(case["size"].parse().unwrap()).unwrap());
            let playouts = Playouts { start, seed: case["seed"].parse().unwrap() };
            for threads in [1, 3] {
                let (scores, _) = play_out(playouts, 1000, threads);
                let sampled = scores.iter().step_by(111).map(|score| (*score as i8).to_string());
                assert_eq!(sampled.collect::<Vec<_>>().join(" "), case["every_111th_score"]);
            }
        }
    }

    #[test]
    fn playouts_from_any_position_are_legal_games_with_their_scores() {
        for start in table("positions.tsv").iter().filter_map(|case| position(case).small()) {
            let playouts = Playouts { start, seed: 7 };
            let (scores, actions) = play_out(playouts, 21, 1);
            for (score, actions) in scores.iter().zip(actions.chunks(playouts.most_plies())) {
                let plies = actions.iter().take_while(|action| **action != NO_ACTION);
                let plies = plies.map(|action| move_of((*action).into(), start.size()).unwrap());
                let outcome =
                    plies.fold(start, |at, ply| at.after(ply).unwrap()).outcome().unwrap();
                assert_eq!(*score as i8, outcome.black as i8 - outcome.white as i8);
            }
        }
    }

    #[test]
    fn below_gives_each_number_equally_often() {
        for bound in 1..=62 {
            let mut counts = vec![0; bound as usize];
            for number in (0..=u16::MAX).filter_map(|draw| uniform_below(bound, draw)) {
                counts[number as usize] += 1;
            }
            assert!(counts.iter().all(|count| *count == 0x1_0000 / bound), "{bound}");
        }
    }

    #[test]
    fn nth_square_agrees_with_counting() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let sparse = (0..500).map(|_| random.next_u64() & random.next_u64());
        for bits in sparse.chain([1, 1 << 63, u64::MAX]) {
            for (rank, square) in (0..).zip(Squares(bits)) {
                assert_eq!(nth_square(bits, rank), square, "{bits:x} {rank}");
            }
        }
    }
}
