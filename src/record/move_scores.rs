//! The scores of a position's moves, as OBF lists them: `G8:+18; H1:+12;`.

use super::{Fault, Record, highest_score};
use crate::rules::{Move, Position, is_pass_word};
use crate::text::quote;

/// The tag that holds the scores of a record's last position, as `G8:+18; H1:+12;`.
pub const SCORES_TAG: &str = "Scores";

/// What some writers put after the last score, beside `--`.
const FILLER: i64 = -127;

/// The moves and scores in `text`, which must be legal in `position`.
pub fn parse_scores(text: &str, position: Position) -> Result<Vec<(Move, i16)>, Fault> {
    let (mut scores, most) = (Vec::new(), highest_score(position.size()));
    let entries = text.split([';', ',']).map(str::trim).filter(|entry| !entry.is_empty());
    for (number, entry) in (1..).zip(entries) {
        let malformed = || {
            Fault::new(format!(
                "move {number}: found {} where a move and a score from -{most} to {most}, such as \
                 'G8:+18', belong",
                quote(entry)
            ))
        };
        let (name, score) = entry.split_once(':').ok_or_else(malformed)?;
        let (name, score) = (name.trim(), score.trim().parse::<i64>().map_err(|_| malformed())?);
        let ply = match is_pass_word(name) {
            true if score == FILLER || position.is_over() => continue,
            true => None,
            false => Some(name.parse().map_err(|_| malformed())?),
        };
        if score.unsigned_abs() > most.into() {
            return Err(malformed());
        }
        position.after(ply).map_err(|illegal| Fault::Illegal { number, illegal })?;
        if scores.iter().any(|(listed, _)| *listed == ply) {
            return Err(Fault::new(format!("move {number}: {} is scored twice", quote(name))));
        }
        scores.push((ply, score as i16));
    }
    Ok(scores)
}

/// The value of [`SCORES_TAG`].
pub fn scores_text(scores: &[(Move, i16)]) -> String {
    let entry = |(ply, score): &(Move, i16)| {
        format!("{}:{score:+};", ply.map_or("PA".into(), |at| at.to_string().to_uppercase()))
    };
    scores.iter().map(entry).collect::<Vec<_>>().join(" ")
}

/// The scores that a record gives to the moves of its last position.
pub fn scores(record: &Record) -> Result<Vec<(Move, i16)>, Fault> {
    parse_scores(&record.tags.get(SCORES_TAG).unwrap_or_default(), record.moves.end())
}
