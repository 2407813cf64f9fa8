"""Reviews, their reports, and `othello review`."""

import io
import json
import random
from itertools import pairwise

import pytest

from othello import Position, othello, records
from othello.review import Review, Verdict, _judging, review, review_many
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
    assert judged.svg().count("<circle") == len(judged.worst())


@pytest.mark.slow
def test_the_default_review_is_exact_from_20_empties(game):
    for verdict, position in zip(review(game).verdicts, game.positions(), strict=False):
        empties = 64 - sum(position.counts)
        assert verdict.exact == (empties <= 20)
        if empties == 20:
            assert verdict.loss == solve(position).score + solve(position.after(verdict.move)).score


@pytest.mark.slow
def test_the_lead_changes_by_just_what_each_move_loses(game):
    judged = review(game)
    for verdict, (before, after) in zip(judged.verdicts, pairwise(judged.leads), strict=True):
        lost = before - after if verdict.turn == "B" else after - before
        assert lost == pytest.approx(verdict.loss)
        assert (verdict.loss > 0) == (verdict.best != verdict.move)
    assert len(judged.worst(60)) > 10


@pytest.mark.slow
def test_one_thread_gives_the_same_review(game):
    on_every_core = review(game, exact_empties=16)
    _judging._best_rival.cache_clear()
    assert review_many([game], exact_empties=16, threads=1).reviews == (on_every_core,)


@pytest.mark.parametrize("seed", range(4))
def test_exact_verdicts_are_those_of_analyse(seed):
    game = random_game(random.Random(seed), empties=seed)
    judged = review(game, depth=1, exact_empties=11, from_ply=50)
    for verdict, position in list(zip(judged.verdicts, game.positions(), strict=False))[-7:]:
        scores = analyse(position)
        assert (verdict.loss, scores[verdict.best]) == (
            scores.score - scores[verdict.move],
            scores.score,
        )
        results = {(score > 0) - (score < 0) for score in (scores.score, scores[verdict.move])}
        assert verdict.changes_result == (len(results) > 1)
        end = othello(position.after(verdict.best))
        for move in verdict.line:
            end.play(move)


@pytest.mark.parametrize("seed", range(3))
def test_losses_before_the_exact_scores_are_nearly_the_true_ones(seed):
    game = random_game(random.Random(seed))
    estimated, true = (review(game, exact_empties=left, from_ply=45) for left in (11, 16))
    pairs = list(zip(estimated.verdicts, true.verdicts, strict=True))
    assert any(exact.exact and not guess.exact and exact.is_mistake for guess, exact in pairs)
    assert all(abs(guess.loss - exact.loss) <= 2 for guess, exact in pairs)


def test_a_move_that_changes_the_result_comes_first_however_little_it_loses():
    def verdict(ply, loss, changes_result):
        return Verdict(ply, "B", (1, 1), (1, 2), loss, True, changes_result)

    verdicts = (verdict(1, 2, True), verdict(2, 20, False), verdict(3, 2, False))
    judged = Review((0, -2, -22, -24), verdicts)
    assert [one.ply for one in judged.worst()] == [1, 2]
    assert "2  mistake, changes the result" in str(judged)


def test_a_given_opening_is_not_judged():
    game, quick = random_game(random.Random(4), empties=50), {"depth": 2, "exact_empties": 0}
    assert min(verdict.ply for verdict in review(game, **quick).worst(9)) <= 8
    tagged = records.Record(game, tags={"Variant": "xot"})
    judged = review(tagged, **quick)
    assert [verdict.judged for verdict in judged.verdicts] == [False] * 8 + [True] * 2
    assert sum(verdict.loss for verdict in judged.verdicts[:8]) == 0
    assert judged == review(game, from_ply=9, **quick)
    assert review(tagged, from_ply=1, **quick) == review(game, **quick)


def test_a_review_prints_as_a_table():
    assert str(review(SMALL)).splitlines() == [
        "Ply  Side   Move     Lead  Best   Loss",
        "  1  Black  b1       W+10",
        "  2  White  c1       B+14  a1       24  mistake, changes the result",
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
        (["two.pgn"], 1, "several games; choose one, as in --game 1, or add --all"),
        (["two.pgn", "--all", "--game", "1"], 2, "--game goes with neither"),
        (["two.pgn", "--player", "Zed"], 1, "no game has a player called"),
        (["two.pgn", "--all", "--puzzles", "two.txt"], 2, "ends in .obf or .pgn"),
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


def test_the_line_of_an_exact_mistake_ends_the_game_with_the_better_score():
    game = random_game(random.Random(5))
    judged = review(game, depth=2, exact_empties=14)
    mistakes = [verdict for verdict in judged.verdicts if verdict.exact and verdict.is_mistake]
    assert len(mistakes) > 5
    for verdict in mistakes:
        line = othello(game.positions()[verdict.ply - 1])
        for move in [verdict.best, *verdict.line]:
            line.play(move)
        assert line.outcome.black - line.outcome.white == judged.leads[verdict.ply - 1]
