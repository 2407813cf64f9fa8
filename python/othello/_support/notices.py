"""Tells the user what long work has found. A command prints these notices; Python logs them."""

import logging

NOTICES = logging.getLogger("othello.download")


def notify(message: str) -> None:
    NOTICES.info("%s", message)
