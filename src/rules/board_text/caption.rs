//! The words beside a board, and the side to move that they name.
//!
//! Only English is understood, a clause at a time. From the surest to the least sure:
//!
//! 1. A set phrase: `White to move`, `White's turn`, `Turn: W`, `Next player: O`.
//! 2. A colour or a disc with no other word.
//! 3. One colour with a word such as `win` or `play`: `White to win`, `How should White play?`
//!
//! A clause that speaks of another moment, such as `White just moved`, names no side.

use super::parse_side;
use crate::rules::{Colour, is_square_name};
use crate::text::{ParseError, Unread, quote};

/// What may follow a side in a set phrase. `s` is what is left of `'s`.
const AFTER_SIDE: [&[&str]; 10] = [
    &["to", "move"],
    &["to", "play"],
    &["to", "go"],
    &["s", "turn"],
    &["s", "move"],
    &["s", "go"],
    &["turn"],
    &["on", "move"],
    &["moves", "next"],
    &["plays", "next"],
];
/// How the label before a side may end.
const BEFORE_SIDE: [&str; 8] =
    ["turn", "to move", "to play", "tomove", "toplay", "side", "next", "player"];
const CUES: &str = "move moves moving play plays playing turn win draw go goes start starts begin \
                    begins first next continue continues pass you should";
const OTHER_MOMENTS: &str = "not t never cannot after last just previous previously ago then if \
                             was were had did moved played passed won lost will would against \
                             opponent beat stop prevent second computer wait waiting made \
                             done finished ended over threat threatens threatening loses";
/// Words that only say what follows them.
const LABELS: &str = "board position fen obf bo row rank text";

/// More characters than a message quotes.
const LONGEST_KEPT: usize = 80;

/// How surely a text names the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sureness {
    Implied,
    Alone,
    Stated,
}

struct Claim {
    side: Colour,
    sureness: Sureness,
    line: u64,
    text: String,
}

/// All that stands beside one board.
#[derive(Default)]
pub struct Caption {
    claims: Vec<Claim>,
    /// The texts that name no side, with their lines.
    others: Vec<(u64, String)>,
    /// A key such as `X = White`, which gives a disc to the other colour.
    swapped_key: Option<(u64, String)>,
}

impl Caption {
    /// Adds text from `line`.
    pub fn add(&mut self, line: u64, text: &str) {
        let (text, before) = (text.trim(), self.claims.len());
        for clause in text.split(['.', ',', ';', '!', '?']) {
            let (words, is_swapped) = without_keys(words(clause));
            if is_swapped {
                self.swapped_key.get_or_insert_with(|| (line, text.to_owned()));
            }
            for (side, sureness) in claims(clause, &words) {
                let text = text.chars().take(LONGEST_KEPT).collect();
                self.claims.push(Claim { side, sureness, line, text });
            }
        }
        if self.claims.len() == before && !is_harmless(text) {
            self.others.push((line, text.to_owned()));
        }
    }

    /// As [`Self::add`], for text that stands where a side belongs, and so is never harmless.
    pub(super) fn add_unread(&mut self, line: u64, text: &str) {
        self.add(line, text);
        if is_harmless(text) {
            self.others.push((line, text.to_owned()));
        }
    }

    /// Adds the side that the board's own notation gives.
    pub fn add_side(&mut self, line: u64, side: Colour, text: &str) {
        self.claims.push(Claim { side, sureness: Sureness::Stated, line, text: text.to_owned() });
    }

    /// The side of the first set phrase, with its line and its text.
    pub fn stated(&self) -> Option<(Colour, u64, &str)> {
        let claim = self.claims.iter().find(|claim| claim.sureness == Sureness::Stated)?;
        Some((claim.side, claim.line, &claim.text))
    }

