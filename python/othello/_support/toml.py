"""TOML files, ours and teachers'."""

import sys
from typing import Any

from othello import OthelloError
from othello._base.decoding import decode
from othello._support.files import PathLike

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_LARGEST_FILE = 1 << 20


def read_toml(path: PathLike) -> dict[str, Any]:
    with open(path, "rb") as file:
        content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise OthelloError(f"{path} is larger than the limit of 1 MiB")
    try:
        return tomllib.loads(decode(content).removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise OthelloError(f"{path}: {error}") from None
