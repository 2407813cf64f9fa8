"""Finds the program among a student's files."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from othello._base.decoding import decode
from othello._support.text import listed
from othello.teaching._marking.languages import Language
from othello.teaching._marking.submission import Origin, Work, head_of
from othello.teaching._marking.unpacking import UnusableError

_STARTS = {
    "c": re.compile(r"\bmain\s*\("),
    "cpp": re.compile(r"\bmain\s*\("),
    "java": re.compile(r"\bvoid\s+main\s*\("),
    "rust": re.compile(r"\bfn\s+main\s*\("),
}
# This matches a comment, or else a string, which is its one group.
COMMENT_OR_TEXT = re.compile(
    r"""//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')""", re.DOTALL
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
    origin: Origin

    @property
    def code(self) -> str:
        """Return the text without comments and strings, as far as C's rules find them."""
        return COMMENT_OR_TEXT.sub(" ", self.text)

    def has_start(self) -> bool:
        start = _STARTS.get(self.language.name)
        return start is None or bool(start.search(self.code))

    def is_used_by(self, other: "SourceFile") -> bool:
        if self.path.stem not in other.text:
            return False
        stem, name = re.escape(self.path.stem), re.escape(self.path.name)
        use = rf'#\s*include\s*"(.*/)?{name}"'
        if self.language.name == "python":
            use = rf"^\s*(from|import)\s[\w., ]*\b{stem}\b"
        return other.path != self.path and bool(re.search(use, other.text, re.MULTILINE))


@dataclass(frozen=True)
class Recognised:
    """Holds the program's main file, the other files to compile with it, and where it runs."""

    main: SourceFile
    others: list[SourceFile]
    folder: Path

    def java_class(self) -> str:
        """Name the outermost class around `main`, with its package."""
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


def recognise(work: Work, languages: list[Language], entry: Path | None = None) -> Recognised:
    """Find the program in `work`. If `entry` is given, that is its main file.

    It notes in `work` which files are marked, and why the others are not.
    """
    sources, headers = _sources_of(work, languages)
    main = sources[entry] if entry else _main_of(list(sources.values()))
    others: dict[str, SourceFile] = {}
    work.mark(main.origin)
    for source in (source for source in sources.values() if source is not main):
        is_compiled = not (source.has_start() or source.is_used_by(main))
        reason = _reason_to_leave_out(source, main, list(sources.values()))
        if not reason and is_compiled and others.setdefault(source.path.name, source) is not source:
            reason = "another file has that name"
        work.mark(source.origin, unless=reason)
    for header in headers:
        work.mark(header)
    return Recognised(main, list(others.values()), main.path.parent)


def take_whole(
    work: Work, languages: list[Language], entry: Path | None, root: Path, words: list[str]
) -> Recognised:
    """Take all sources in `root`, for an adapter or the course's command `words` to choose from."""
    if entry and not language_of(entry, languages):  # It may be a script or a jar.
        for origin in work.origins.values():
            work.mark(origin)
        language = Language(entry.suffix.lstrip(".") or "script", [], [], [])
        return Recognised(SourceFile(entry, language, "", work.origins[entry]), [], root)
    sources, headers = _sources_of(work, languages, named={root / word for word in words})
    inside = [source for source in sources.values() if source.path.is_relative_to(root)]
    for source in sources.values():
        work.mark(source.origin, unless="" if source in inside else "in another folder")
    for header in headers:
        work.mark(header)
    main = sources[entry] if entry else min(inside or sources.values(), key=_is_given)
    return Recognised(main, [], root)


def take_all(work: Work, languages: list[Language]) -> Recognised:
    """Take every file, for commands that are given the whole of the work in any language."""
    if not work.origins:
        raise lack_of_source(work, languages)
    files = sorted(work.origins, key=lambda file: _rank(work.origins[file]))
    for file in files:
        work.mark(work.origins[file])
    known = next(filter(None, (language_of(file, languages) for file in files)), None)
    language = Language(known.name if known else "", [], [], [])
    return Recognised(SourceFile(files[0], language, "", work.origins[files[0]]), [], work.folder)


def _is_given(source: SourceFile) -> bool:
    return source.origin.is_given


def _sources_of(
    work: Work, languages: list[Language], named: Container[Path] = ()
) -> tuple[dict[Path, SourceFile], list[Origin]]:
    """Return the sources, sorted by `_rank`, and the headers. Both are saved again as UTF-8.

    A file that is `named` in a command, such as a script, counts as a header.
    """
    sources, headers = {}, []
    for file, origin in sorted(work.origins.items(), key=lambda item: _rank(item[1])):
        if language := language_of(file, languages):
            sources[file] = _source(file, origin, language, languages)
        elif file.suffix.lower() in _HEADERS:
            _as_utf8(file)
            headers.append(origin)
        elif file in named:
            headers.append(origin)
        else:
            work.mark(origin, unless="not source code, though the program can read it")
    if not sources:
        raise lack_of_source(work, languages)
    return sources, headers


def lack_of_source(work: Work, languages: list[Language]) -> UnusableError:
    if work.problems:
        return work.problems[0]
    endings = " ".join(language.endings[0] for language in languages if language.endings)
    found = f"only {names_of(work.origins.values())}" if work.origins else "no files"
    summary = f"there is no source code ({endings}): found {found}"
    return UnusableError(summary, kind="There is no source code")


