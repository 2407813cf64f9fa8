//! The board as SVG.
//!
//! A picture brings its own background, so it reads the same on light and dark pages. It uses no
//! ids, classes or style sheets, so several can share a page.

use super::View;
use super::style::{
    BLACK, COLD, FELT, FONT, GRID, HIGHLIGHT, LAST_MOVE, WARM, WHITE, caption, escape, frame,
};
use crate::rules::{Colour, Goal, Position, Size, Square, Squares, Wide};

const CELL: u32 = 40;
const MARGIN: u32 = 24;
const RIGHT_MARGIN: u32 = 12;
const FOOTER: u32 = 36;
const LEGEND: u32 = 22;
const THIN_RIM: &str = r##"stroke="#000" stroke-opacity=".45""##;

/// What a caller adds to a picture.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Squares to outline.
    pub highlight: Squares<Wide>,
    /// Text to write on squares. It is escaped here.
    pub labels: Vec<(Square, String)>,
    /// Finite values to shade squares by: warm above zero, cold below.
    pub heat: Vec<(Square, f64)>,
}

/// The parts of a picture, for a page that puts the discs on the board itself.
#[derive(Clone, Debug)]
pub struct Pieces {
    /// A whole picture, of an empty board.
    pub board: String,
    /// A black disc on a1.
    pub black: String,
    /// A white disc on a1.
    pub white: String,
    /// The outline of a1.
    pub outline: String,
    /// The distance from one square to the next.
    pub cell: u32,
}

impl Pieces {
    /// The pieces for a board of `size`.
    pub fn new(size: Size) -> Self {
        let board = CELL * u32::from(size.side());
        let a1 = size.squares().next().expect("a board has squares");
        let mut parts = vec![background(board, RIGHT_MARGIN, "Othello board", ""), grid(board)];
        parts.extend(coordinates(View::new(Position::start(size))));
        Self {
            board: parts.concat() + "</svg>",
            black: disc(a1, Colour::Black, THIN_RIM),
            white: disc(a1, Colour::White, THIN_RIM),
            outline: outline(a1),
            cell: CELL,
        }
    }
}

/// The start of a picture, up to the felt. `below` is the room under the board.
fn background(board: u32, below: u32, label: &str, description: &str) -> String {
    let (width, height) = (MARGIN + board + RIGHT_MARGIN, MARGIN + board + below);
    let parts = [
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{label}" font-family="{FONT}" font-size="13" text-anchor="middle">"#
        ),
        format!("<title>{label}</title><desc>{}</desc>", escape(description)),
        frame(width, height),
        format!(
            r#"<rect data-board="" x="{MARGIN}" y="{MARGIN}" width="{board}" height="{board}" fill="{FELT}"/>"#
        ),
    ];
    parts.concat()
}

/// A self-contained picture of `view`, with a text alternative.
pub fn svg(view: View, marks: &Marks) -> String {
    let position = view.position;
    let board = CELL * u32::from(position.size().side());
    let is_usual = position.goal() == Goal::Most;
    let below = FOOTER + LEGEND * (u32::from(!marks.heat.is_empty()) + u32::from(!is_usual));
    let mut parts = vec![background(board, below, &view.label(), &description(view, marks))];
    let hottest = marks.heat.iter().map(|(_, value)| value.abs()).fold(0.0, f64::max);
    parts.extend(marks.heat.iter().map(|&(square, value)| {
        let (x, y) = top_left(square);
        shade(x, y, CELL, CELL, value, hottest)
    }));
    parts.push(grid(board));
    parts.extend(coordinates(view));
    parts.extend(position.size().squares().map(|square| piece(view, marks, square)));
    parts.extend(marks.highlight.map(outline));
    parts.extend(marks.labels.iter().map(|(square, text)| label(view, *square, text)));
    parts.push(footer(view, board));
    parts.extend(legend(&marks.heat, hottest, board));
    if !is_usual {
        parts.push(caption(
            MARGIN + board / 2,
            MARGIN + board + below - 12,
            "middle",
            "Fewest discs win",
        ));
    }
    parts.concat() + "</svg>"
}

