use othello::{Game, Move, Position, Size};

use crate::cases::{position, table};

fn name(ply: Move) -> String {
    ply.map_or("pass".into(), |square| square.to_string())
}

#[test]
fn flips_in_each_direction_and_at_each_edge() {
    for case in table("flips.tsv") {
        let (position, square) = (position(&case), case["move"].parse().unwrap());
        assert_eq!(position.flips(square).to_string(), case["flips"], "{}", case["name"]);
        let is_legal = !case["flips"].is_empty();
        assert_eq!(position.legal_moves().contains(square), is_legal, "{}", case["name"]);
    }
}

#[test]
fn passes_endings_and_scores() {
    for case in table("positions.tsv") {
        let (position, name) = (position(&case), &case["name"]);
        assert_eq!(position.legal_moves().to_string(), case["legal_moves"], "{name}");
        assert_eq!(position.must_pass(), case["state"] == "pass", "{name}");
        assert_eq!(position.is_over(), case["state"] == "over", "{name}");
        let (black, white) = position.counts();
        assert_eq!(format!("{black} {white}"), case["counts"], "{name}");
        let outcome = position.outcome().map(|end| {
            let winner = end.winner.map_or("draw".into(), |side| side.letter().to_string());
            format!("{winner} {} {}", end.black, end.white)
        });
        assert_eq!(outcome.unwrap_or_default(), case["outcome"], "{name}");
    }
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    for case in table("illegal.tsv") {
        let mut game = Game::new(position(&case));
        let message = game.make(case["move"].parse().ok()).unwrap_err().to_string();
        assert!(message.contains(&case["words"]), "{message}");
        assert_eq!(game, Game::new(position(&case)));
    }
}

#[test]
fn perft() {
    for case in table("perft.tsv") {
        let start = Position::start(Size::new(case["size"].parse().unwrap()).unwrap());
        let depth = case["depth"].parse().unwrap();
        assert_eq!(start.perft(depth).to_string(), case["leaves"]);
    }
}

#[test]
fn transcripts() {
    for case in table("transcripts.tsv") {
        match Game::from_transcript(&case["text"], Position::default()) {
            Ok(game) => {
                assert_eq!(game.history().map(name).collect::<Vec<_>>().join(" "), case["plies"]);
                assert_eq!(case["error"], "");
            }
            Err(error) => {
                assert!(!case["error"].is_empty(), "{error}");
                assert!(error.to_string().contains(&case["error"]), "{error}");
            }
        }
    }
}
