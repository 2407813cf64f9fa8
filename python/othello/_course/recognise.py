"""Finds the program among a student's files."""

import re
from dataclasses import dataclass
from pathlib import Path

from othello._base.decoding import decode
from othello._course.download import files_under
from othello._course.languages import Language
from othello._course.unpacking import UnusableError

_STARTS = {
    "c": re.compile(r"\bmain\s*\("),
    "cpp": re.compile(r"\bmain\s*\("),
    "java": re.compile(r"\bvoid\s+main\s*\("),
    "rust": re.compile(r"\bfn\s+main\s*\("),
}
_COMMENT_OR_TEXT = re.compile(
    r"//[^\n]*|/\*.*?\*/|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])'", re.DOTALL
)
_LIKE_CPP = re.compile(r"<(iostream|cstdio|vector|bits/stdc\+\+\.h)>|\bstd::|using namespace")
_TEST = re.compile(r"tests?(_|$)|.*(_tests?|Tests?)$|Test[A-Z]|(setup|conftest|__init__)$")
_USUAL_NAME = re.compile(r"(main|solution|agent|othello|(uva)?\W?220)", re.IGNORECASE)
_HEADERS = (".h", ".hpp")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    language: Language
    text: str

    @property
    def code(self) -> str:
        """Without comments and strings, as far as C's rules find them."""
        return _COMMENT_OR_TEXT.sub(" ", self.text)

    def has_start(self) -> bool:
        start = _STARTS.get(self.language.name)
        return start is None or bool(start.search(self.code))

    def is_used_by(self, other: "SourceFile") -> bool:
        stem, name = re.escape(self.path.stem), re.escape(self.path.name)
        use = rf'#\s*include\s*"(.*/)?{name}"'
        if self.language.name == "python":
            use = rf"^\s*(from|import)\s[\w., ]*\b{stem}\b"
        return other.path != self.path and bool(re.search(use, other.text, re.MULTILINE))


@dataclass(frozen=True)
class Recognised:
    """The file that has the program, and the other files to compile with it."""

    main: SourceFile
    others: list[SourceFile]

    def java_class(self) -> str:
        """The outermost class around `main`, with its package."""
        code = self.main.code
        start = _STARTS["java"].search(code)
        name, depth = self.main.path.stem, 0
        before = code[: start.start() if start else 0]
        for found in re.finditer(r"[{}]|\b(?:class|enum|interface|record)\s+(\w+)", before):
            depth += {"{": 1, "}": -1}.get(found[0], 0)
            if found[1] and depth == 0:
                name = found[1]
        package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
        return f"{package[1]}.{name}" if package else name


def recognise(folder: Path, languages: list[Language]) -> Recognised:
    """The one program in `folder`, whose sources are saved again as compilers want them."""
    files = list(files_under(folder))
    for header in (file for file in files if file.suffix.lower() in _HEADERS):
        _as_utf8(header)
    sources = [source for file in files if (source := _source(file, languages))]
    if not sources:
        endings = " ".join(language.endings[0] for language in languages if language.endings)
        found = f"only {_listed(files, folder)}" if files else "no files"
        summary = f"there is no source code ({endings}): found {found}"
        raise UnusableError(summary, kind="There is no source code")
    main = _main_of(sources, folder)
    family = {"c", "cpp"} if main.language.name == "cpp" else {main.language.name}
    others = {
        source.path.name: source
        for source in sources
        if source.language.name in family
        and not (source.has_start() or _is_test(source) or source.is_used_by(main))
    }
    return Recognised(main, list(others.values()))


def _as_utf8(file: Path) -> str:
    """Compilers refuse UTF-16, and javac a byte-order mark or an accent from Windows."""
    text = decode(file.read_bytes()).removeprefix("\ufeff")
    file.chmod(0o644)
    file.write_bytes(text.encode())
    return text


def _source(file: Path, languages: list[Language]) -> SourceFile | None:
    ending = file.suffix.lower()
    language = next((one for one in languages if ending in one.endings), None)
    if language is None:
        return None
    text, name = _as_utf8(file), file.stem + ending
    if language.name == "c" and _LIKE_CPP.search(text):
        language = next(one for one in languages if one.name == "cpp")
    public = re.search(r"\bpublic\s+(?:\w+\s+)?class\s+(\w+)", _outermost(text))
    if language.name == "java" and public:
        name = f"{public[1]}.java"
    if name.casefold() == file.name.casefold() or not file.with_name(name).exists():
        file = file.rename(file.with_name(name))
    return SourceFile(file, language, text)


def _outermost(text: str) -> str:
    """The code that stands inside no braces."""
    depth, kept = 0, []
    for part in re.split(r"([{}])", _COMMENT_OR_TEXT.sub(" ", text)):
        depth += {"{": 1, "}": -1}.get(part, 0)
        if depth == 0:
            kept.append(part)
    return " ".join(kept)


def _is_test(source: SourceFile) -> bool:
    return bool(_TEST.match(source.path.stem))


def _main_of(sources: list[SourceFile], folder: Path) -> SourceFile:
    starts = [one for one in sources if one.has_start()] or sources
    candidates = list({one.text: one for one in starts}.values())
    candidates = [one for one in candidates if not _is_test(one)] or candidates
    unused = [one for one in candidates if not any(map(one.is_used_by, candidates))]
    candidates = unused or candidates
    usual = [one for one in candidates if _USUAL_NAME.fullmatch(one.path.stem)]
    if len(candidates) == 1 or len(usual) == 1:
        return (usual or candidates)[0]
    listed = _listed([one.path for one in candidates], folder)
    summary = f"it is unclear which file is the program: {listed}; call it main"
    raise UnusableError(summary, kind="It is unclear which file is the program")


def _listed(files: list[Path], folder: Path) -> str:
    names = [file.relative_to(folder).as_posix() for file in files]
    return ", ".join(names[:8]) + (", ..." if len(names) > 8 else "")
