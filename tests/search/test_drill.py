"""Puzzles, drills, named openings and books."""

import pickle
import random
from collections import Counter

import pytest

from othello import IllegalMoveError, OthelloError, Position, othello, records, square_name
from othello.arena import tournament
from othello.explorer import Database, opening, opening_name
from othello.players import BookPlayer, GreedyPlayer
from othello.review import Drill, review, review_many
from othello.search import analyse
from support import random_game, run_command

FIRST, SECOND = Position(size=4).after("b1"), Position(size=4)


@pytest.fixture(scope="module")
def season():
    game = records.Record(random_game(random.Random(3)), black="Jane Doe", white="Al Roe")
    return review_many([game], player="doe", depth=2, exact_empties=12, from_ply=37)


def test_an_answer_tells_the_loss_the_best_move_and_its_line():
    answer = Drill([FIRST]).answer("c1")
    assert (answer.correct, answer.loss, answer.best, answer.exact) == (False, 24, (1, 1), True)
    end = othello.from_transcript([answer.best, *answer.line], FIRST).outcome
    assert end.white - end.black == 10
    assert str(answer).startswith("Wrong: c1 loses 24 discs. The best is a1, which scores +10.")


def test_any_best_move_is_right():
    assert [Drill([SECOND]).answer(move).correct for move in SECOND.legal_moves()] == [True] * 4


def test_a_missed_puzzle_comes_back_until_it_is_solved():
    drill, asked = Drill([FIRST, SECOND]), []
    with pytest.raises(IllegalMoveError):
        drill.answer("d4")
    for moves in [["c1", "a1"], ["b1"], ["a3"], ["a1"]]:
        asked.append(drill.position)
        list(map(drill.answer, moves))
        drill.next()
    assert asked == [FIRST, SECOND, FIRST, FIRST]
    assert (drill.is_over, [one.position for one in drill.missed]) == (True, [FIRST])
    assert "1 of 2 puzzles at the first try" in str(drill)
    with pytest.raises(OthelloError, match="the drill is over"):
        drill.next()


@pytest.mark.parametrize(
    ("puzzles", "words"), [([], "no puzzle"), ([FIRST, Position("B" * 16)], "puzzle 2 has no move")]
)
def test_what_is_no_puzzle_is_refused(puzzles, words):
    with pytest.raises(OthelloError, match=words):
        Drill(puzzles)


def test_a_file_that_lists_only_the_best_move_is_believed(tmp_path):
    position = othello.from_transcript("f5").position
    (tmp_path / "a.obf").write_text(f"{position.obf()}; F4:+0;")
    answers = [Drill(tmp_path / "a.obf").answer(move) for move in ["f4", "d6"]]
    assert [(one.correct, one.exact) for one in answers] == [(True, False), (False, False)]
    assert "estimates" in str(answers[0])


def test_puzzles_come_from_before_the_exact_scores_too(season):
    puzzles = season.puzzles()
    assert {puzzle.exact for puzzle in puzzles} == {True, False}
    for puzzle in pickle.loads(pickle.dumps(puzzles)):
        (position, scores), (game, ply) = puzzle, puzzle.source
        assert game.positions()[ply - 1] == position
        exact = analyse(position, depth=64)
        assert exact[max(scores, key=scores.get)] == exact.score > exact[game.history[ply - 1]]


def test_a_puzzle_keeps_its_game_in_pgn(season, tmp_path):
    puzzle = season.puzzles()[0]
    records.write(tmp_path / "a.pgn", [puzzle.with_its_game()])
    drill = Drill(tmp_path / "a.pgn")
    assert (drill.position, drill.source) == (puzzle.position, puzzle.source)
    assert Drill(one for one in [puzzle]).source == puzzle.source
    assert "Jane Doe (Black) v Al Roe (White)" in drill.story()


def test_a_drill_in_the_terminal(tmp_path):
    run_command("review", "b1c1", "--size=4", "--puzzles=mine.pgn", cwd=tmp_path)
    typed = "z9\nc1\ngame\nplay\nc1\nquit\n\n1 1\n\n"
    done = run_command("drill", "mine.pgn", stdin=typed, cwd=tmp_path)
    told = ["Try again", "Wrong: c1", "White played c1", "Black plays d", "again.", "Right: a1"]
    assert [words for words in told if words not in done.stdout] == []
    assert done.stdout.endswith("You solved 0 of 1 puzzle at the first try.\n")