    /// The side to move, if one is named, and what leaves it in doubt.
    pub(super) fn side(&self) -> Result<(Option<Colour>, Option<Unread>), ParseError> {
        const ASSUMED: &str = "Black was assumed to move";
        let Some(best) = self.claims.iter().rev().max_by_key(|claim| claim.sureness) else {
            let texts: Vec<_> = self.others.iter().map(|(_, text)| text.as_str()).collect();
            let unread = |line| Unread::new(&texts.join(" "), ASSUMED).on_line(line).about_side();
            return Ok((None, self.others.first().map(|(line, _)| unread(*line))));
        };
        let names =
            |side, sureness| self.claims.iter().any(|c| (c.side, c.sureness) == (side, sureness));
        let mut rivals = self.claims.iter().filter(|claim| claim.side != best.side);
        let doubt = |rival: &Claim, assumed: &str| {
            let problem = format!("disagrees with {}", quote(&best.text));
            Unread::because(&rival.text, &problem, assumed).on_line(rival.line).about_side()
        };
        match rivals.clone().find(|rival| rival.sureness == best.sureness) {
            Some(rival) if best.sureness == Sureness::Stated => {
                let (one, other) = (quote(&best.text), quote(&rival.text));
                let message = format!("{one} and {other} name different sides to move");
                Err(ParseError::new(message).on_line(rival.line))
            }
            Some(rival) => Ok((None, Some(doubt(rival, ASSUMED)))),
            None => {
                // Both colours by themselves head a panel, and a lone `*` ends PGN.
                let is_panel = names(best.side, Sureness::Alone);
                let rival = rivals.find(|rival| {
                    rival.sureness != Sureness::Alone || !(is_panel || rival.text == "*")
                });
                let assumed = format!("{} was assumed to move", best.side);
                Ok((Some(best.side), rival.map(|rival| doubt(rival, &assumed))))
            }
        }
    }

    /// The report of a key that gives a disc to the other colour.
    pub(super) fn swapped_key(&self) -> Option<Unread> {
        let (line, text) = self.swapped_key.as_ref()?;
        let assumed = "B, X and * were read as black, and W and O as white";
        Some(Unread::because(text, "gives the discs other colours", assumed).on_line(*line))
    }
}

/// Whether `text` starts with a side and the rest of a set phrase, as `O to move` does.
pub(super) fn starts_with_phrase(text: &str) -> bool {
    side_of_phrase(&words(text)).is_some()
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Numbers, punctuation, ruled lines and bare labels say nothing about the side.
fn is_harmless(text: &str) -> bool {
    let is_filler =
        |c: char| (c.is_ascii() && !c.is_ascii_alphabetic()) || ('─'..='╿').contains(&c);
    let lower = text.to_lowercase();
    lower.split(is_filler).all(|word| word.is_empty() || is_among(LABELS, word))
}

/// The words in lower case. A star is a disc only where it stands by itself.
fn words(clause: &str) -> Vec<String> {
    let clause = clause.replace("<b>", " ").replace("</b>", " "); // HTML's bold is no black disc.
    let parts = clause.split(|c: char| !c.is_alphanumeric() && !"*●○".contains(c));
    let words = parts.map(|part| if part == "*" { part } else { part.trim_matches('*') });
    let words = words.map(str::to_lowercase);
    words.filter(|word| !matches!(word.as_str(), "" | "is" | "are" | "the")).collect()
}

fn colour_name(word: &str) -> Option<Colour> {
    word.strip_suffix('s').unwrap_or(word).parse().ok().filter(|_| word.len() > 2)
}

fn side_of(word: &str) -> Option<Colour> {
    colour_name(word).or_else(|| parse_side(word).ok())
}

/// The words with only the name of each pair such as `White (O)`, and whether a pair disagreed.
fn without_keys(words: Vec<String>) -> (Vec<String>, bool) {
    let (mut kept, mut is_swapped) = (Vec::new(), false);
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        let is_name = colour_name(&word).is_some();
        // A star before a name is a bullet.
        let can_pair = side_of(&word).is_some() && word != "*";
        let pairs =
            |next: &String| side_of(next).is_some() && colour_name(next).is_some() != is_name;
        match words.next_if(|next| can_pair && pairs(next)) {
            Some(next) => {
                is_swapped |= side_of(&word) != side_of(&next);
                kept.push(if is_name { word } else { next });
            }
            None => kept.push(word),
        }
    }
    (kept, is_swapped)
}

