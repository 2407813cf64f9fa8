"""An agent assignment: a page for students, and a starter agent in three languages."""

from importlib import resources

from othello import Position
from othello._base.replay import page

_AGENTS = ("python/agent.py", "cpp/agent.cpp", "java/Agent.java")


def starter_files() -> dict[str, str]:
    def text(name: str) -> str:
        folder = resources.files("othello.teaching._export") / "agent"
        return (folder / name).read_text(encoding="utf-8")

    body = text("assignment.html").replace("@BOARD@", Position().svg())
    return {"index.html": page("Write an Othello agent", body)} | {
        name: text(name) for name in _AGENTS
    }