def _rank(origin: Origin) -> tuple[object, ...]:
    """Return a sort key. Of two files that are alike, the one that sorts first is marked."""
    is_unusual = not has_usual_name(origin.name)
    depth = len(origin.name.parts)
    return origin.is_given, origin.is_backup, origin.is_packed, depth, is_unusual, origin.name


def _reason_to_leave_out(source: SourceFile, main: SourceFile, sources: list[SourceFile]) -> str:
    family = ("c", "cpp") if main.language.name == "cpp" else (main.language.name,)
    if source.language.name not in family:
        return "in another language"
    if source.is_used_by(main) and source.path.name != main.path.name:
        return ""
    if source.origin.is_in_backup and not main.origin.is_in_backup:
        return "a backup"
    versions = {one.path.parent for one in sources if one.path.name == main.path.name}
    if source.path.parent in versions.difference(main.path.parents):
        return "another version"
    if _is_test(source):
        return "a test"
    is_unused = source.has_start() and not any(map(source.is_used_by, sources))
    return "not the program, and not used by it" if is_unused else ""


def programs_among(
    files: list[Path], languages: list[Language], names: Mapping[Path, Path] | None = None
) -> tuple[list[Path], list[Path]]:
    """Return the files that are programs, and those that are only parts of one. None is changed.

    `names` maps each file to the name that its student gave it.
    """
    sources = {}
    for file in files:
        name = (names or {}).get(file, Path(file.name))
        language = language_of(name, languages)
        if language and (start := head_of(file)) is not None:
            sources[file] = SourceFile(name, language, decode(start), Origin(PurePosixPath(name)))
    programs: list[Path] = []
    parts: list[Path] = []
    users = [source for source in sources.values() if not _is_test(source)]
    for file, source in sources.items():
        is_part = _is_test(source) or any(map(source.is_used_by, users))
        (programs if source.has_start() and not is_part else parts).append(file)
    return programs, parts


def has_usual_name(file: PurePosixPath | Path) -> bool:
    return bool(_USUAL_NAME.fullmatch(file.stem))


def language_of(file: Path, languages: list[Language]) -> Language | None:
    return next((one for one in languages if file.suffix.lower() in one.endings), None)


def _as_utf8(file: Path) -> str:
    """Resave as UTF-8. Compilers refuse UTF-16, and javac a byte-order mark or Windows accents."""
    text = decode(file.read_bytes())
    file.chmod(0o644)
    file.write_bytes(text.encode())
    return text


def _source(
    file: Path, origin: Origin, language: Language, languages: list[Language]
) -> SourceFile:
    text, name = _as_utf8(file), file.stem + file.suffix.lower()
    if language.name == "c" and _LIKE_CPP.search(text):
        language = next(one for one in languages if one.name == "cpp")
    public = re.search(r"\bpublic\s+(?:\w+\s+)?class\s+(\w+)", _outermost(text))
    if language.name == "java" and public:
        name = f"{public[1]}.java"
    if name.casefold() == file.name.casefold() or not file.with_name(name).exists():
        file = file.rename(file.with_name(name))
    return SourceFile(file, language, text, origin)


def _outermost(text: str) -> str:
    """Return the code that is outside all braces."""
    depth, kept = 0, []
    for part in re.split(r"([{}])", COMMENT_OR_TEXT.sub(" ", text)):
        depth += {"{": 1, "}": -1}.get(part, 0)
        if depth == 0:
            kept.append(part)
    return " ".join(kept)


def _is_test(source: SourceFile) -> bool:
    return bool(_TEST.match(source.path.stem))


def _main_of(sources: list[SourceFile]) -> SourceFile:
    """Choose the main file, or raise if that is unclear. `sources` are sorted by `_rank`."""
    candidates = sources

    def prefer(is_better: Callable[[SourceFile], bool]) -> None:
        nonlocal candidates
        candidates = list(filter(is_better, candidates)) or candidates

    own_languages = {one.language.name for one in sources if not _is_given(one)}
    prefer(lambda one: one.language.name in own_languages)
    prefer(SourceFile.has_start)
    firsts = {one.text: one for one in reversed(candidates)}
    prefer(lambda one: firsts[one.text] is one)
    if not all(one.origin.is_backup for one in candidates):
        prefer(lambda one: not one.origin.is_in_backup)
    prefer(lambda one: not _is_test(one))
    prefer(lambda one: not any(map(one.is_used_by, candidates)))
    own = [one for one in sources if not _is_given(one)]
    prefer(lambda one: one in own or any(other.is_used_by(one) for other in own))
    prefer(lambda one: not one.origin.is_backup)
    prefer(lambda one: has_usual_name(one.path))
    prefer(lambda one: not one.origin.is_in_backup)
    prefer(lambda one: not one.origin.is_packed)
    if len({one.path.name for one in candidates}) == 1:
        outermost = min(len(one.path.parts) for one in candidates)
        prefer(lambda one: len(one.path.parts) == outermost)
    if len(candidates) == 1:
        return candidates[0]
    names = names_of(one.origin for one in candidates)
    raise unclear(f"which file is the program: {names}; call it main")


def names_of(origins: Iterable[Origin]) -> str:
    return listed(sorted(str(origin.name) for origin in origins), most=8)


def unclear(what: str) -> UnusableError:
    return UnusableError(f"it is unclear {what}", kind="It is unclear which file is the program")
