"""Reviews, their reports, and `othello review`."""

import io
import json
import random

import pytest

from othello import Position, othello, records
from othello.review import review
from othello.search import analyse, solve
from support import random_game, run_command

SMALL = othello.from_transcript("b1c1", Position(size=4))


@pytest.fixture(scope="module")
def game():
    return random_game(random.Random(4))


def test_a_review_accounts_for_the_whole_result():
    game = random_game(random.Random(2), 4)
    judged = review(game)
    swing = sum(v.loss * (1 if v.turn == "W" else -1) for v in judged.verdicts)
    assert judged.leads[0] == -10
    assert judged.leads[-1] == -10 + swing == game.outcome.black - game.outcome.white
    assert judged.worst(1)[0].loss == max(verdict.loss for verdict in judged.verdicts)
    assert judged.svg().count("<circle") == len(judged.worst())


@pytest.mark.slow
def test_the_default_review_is_exact_from_20_empties(game):
    for verdict, position in zip(review(game).verdicts, game.positions(), strict=False):
        empties = 64 - sum(position.counts)
        assert verdict.exact == (empties <= 20)
        if empties == 20:
            assert verdict.loss == solve(position).score + solve(position.after(verdict.move)).score


@pytest.mark.slow
def test_a_hint_agrees_with_every_mistake(game):
    mistakes = review(game).worst(60)
    assert len(mistakes) > 10
    for verdict in mistakes:
        hint = analyse(game.positions()[verdict.ply - 1])
        assert hint.move == verdict.best
        assert hint.score - hint[verdict.move] >= 4


def test_a_deeper_look_clears_moves_that_only_seemed_bad(game):
    judged, cleared = review(game, depth=1, exact_empties=8), 0
    for verdict, position in zip(judged.verdicts[:40], game.positions(), strict=False):
        first_look = analyse(position, depth=1)
        cleared += first_look.score - first_look[verdict.move] >= 4 and not verdict.is_mistake
    assert cleared > 0


def test_a_review_prints_as_a_table():
    assert str(review(SMALL)).splitlines() == [
        "Ply  Side   Move     Lead  Best   Loss",
        "  1  Black  b1       W+10",
        "  2  White  c1       B+14  a1       24  mistake",
        "",
        "Black made 0 mistakes. White made 1 mistake, costing 24 discs."
        " Scores are exact from ply 1.",
    ]


@pytest.mark.parametrize("seed", range(6))
def test_annotated_pgn_reads_back(seed):
    whole = random_game(random.Random(seed), 4, empties=seed % 3)
    game = othello(whole.positions()[seed % 2])
    for move in whole.history[seed % 2 :]:
        game.play(move)
    record = records.Record(game, black='A "}" b', tags={"Round": "2"})
    text = review(record).pgn()
    assert list(records.read(io.StringIO(text))) == [record]
    assert text.count("mistake") == len(review(record).worst(99))


def test_names_stay_text_on_the_page():
    name = "<script>alert(1)</script>"
    assert name not in review(records.Record(SMALL, black=name, event=name)).html()


def test_the_command_prints_and_writes(tmp_path):
    small = ["review", "b1c1", "--size", "4"]
    assert run_command(*small).stdout == f"{review(SMALL)}\n"
    verdict = json.loads(run_command(*small, "--json").stdout)["verdicts"][1]
    assert (verdict["best"], verdict["loss"], verdict["mistake"]) == ("a1", 24, True)
    for name, text in [("r.pgn", review(SMALL).pgn()), ("r.html", review(SMALL).html())]:
        assert run_command(*small, "-o", tmp_path / name).stdout == ""
        assert (tmp_path / name).read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["two.pgn"], 1, "several games; choose one"),
        (["two.pgn", "--game", "3"], 1, "holds 2 games"),
        (["two.pgn", "--game", "1", "-o", "two.pgn"], 2, "is being read"),
        (["f5", "-o", "review.doc"], 2, ".html or .pgn"),
        (["f5a1"], 1, "a1 flips nothing"),
        (["..../.WB./.BW./...."], 1, "no moves to review"),
    ],
)
def test_mistakes(tmp_path, arguments, code, words):
    records.write(tmp_path / "two.pgn", [SMALL, SMALL])
    done = run_command("review", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (code, "")
    assert words in done.stderr
