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

    let digits = side.to_string().len();
    let mut text = " ".repeat(digits + 1);
    for square in position.size().squares().take(side.into()) {
        text += &format!("{:>2} ", view.column_heading(square));
    }
    for square in position.size().squares() {
        if square.col() == 1 {
            end_line(&mut text);
            text += &format!("{:>digits$} ", square.row());
        }
        text += &cell(view, square, hints.contains(square), ansi);
    }
    end_line(&mut text);
    text + &view.summary()
}

fn end_line(text: &mut String) {
    text.truncate(text.trim_end().len());
    text.push('\n');
}

fn cell(view: View, square: Square, is_hint: bool, ansi: bool) -> String {
    // `letter` is for plain text. A coloured board uses `glyph`, in colour `ink` of the 256.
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{positions, seeded};
    use crate::rules::{PastedBoard, Position, Size};

    #[test]
    fn the_picture_has_coordinates_hints_the_last_move_and_the_turn() {
        let last_move = "b1".parse().ok();
        let position = Position::start(Size::Four).after(last_move).unwrap();
        let expected = [
            "   a  b  c  d",
            "1  * [B] *  .",
            "2  .  B  B  .",
            "3  *  B  W  .",
            "4  .  .  .  .",
            "Black 4, White 1. White to move.",
        ];
        assert_eq!(pretty(View { last_move, ..View::new(position) }, false), expected.join("\n"));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_picture_reads_back(position in positions(), numbered: bool, passes: bool) {
            let position = if passes { position.passed() } else { position };
            let last_move = Some(Square::from_index(1)).filter(|at| position.disc(*at).is_some());
            let view = View { last_move, numbered, outcome: false, ..View::new(position) };
            prop_assert_eq!(PastedBoard::parse(&pretty(view, false))?.position(None).unwrap(), position);
        }
    }
}
