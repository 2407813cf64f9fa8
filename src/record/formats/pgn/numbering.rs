//! Move numbers. They mean nothing by themselves, but they show that a move was lost.

use crate::record::Moves;
use crate::rules::Colour;

/// The ways to count that the numbers so far agree with.
#[derive(Default)]
pub struct Numbering {
    first: Option<usize>,
    /// By what is counted, and then by whether a number is a move's or a pair's.
    ruled_out: [[bool; 2]; 3],
}

impl Numbering {
    /// Whether `number`, after `written` moves, rules out the last way to count.
    pub fn is_wrong(&mut self, number: usize, written: usize, moves: &Moves) -> bool {
        let first = *self.first.get_or_insert(if written == 0 { number } else { 1 });
        let squares = usize::from(moves.played);
        let plies = squares + moves.passes.count_ones() as usize;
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
