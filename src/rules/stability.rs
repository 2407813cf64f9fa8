//! Stable discs, which can never be flipped, and frontier discs, which are next to an empty square.

use super::bits::{COLUMN_A, COLUMN_H, DIRECTIONS};
use super::{Bits, Colour, Position, Squares, Wide};

/// For each line through a square: its step in bits, and the squares that a step up and a step down
/// can reach without wrapping round the board.
const LINES: [(u32, u64, u64); 4] =
    [(1, !COLUMN_A, !COLUMN_H), (8, !0, !0), (9, !COLUMN_A, !COLUMN_H), (7, !COLUMN_H, !COLUMN_A)];

/// Finds stable discs among `discs`, though perhaps not all of them.
///
/// A disc is stable if it is safe along all four of its lines. It is safe along a line that is
/// full, or where it is next to the edge or to a stable disc of its own colour.
#[inline(always)]
pub fn stable_discs(discs: u64, empties: u64, board: u64) -> u64 {
    let mut safe = [0; 4];
    for (safe, (step, lands_up, lands_down)) in safe.iter_mut().zip(LINES) {
        let (mut up, mut down) = (empties, empties);
        let (mut open_up, mut open_down) = (lands_up, lands_down);
        for distance in [step, 2 * step, 4 * step] {
            up |= up << distance & open_up;
            down |= down >> distance & open_down;
            open_up &= open_up << distance;
            open_down &= open_down >> distance;
        }
        let between_squares = (board << step & lands_up) & (board >> step & lands_down);
        *safe = !((up | down) & between_squares);
    }
    let mut stable = 0;
    loop {
        // A shift that wraps lands on an edge square, which is safe on that line anyway.
        let mut grown = discs;
        for (safe, (step, ..)) in safe.into_iter().zip(LINES) {
            grown &= safe | stable << step | stable >> step;
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// The squares next to any of `bits`, and `bits` themselves.
#[inline(always)]
pub const fn surroundings(bits: u64) -> u64 {
    let wide = bits | (bits << 1 & !COLUMN_A) | (bits >> 1 & !COLUMN_H);
    wide | wide << 8 | wide >> 8
}

impl Position {
    /// Discs of `colour` that can never be flipped. Those that are hard to prove so may be missed.
    ///
    /// ```
    /// # use othello::{Colour::Black, Position};
    /// let position = Position::from_text("BBW-/-BW-/-BW-/----", Black)?;
    /// assert_eq!(position.stable(Black).to_string(), "a1 b1");
    /// # Ok::<(), othello::text::ParseError>(())
    /// ```
    pub fn stable(self, colour: Colour) -> Squares<Wide> {
        let discs = self.with_turn(colour).sides().0;
        if self.is_over() {
            return Squares(discs);
        }
        Squares(stable_on_any_board(discs, self.empties().0, Wide::board(self.size())))
    }

    /// The discs of `colour` that are beside an empty square.
    ///
    /// ```
    /// # use othello::{Colour, Position};
    /// assert_eq!(Position::default().frontier(Colour::Black).to_string(), "e4 d5");
    /// ```
    pub fn frontier(self, colour: Colour) -> Squares<Wide> {
        Squares(self.with_turn(colour).sides().0 & self.empties().0.surroundings())
    }
}

/// A slower [`stable_discs`] that works on boards of any size.
fn stable_on_any_board(discs: Wide, empties: Wide, board: Wide) -> Wide {
    let beside = |bits: Wide, (down, right): (i8, i8)| {
        [bits.stepped((down, right)), bits.stepped((-down, -right))]
    };
    let grown = |bits, step| beside(bits, step).into_iter().fold(bits, |all, more| all | more);
    let safe = DIRECTIONS.map(|step| {
        let on_open_line = (0..16).fold(empties, |bits, _| grown(bits, step) & board);
        let [after_a_square, before_a_square] = beside(board, step);
        !(on_open_line & after_a_square & before_a_square)
    });
    let mut stable = Wide::default();
    loop {
        let lines = safe.into_iter().zip(DIRECTIONS);
        let found = lines.fold(discs, |found, (safe, step)| found & (safe | grown(stable, step)));
        if found == stable {
            return stable;
        }
        stable = found;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{positions, seeded};

    #[test]
    fn a_run_from_a_corner_is_stable_and_a_disc_beyond_a_gap_is_not() {
        let discs = 0b1_0111;
        assert_eq!(Squares(stable_discs(discs, !discs, !0)).to_string(), "a1 b1 c1");
    }

    #[test]
    fn every_disc_of_a_full_board_is_stable_discs() {
        let discs = 0x1234_5678_9abc_def0;
        assert_eq!(stable_discs(discs, 0, !0), discs);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn no_play_flips_a_stable_disc(mut position in positions(), choices: [u8; 20]) {
            let black = position.bitboards().0;
            let (empties, size) = (position.empties().0, position.size());
            let kept = stable_on_any_board(black, empties, Wide::board(size));
            if size.is_small() {
                prop_assert_eq!(kept.top_left(), stable_discs(black.top_left(), empties.top_left(), size.mask()));
            }
            for choice in choices {
                let children: Vec<_> = position.children().collect();
                if !children.is_empty() {
                    position = children[usize::from(choice) % children.len()].1;
                }
                prop_assert_eq!(position.bitboards().0 & kept, kept);
            }
        }
    }
}