fn description(view: View, marks: &Marks) -> String {
    let position = view.position;
    let (black, white) = position.bitboards();
    let hints = if view.hints { position.legal_moves() } else { Squares::default() };
    let lists = [
        ("Black", Squares(black)),
        ("White", Squares(white)),
        ("Legal moves", hints),
        ("Last move", view.last_move.into_iter().collect()),
        ("Highlighted", marks.highlight),
    ];
    let lists = lists.into_iter().filter(|&(_, squares)| !squares.is_empty());
    let sentences = lists
        .map(|(name, squares)| format!("{name}: {squares}."))
        .chain(marks.labels.iter().map(|(square, text)| format!("{square} says {text}.")))
        .chain(marks.heat.iter().map(|(square, value)| format!("{square} is {}.", brief(*value))));
    sentences.collect::<Vec<_>>().join(" ")
}

fn top_left(square: Square) -> (u32, u32) {
    let offset = |place: u8| MARGIN + CELL * u32::from(place - 1);
    (offset(square.col()), offset(square.row()))
}

fn centre(square: Square) -> (u32, u32) {
    let (x, y) = top_left(square);
    (x + CELL / 2, y + CELL / 2)
}

fn grid(board: u32) -> String {
    let lines: String = (MARGIN..=MARGIN + board)
        .step_by(CELL as usize)
        .map(|at| format!("M{at} {MARGIN}v{board}M{MARGIN} {at}h{board}"))
        .collect();
    format!(r#"<path d="{lines}" stroke="{GRID}" fill="none"/>"#)
}

fn coordinates(view: View) -> impl Iterator<Item = String> {
    let diagonal = view.position.size().squares().filter(|square| square.row() == square.col());
    diagonal.map(move |square| {
        let (x, y) = centre(square);
        caption(x, MARGIN - 7, "middle", view.column_heading(square))
            + &caption(MARGIN / 2, y + 5, "middle", square.row())
    })
}

fn ink(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => BLACK,
        Colour::White => WHITE,
    }
}

fn circle((x, y): (u32, u32), radius: u32, paint: &str) -> String {
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
}