def test_a_puzzle_is_defended_perfectly_in_the_terminal(tmp_path):
    position = random_game(random.Random(1), empties=12).position
    scores = {move: round(score) for move, score in analyse(position).items()}
    records.write(tmp_path / "a.obf", [(position, scores)])
    side = "--black" if position.turn == "B" else "--white"
    other = [] if position.turn == "B" else ["--black=level10"]
    done = run_command(
        "play",
        "--moves=a.obf",
        *other,
        f"{side}=human",
        stdin=square_name(next(iter(scores))),
        cwd=tmp_path,
    )
    game = othello.from_transcript(done.stdout.split("Transcript: ")[1])
    replies = analyse(game.positions()[1])
    assert replies[game.history[1]] == replies.score


def test_every_opening_is_found_by_its_name():
    assert opening("TIGER").transcript() == "f5d6c3d3c4"
    assert opening_name(opening("rose bill")) == "Rose-Bill"
    assert opening("perpendicular") == opening("Perpendicular Opening")
    with pytest.raises(OthelloError, match="did you mean 'Tiger'"):
        opening("tigre")


def test_commands_take_an_openings_name(tmp_path):
    assert run_command("analyse", "tiger", "--depth=1").stdout == (
        run_command("analyse", "f5d6c3d3c4", "--depth=1").stdout
    )
    assert "Transcript: f5d6" in run_command("play", "--moves=perpendicular").stdout
    assert run_command("analyse", "F.A.T. Draw", "--depth=1").returncode == 0
    assert "did you mean 'Tiger'" in run_command("solve", "tigre").stderr


BOOK = [
    records.Record(othello.from_transcript(moves), white=name)
    for moves, name in [("f5d6", "Ada"), ("f5d6", "Ada"), ("e6f4", "Ada"), ("f5f6", "Bo")]
]


def test_a_book_is_followed_by_how_often_each_move_was_played():
    book = BookPlayer(Database(BOOK), then="greedy", seed=1)
    replies = Counter(square_name(book("d3")) for _ in range(400))
    assert set(replies) == {"c5", "c3"}
    assert 2.4 < replies["c5"] / replies["c3"] < 3.8
    assert {book(Position()) for _ in range(40)} == set(Position().legal_moves())
    assert book("f5f4") == GreedyPlayer()("f5f4")
    assert {BookPlayer(Database(BOOK), player="bo")("f5") for _ in range(20)} == {(6, 6)}


@pytest.mark.parametrize("then", [1, lambda position: position.legal_moves()[0]])
def test_a_book_plays_in_a_tournament(then):
    def games():
        players = {"book": BookPlayer(Database(BOOK), player="Bo", then=then), "other": "random"}
        return tournament(players, games=4, opening_plies=0, seed=1).games

    played = games()
    assert played == games()
    names = {opening_name(one.transcript[:4]) for one in played if one.white == "book"}
    assert names == {"Diagonal Opening"}


def test_a_book_passes_the_game_on():
    def echo(game):
        return game.history[-1]

    assert BookPlayer(Database(BOOK), then=echo)("f5f4") == (4, 6)


def test_a_changed_book_is_another_player_to_a_resumed_tournament(tmp_path):
    def reply(moves, **options):
        players = {"book": BookPlayer(Database([moves]), then=1), "other": "greedy"}
        games = tournament(players, games=2, opening_plies=0, output=tmp_path, **options).games
        return [opening_name(one.transcript[:4]) for one in games if one.white == "book"]

    assert reply("f5d6") == ["Perpendicular Opening"]
    assert reply("f5f6", resume=True) == ["Diagonal Opening"]


def test_play_takes_a_book_and_a_seed(tmp_path):
    def transcript(*flags):
        done = run_command("play", "--black=level5", "--white=level5", *flags, cwd=tmp_path)
        return done.stdout.split("Transcript: ")[1]

    records.write(tmp_path / "book.pgn", BOOK)
    assert transcript("--seed=1") == transcript("--seed=1")
    assert len({transcript(), transcript("--seed=1"), transcript("--seed=2")}) == 3
    assert opening_name(transcript("--book=book.pgn", "--player=Bo")[:4]) == "Diagonal Opening"


def test_a_review_does_not_judge_a_tournaments_opening(tmp_path):
    rules = {"size": 6, "games": 2, "opening_plies": 10, "seed": 1}
    tournament({"a": 1, "b": 2}, save=tmp_path / "a.pgn", **rules)
    judged = review(next(records.read(tmp_path / "a.pgn")), depth=1, exact_empties=4)
    assert [verdict.judged for verdict in judged.verdicts[:11]] == [False] * 10 + [True]
