import contextlib
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import reference
from othello import OthelloError, Position
from othello.teaching import EXERCISES, check
from teaching.mistakes import RIGHT, as_function


def flips(board, player, row, col):
    return reference.flips(board, player, (row, col))[::-1]


def apply_move(board, player, row, col):
    board[:] = map(list, reference.play(board, player, (row, col)))
    return board


def count_and_wreck(board):
    counts = reference.counts(["".join(row) for row in board])
    board[0].clear()
    board.clear()
    return counts


SOLUTIONS = {
    "count_discs": count_and_wreck,
    "flips": flips,
    "legal_moves": lambda board, player: map(list, reference.legal_moves(board, player)),
    "apply_move": apply_move,
    "judge": as_function(RIGHT),
}


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.slow
def test_a_solution_passes_in_one_line_and_the_starter_does_not(name, capsys):
    result = check(name, SOLUTIONS[name], time_limit=30)
    assert result
    assert capsys.readouterr().out == f"{name}: passed all {result.cases:,} cases\n"
    names = {}
    exec(EXERCISES[name].starter, names)
    result = check(EXERCISES[name], names[name], show=False)
    assert not result
    assert "returned None" in repr(result)


def test_the_smallest_board_is_shown():
    result = check("flips", lambda *case: flips(*case)[:1], show=False)
    assert sum(result.position.counts) == 3
    assert (len(result.expected), len(result.actual)) == (2, 1)
    assert "You did not flip" in result.hint
    assert "data:image/svg+xml" in result._repr_html_()
    assert result.position.render("pretty", numbered=True, outcome=False)[-20:] in str(result)


def test_a_changed_argument_does_not_change_the_board_shown():
    def apply_move(board, player, row, col):
        board[row - 1][col - 1] = player
        return board

    result = check("apply_move", apply_move, show=False)
    assert result.position[result.square] == "-"
    assert sum(result.position.counts) == 2


def test_the_traceback_is_the_students_and_their_text_stays_text():
    def count_discs(board):
        print("<b>\x1b[2J")
        raise KeyError("<script>")

    result = check("count_discs", count_discs, show=False)
    assert result.traceback.count("  File ") == 1
    assert 'raise KeyError("<script>")' in result.traceback
    assert "&lt;script&gt;" in result._repr_html_()
    assert "<script>" not in result._repr_html_()
    assert r"<b>\x1b[2J" in str(result)


def endless(_):
    with contextlib.suppress(BaseException):  # As a bare `except:` does.
        while True:
            pass
    while True:
        pass


@pytest.mark.parametrize("name", ["count_discs", "judge"])
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (endless, "still running after 0.1 s"),
        (lambda _: sys.exit(1), "raised SystemExit"),
        (lambda _: input(), "raised EOFError"),
        (lambda: None, "must take these arguments"),
        (lambda _: print(2, 2), "Printing an answer does not return it"),
        (lambda _: 4.5, "returned 4.5"),
    ],
)
def test_unruly_functions(name, function, words):
    seconds = 0.1 if function is endless else 10
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(check, name, function, time_limit=seconds, show=False).result()
    assert words in result.hint


def test_mistaken_calls():
    with pytest.raises(OthelloError, match="they are count_discs, flips"):
        check("count", flips)
    with pytest.raises(TypeError, match=r"without \(\)"):
        check("flips", [])
    with pytest.raises(TypeError, match="name comes first"):
        check(flips, "flips")


@pytest.mark.slow
def test_a_notebook_shows_the_picture_once_with_or_without_assert():
    nbclient = pytest.importorskip("nbclient")
    pytest.importorskip("ipykernel")
    from nbformat import v4

    call = "check('count_discs', lambda board: (0, 0))"
    cells = ["from othello.teaching import check", call, f"assert {call}", f"r = {call}", "r"]
    notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, cells)))
    nbclient.execute(notebook, allow_errors=True)
    for cell in notebook.cells[1:]:
        (shown,) = [output.data for output in cell.outputs if "data" in output]
        assert "data:image/svg+xml" in shown["text/html"]
    assert notebook.cells[2].outputs[-1].ename == "AssertionError"


def test_state_that_is_kept_between_calls_is_named():
    found = []

    def legal_moves(board, player):
        found.extend(Position(board, player).legal_moves())
        return found

    for _fresh_and_used in range(2):
        assert "kept between calls" in check("legal_moves", legal_moves, show=False).hint


def flips_by_negative_indices(board, player, row, col):
    found = []
    for down, right in reference.DIRECTIONS if board[row - 1][col - 1] == "-" else []:
        run, at = [], (row - 1 + down, col - 1 + right)
        while max(at) < 8 and board[at[0]][at[1]] == reference.other(player):
            run.append((at[0] + 1, at[1] + 1))
            at = (at[0] + down, at[1] + right)
        found += run if max(at) < 8 and board[at[0]][at[1]] == player else []
    return found


def test_the_negative_index_mistake_is_named():
    def legal_moves(board, player):
        squares = reference.squares(board)
        return [at for at in squares if flips_by_negative_indices(board, player, *at)]

    assert "board[-1]" in check("flips", flips_by_negative_indices, show=False).hint
    assert "board[-1]" in check("legal_moves", legal_moves, show=False).hint