fn side_of_phrase(words: &[String]) -> Option<Colour> {
    let (side, rest) = words.split_first()?;
    let follows = |phrase: &&[&str]| rest.get(..phrase.len()).is_some_and(|start| start == *phrase);
    side_of(side).filter(|_| AFTER_SIDE.iter().any(follows))
}

fn is_of_another_moment(words: &[String]) -> bool {
    words.iter().any(|word| is_among(OTHER_MOMENTS, word))
}

/// The side in `Turn: W`.
fn labelled_side(clause: &str) -> Option<Colour> {
    let parts: Vec<_> = clause.split([':', '=']).map(words).collect();
    parts.windows(2).find_map(|pair| {
        let (label, is_phrase) = (pair[0].join(" "), side_of_phrase(&pair[0]).is_some());
        let is_label = BEFORE_SIDE.iter().any(|ending| label.ends_with(ending));
        // `Black player: W. Smith` and `Black to move: White threatens` label no side.
        let is_plain = !is_phrase && !pair[0].iter().any(|word| colour_name(word).is_some());
        side_of(pair[1].first()?)
            .filter(|_| is_label && is_plain && !is_of_another_moment(&pair[0]))
    })
}

fn claims(clause: &str, words: &[String]) -> Vec<(Colour, Sureness)> {
    let moment = words.iter().position(|word| is_among(OTHER_MOMENTS, word));
    let phrases = (0..moment.unwrap_or(words.len())).filter_map(|at| {
        // `White's move was f5` is over, but `White to move after f5` is not.
        let is_past =
            words.get(at + 3).is_some_and(|word| is_among("was ended over lost won", word));
        side_of_phrase(&words[at..]).filter(|_| !is_past)
    });
    let after_remark = words.windows(3).filter(|three| three[1] == "to" && moment.is_some());
    let is_denied = words.iter().any(|word| is_among("not t if was were", word));
    let late = after_remark.filter_map(side_of_phrase).filter(|_| !is_denied);
    let stated = phrases.chain(late).chain(labelled_side(clause));
    let stated: Vec<_> = stated.map(|side| (side, Sureness::Stated)).collect();
    if !stated.is_empty() {
        return stated;
    }
    if let [word] = words {
        // A disc in brackets or a colour before a colon belongs to a panel.
        let is_marker = clause.contains(':') || (word.len() == 1 && clause.contains('('));
        return side_of(word)
            .filter(|_| !is_marker)
            .map(|s| (s, Sureness::Alone))
            .into_iter()
            .collect();
    }
    let aims = |three: &[String]| three[1] == "to" && is_among("win draw", &three[2]);
    let before = &words[..moment.unwrap_or(words.len())];
    if let Some(side) =
        before.windows(3).filter(|three| aims(three)).find_map(|three| side_of(&three[0]))
    {
        return vec![(side, Sureness::Implied)];
    }
    let has_cue = words.iter().any(|word| is_among(CUES, word));
    // `White plays f5` may be the move that led here.
    let has_move = words.iter().any(|word| is_square_name(word.as_bytes()));
    let mut named = words.iter().filter_map(|word| colour_name(word));
    let cannot_move =
        words.windows(3).any(|three| three[1..] == ["must", "pass"] || three[1..] == ["has", "no"]);
    let disc = words.first().and_then(|word| side_of(word)).filter(|_| cannot_move);
    match named.next().or(disc) {
        Some(side)
            if has_cue && moment.is_none() && !has_move && named.all(|other| other == side) =>
        {
            vec![(side, Sureness::Implied)]
        }
        _ => Vec::new(),
    }
}
