//! Moves on a board up to 8x8, as the numbers that reinforcement learning uses.

use crate::rules::{Move, Size, Square, Symmetry};

/// The number of a ply: `side * (row - 1) + (col - 1)` for a square, or `side * side` for a pass.
#[inline]
pub fn action(ply: Move, size: Size) -> u8 {
    let number = |square: Square| square.index() as u8 / 8 * size.side() + square.index() as u8 % 8;
    ply.map_or(size.area() as u8, number)
}

/// The move that `action` stands for; `None` if there is no such action.
#[inline]
pub fn move_of(action: i64, size: Size) -> Option<Move> {
    let action = u8::try_from(action).ok().filter(|action| *action <= size.area() as u8)?;
    let index = match size {
        Size::Four => action / 4 * 8 + action % 4,
        Size::Six => action / 6 * 8 + action % 6,
        _ => action,
    };
    Some((action < size.area() as u8).then(|| Square::from_index(index.into())))
}

/// A table whose entry `a` is the action that `symmetry` turns into `a`. A pass stays a pass.
pub fn action_sources(symmetry: Symmetry, size: Size) -> Vec<u8> {
    let mut sources = vec![action(None, size); usize::from(size.area()) + 1];
    for square in size.squares() {
        let image = action(Some(symmetry.square(square, size)), size);
        sources[usize::from(image)] = action(Some(square), size);
    }
    sources
}
