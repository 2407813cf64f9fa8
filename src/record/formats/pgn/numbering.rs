//! Checks move numbers. We do not need them, but they can show that a move is missing.

use crate::record::Moves;
use crate::rules::Colour;

/// Writers number moves in several ways. This tracks which ways fit the numbers seen so far.
#[derive(Default)]
pub struct Numbering {
    first: Option<usize>,
    /// The first index is what the writer counts: written moves, squares, or all plies. The second
    /// is whether each move gets a number, or each pair.
    ruled_out: [[bool; 2]; 3],
}

impl Numbering {
    /// Takes the `number` that follows `written` moves. Returns true if no way of counting fits any
    /// more.
    pub fn is_wrong(&mut self, number: usize, written: usize, moves: &Moves) -> bool {
        let first = *self.first.get_or_insert(if written == 0 { number } else { 1 });
        let (squares, plies) = (moves.square_count(), moves.ply_count());
        // A forced pass that is left out may be counted before its number or after it.
        let with_passes = plies..=plies + usize::from(moves.end().must_pass());
        let late = usize::from(moves.start().turn() == Colour::White);
        let counts = [written..=written, squares..=squares, with_passes];
        for (mut count, [by_move, by_pair]) in counts.into_iter().zip(&mut self.ruled_out) {
            let step = number.checked_sub(first);
            *by_move |= !count.clone().any(|count| step == Some(count));
            *by_pair |=
                !count.any(|count| step == Some(count / 2) || step == Some((count + late) / 2));
        }
        self.ruled_out.as_flattened().iter().all(|is_out| *is_out)
    }
}
