"""A review as a table, as annotated PGN, and as a web page."""

import html
import io
from collections.abc import Sequence

from othello import Svg
from othello._base.terms import COLOUR_NAMES, move_name
from othello._core import Record
from othello._support.text import counted
from othello.review._verdict import Verdict


def table(leads: Sequence[float], verdicts: Sequence[Verdict]) -> str:
    layout = "{:>3}  {:<5}  {:<4}  {:>7}  {:<4}  {:>5}  {}"
    rows = [layout.format("Ply", "Side", "Move", "Lead", "Best", "Loss", "")]
    for verdict, lead in zip(verdicts, leads[1:], strict=False):
        played = (verdict.ply, COLOUR_NAMES[verdict.turn], move_name(verdict.move))
        better = (move_name(verdict.best), _loss(verdict)) if verdict.loss >= 1 else ("", "")
        remark = "mistake" if verdict.is_mistake else ""
        rows.append(layout.format(*played, _lead(lead, verdict.exact), *better, remark))
    return "\n".join([*map(str.rstrip, rows), "", _summary(verdicts)])


def pgn(record: Record, leads: Sequence[float], verdicts: Sequence[Verdict]) -> str:
    # Here, so that a review that is only printed need not load the record formats.
    from othello import records

    plain = io.StringIO()
    records.write(plain, record, format="pgn")
    tags = [line for line in plain.getvalue().splitlines() if line.startswith("[")]
    result = plain.getvalue().split()[-1]
    # Black is first in each pair, so a game that White starts has half a pair first.
    offset = 0 if record.start.turn == "B" else 1
    lines = []
    for place, (verdict, lead) in enumerate(zip(verdicts, leads[1:], strict=False), offset):
        number = f"{place // 2 + 1}{'.' if verdict.turn == 'B' else '...'}"
        mistake = f"; mistake: {verdict}" if verdict.is_mistake else ""
        move = "--" if verdict.move is None else move_name(verdict.move)
        lines.append(f"{number} {move} {{{_lead(lead, verdict.exact)}{mistake}}}")
    return "\n".join([*tags, "", *lines, result, ""])


def page(record: Record, leads: Sequence[float], verdicts: Sequence[Verdict], plot: Svg) -> str:
    from othello._base import replay

    players = f"{record.black or 'Black'} against {record.white or 'White'}"
    notes = [""] + [
        f"{verdict}. Expected result {_lead(lead, verdict.exact)}."
        for verdict, lead in zip(verdicts, leads[1:], strict=False)
    ]
    mistakes = "".join(
        f'<tr><td><button data-ply="{verdict.ply}">{verdict.ply}</button></td>'
        f'<td class="text">{html.escape(str(verdict))}</td></tr>'
        for verdict in verdicts
        if verdict.is_mistake
    )
    heading = '<tr><th>Ply</th><th class="text">Mistake</th></tr>'
    listed = f"<table>{heading}{mistakes}</table>" if mistakes else ""
    findings = f"<h2>Who was ahead</h2>{plot}<p>{_summary(verdicts)}</p>{listed}"
    body = f'<div class="columns">{replay.VIEWER}\n<section>{findings}</section></div>'
    caption = ", ".join(filter(None, [record.event, record.date]))
    return replay.page(players, body, [replay.Replay(record.game(), caption, notes)])


def _discs(discs: float, is_exact: bool) -> str:
    return f"{discs:.0f}" if is_exact else f"{discs:.1f}"


def _loss(verdict: Verdict) -> str:
    return _discs(verdict.loss, verdict.exact)


def _lead(lead: float, is_exact: bool) -> str:
    """`B+4` if it is exact, and `W+3.9` if not."""
    size = _discs(abs(lead), is_exact)
    return size if float(size) == 0 else f"{'B' if lead > 0 else 'W'}+{size}"


def _summary(verdicts: Sequence[Verdict]) -> str:
    sentences = []
    for colour, name in COLOUR_NAMES.items():
        losses = [one.loss for one in verdicts if one.turn == colour and one.is_mistake]
        cost = f", costing {sum(losses):.0f} discs" if losses else ""
        sentences.append(f"{name} made {counted(len(losses), 'mistake')}{cost}.")
    first_exact = next((verdict.ply for verdict in verdicts if verdict.exact), None)
    if first_exact is not None:
        sentences.append(f"Scores are exact from ply {first_exact}.")
    return " ".join(sentences)
