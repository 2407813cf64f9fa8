//! Results, as the formats write them.

use crate::rules::{Goal, Position, Size};

/// The points of Black and of White.
pub type Score = (u16, u16);

/// Results that name the winner and give no discs.
pub const VERDICTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// `34-30` as a score.
pub fn parse_score(text: &str) -> Option<Score> {
    let points = |text: &str| text.trim().parse().ok().filter(|points| *points <= 256);
    let (black, white) = text.split_once(['-', '\u{2013}', ':'])?;
    Some((points(black)?, points(white)?))
}

/// The most points that a side can be given. Some programs count to 64 even on a smaller board.
pub fn highest_score(size: Size) -> u16 {
    size.area().max(64)
}

/// Whether a game on a board of `size` can be given this score.
pub fn is_possible((black, white): Score, size: Size) -> bool {
    black.max(white) <= highest_score(size)
}

/// How far Black is ahead towards `goal`.
pub fn lead_of((black, white): Score, goal: Goal) -> i32 {
    goal.sign() * (i32::from(black) - i32::from(white))
}

/// The score in a game that stopped at `end`, and that Black won by `lead`.
pub fn score_of_lead(lead: f64, end: Position) -> Option<Score> {
    let area = f64::from(end.size().area());
    if end.goal() == Goal::Most && lead.abs() <= area && lead % 2.0 == 0.0 {
        return Some((((area + lead) / 2.0) as u16, ((area - lead) / 2.0) as u16));
    }
    // An odd difference leaves the empty squares out, so only the board can tell the two counts.
    Some(end.counts())
        .filter(|(black, white)| f64::from(lead_of((*black, *white), end.goal())) == lead)
}
