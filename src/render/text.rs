//! The board for terminals.

use super::View;
use crate::rules::{Colour, Square};

/// The board with coordinates, legal moves, counts and turn.
///
/// Without `ansi` it is plain ASCII: `*` is a legal move and brackets mark the last one.
pub fn pretty(view: View, ansi: bool) -> String {
    let position = view.position;
    let side = position.size().side();
    let hints = if view.hints { position.legal_moves() } else { Default::default() };

    let mut text = String::from("  ");
    for square in position.size().squares().take(side.into()) {
        text += &format!(" {} ", view.column_heading(square));
    }
    for square in position.size().squares() {
        if square.col() == 1 {
            end_line(&mut text);
            text += &format!("{} ", square.row());
        }
        text += &cell(view, square, hints.contains(square), ansi);
    }
    end_line(&mut text);
    let (black, white) = position.counts();
    text + &format!("Black {black}, White {white}. {}.", view.status())
}

fn end_line(text: &mut String) {
    text.truncate(text.trim_end().len());
    text.push('\n');
}

fn cell(view: View, square: Square, is_hint: bool, ansi: bool) -> String {
    // The letter; and for a coloured board, the glyph and its place in the 256-colour palette.
    let (letter, glyph, ink) = match view.position.disc(square) {
        Some(Colour::Black) => ('B', '●', 16),
        Some(Colour::White) => ('W', '●', 231),
        None if is_hint => ('*', '*', 226),
        None => ('.', '·', 22),
    };
    let (open, close) = if view.last_move == Some(square) { ('[', ']') } else { (' ', ' ') };
    if ansi {
        format!("\x1b[48;5;29;38;5;{ink}m{open}{glyph}{close}\x1b[0m")
    } else {
        format!("{open}{letter}{close}")
    }
}
