"""The public names, signatures and flags of the installed version, as plain data."""

import argparse
import importlib
import inspect
from unittest import mock

from othello.cli import COMMANDS, main

MODULES = [
    *("arena", "batch", "engine", "envs", "explorer", "players", "records", "review", "search"),
    *("teaching", "terminal", "widget"),
]


def parameters(function):
    """`[name, kind, default]` for each parameter, or `None` if it cannot be called."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return None
    return [
        [one.name, one.kind.name, None if one.default is one.empty else repr(one.default)]
        for one in signature.parameters.values()
        if one.name != "self"
    ]


def members(owner):
    ours = [base for base in owner.__mro__ if base.__module__.startswith("othello")]
    return sorted({name for base in ours for name in vars(base) if not name.startswith("_")})


def names():
    found = {}
    for path in ["othello", *(f"othello.{name}" for name in MODULES)]:
        module = importlib.import_module(path)
        for name in module.__all__:
            value = getattr(module, name)
            found[f"{path}.{name}"] = None if name == "Player" else parameters(value)
            for member in members(value) if inspect.isclass(value) else []:
                method = getattr(value, member)
                is_method = inspect.isroutine(method)
                found[f"{path}.{name}.{member}"] = parameters(method) if is_method else None
    return found


class _Configured(Exception):
    pass


def flags():
    """For each command, its flags with their choices."""

    def stop(parser, *_):
        raise _Configured(parser)

    found = {}
    for command in COMMANDS:
        try:
            with mock.patch.object(argparse.ArgumentParser, "parse_args", stop):
                main([command, "--help"])
        except _Configured as configured:
            actions = configured.args[0]._actions[-1].choices[command]._actions
            found[command] = {
                flag: list(action.choices or [])
                for action in actions
                for flag in action.option_strings
            }
    return found