fn disc(square: Square, colour: Colour, rim: &str) -> String {
    circle(centre(square), 16, &format!(r#"fill="{}" {rim}"#, ink(colour)))
}

/// Draws a square's disc or hint, if it has one. A label replaces a hint or the last move's dot.
fn piece(view: View, marks: &Marks, square: Square) -> String {
    let (position, at) = (view.position, centre(square));
    let is_labelled = marks.labels.iter().any(|(labelled, _)| *labelled == square);
    match position.disc(square) {
        Some(colour) if view.last_move != Some(square) => disc(square, colour, THIN_RIM),
        Some(colour) if is_labelled => {
            disc(square, colour, &format!(r#"stroke="{LAST_MOVE}" stroke-width="2""#))
        }
        Some(colour) => {
            disc(square, colour, THIN_RIM) + &circle(at, 4, &format!(r#"fill="{LAST_MOVE}""#))
        }
        None if view.hints && !is_labelled && !position.flips(square).is_empty() => {
            circle(at, 5, &format!(r#"fill="{}" fill-opacity=".55""#, ink(position.turn())))
        }
        None => String::new(),
    }
}

fn outline(square: Square) -> String {
    let (x, y) = top_left(square);
    format!(
        r#"<rect x="{}" y="{}" width="{side}" height="{side}" rx="3" fill="none" stroke="{HIGHLIGHT}" stroke-width="3"/>"#,
        x + 2,
        y + 2,
        side = CELL - 4
    )
}

fn label(view: View, square: Square, text: &str) -> String {
    let (x, y) = centre(square);
    let length = text.chars().count().max(1) as u32;
    let font = (50 / length).clamp(8, 15);
    let squeeze =
        if length > 6 { r#" textLength="34" lengthAdjust="spacingAndGlyphs""# } else { "" };
    let paint = match view.position.disc(square) {
        Some(colour) => format!(r#"fill="{}""#, ink(!colour)),
        None => format!(
            r#"fill="{WHITE}" stroke="{BLACK}" stroke-opacity=".6" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke""#
        ),
    };
    format!(
        r#"<text x="{x}" y="{}" font-size="{font}" font-weight="600" {paint}{squeeze}>{}</text>"#,
        y + (font + 1) / 3,
        escape(text)
    )
}

fn footer(view: View, board: u32) -> String {
    let y = MARGIN + board + FOOTER / 2;
    let (black, white) = view.position.counts();
    // A 4x4 board has little room for all this.
    let (left, gap, font) = if board < 6 * CELL {
        (14, 34, 11)
    } else {
        (MARGIN + 7, if black < 100 { 42 } else { 50 }, 13)
    };
    let count = |x: u32, colour: Colour, discs: u16| {
        circle((x, y), 6, &format!(r##"fill="{}" stroke="#9aa8a2""##, ink(colour)))
            + &caption(x + 9, y + 5, "start", discs)
    };
    let counts = count(left, Colour::Black, black) + &count(left + gap, Colour::White, white);
    let status = caption(MARGIN + board, y + 5, "end", view.status());
    format!(r#"<g font-size="{font}">{counts}{status}</g>"#)
}

fn shade(x: u32, y: u32, width: u32, height: u32, value: f64, hottest: f64) -> String {
    let colour = if value < 0.0 { COLD } else { WARM };
    let strength = if hottest > 0.0 { value.abs() / hottest } else { 0.0 };
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}" fill-opacity="{strength:.2}"/>"#
    )
}

/// The scale of the heat values, if there are any.
fn legend(heat: &[(Square, f64)], hottest: f64, board: u32) -> Option<String> {
    const STEPS: u32 = 9;
    const STEP: u32 = 8;
    let values = heat.iter().map(|(_, value)| *value);
    let (low, high) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
    let (left, y) = (MARGIN + (board - STEPS * STEP) / 2, MARGIN + board + FOOTER);
    let width = STEPS * STEP;
    let mut bar =
        format!(r#"<rect x="{left}" y="{y}" width="{width}" height="10" fill="{FELT}"/>"#);
    for step in 0..STEPS {
        let part = f64::from(step) / f64::from(STEPS - 1);
        bar += &shade(left + step * STEP, y, STEP, 10, low * (1.0 - part) + high * part, hottest);
    }
    let low = caption(left - 6, y + 10, "end", brief(low));
    Some(bar + &low + &caption(left + width + 6, y + 10, "start", brief(high)))
}

/// A number in a few characters.
fn brief(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        0.001..1e6 => {
            let decimals = (2 - value.abs().log10().floor() as i32).clamp(0, 4) as usize;
            let rounded: f64 = format!("{value:.decimals$}").parse().unwrap_or(value);
            rounded.to_string()
        }
        _ => format!("{value:.1e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn each_disc_and_each_hint_is_a_circle() {
        let circles = |view| svg(view, &Marks::default()).matches("<circle").count();
        let view = View::new(Position::default());
        // Two more stand beside the counts.
        assert_eq!((circles(view), circles(View { hints: false, ..view })), (10, 6));
    }

    #[test]
    fn a_label_stays_text() {
        let labels = vec![(Square::from_index(0), "<b>&\0".to_owned())];
        let picture = svg(View::new(Position::default()), &Marks { labels, ..Marks::default() });
        assert_eq!(picture.matches("&lt;b&gt;&amp;\u{fffd}").count(), 2);
        assert!(!picture.contains("<b>"));
    }

    #[test]
    fn numbers_are_brief() {
        assert_eq!([0.0, -1.23456, 1234.5678, 1e9].map(brief), ["0", "-1.23", "1235", "1.0e9"]);
    }
}
