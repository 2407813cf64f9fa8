"""Reading and replaying WTHOR, against replaying the same parsed moves with rust-reversi."""

from rust_reversi import Board

from measure import SHARED_DATA, race, report
from othello import records

FILE = SHARED_DATA / "wthor" / "WTH_1997.wtb"


def read():
    games = 0
    for _ in records.read(FILE):
        games += 1
    return games


def replay(games):
    """The peer is even told where the passes are, which WTHOR does not store."""
    for moves in games:
        board = Board()
        for move in moves:
            if move is None:
                board.do_pass()
            else:
                board.do_move(move)
    return board


def wthor():
    everything = list(records.read(FILE))
    games = [[move and 8 * move[0] + move[1] - 9 for move in one.history] for one in everything]
    assert read() == len(games) == 7681
    last = replay(games)
    assert (last.black_piece_num(), last.white_piece_num()) == everything[-1].position.counts
    times = race(25, read, lambda: replay(games))
    report("read and replay a WTHOR game", *[time / len(games) for time in times], 10, "us")


if __name__ == "__main__":
    if FILE.exists():
        wthor()
    else:
        print(f"skipped: {FILE} is absent")
