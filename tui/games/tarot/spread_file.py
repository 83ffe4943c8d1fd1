"""A reader's own spread as a small TOML file, which a person may write by hand."""

import re
import unicodedata
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from rules.names import is_unsafe, tidy
from rules.tarot.free_text import LONGEST_LABEL, LONGEST_SENTENCE
from rules.tarot.spreads import MOST_CARDS, OwnPosition, Spread, misplaced
from saves import disk
from saves.problem import Problem
from tui.games.tarot import _
from tui.text import messages
from tui.text.layout import clip, one_line, safe

# Positions with no x and y are set out in rows of at most this many.
ROW = 6
_TEXT = r'''"""(?:[^\\]|\\.)*?"{3,5}|"(?:[^"\\\n]|\\.)*+"|\'\'\'.*?'{3,5}|'[^'\n]*+\''''
# A Chinese keyboard or a word processor gives quotation marks that TOML does not know.
_PIECE = re.compile(rf"""({_TEXT}|[#].*?$)|[“”＂]([^“”＂"\n]*+)[“”＂"]|.""", re.DOTALL | re.MULTILINE)
_TOKEN = re.compile(rf"[#][^\n]*|({_TEXT}|[\w.-]+)([ \t]*=)?|[][{{}}]", re.DOTALL)

#: What in a file a fault is about: a key at the top; or a position by its index, and perhaps one of its keys.
Where = tuple[str | int, ...]


class BadSpread(Exception):
    def __init__(self, why: str, where: Where = (), line: int = 0) -> None:
        super().__init__(why)
        self.why, self.where, self.line = why, where, line

    @property
    def cause(self) -> str:
        return _("line {line}: {cause}").format(line=self.line, cause=self.why) if self.line else self.why


def write(spread: Spread) -> str:
    data = msgspec.to_builtins(spread)
    positions = data.pop("positions")
    return "\n".join((tomli_w.dumps(data), *(f"[[position]]\n{tomli_w.dumps(each)}" for each in positions)))


def read(path: Path) -> Spread:
    """Raises BadSpread, with the line if the fault has one."""
    try:
        text = _plainly(disk.read_text(path))
        data = disk.parse(text, path)
    except Problem as problem:
        raise _unreadable(problem) from problem
    try:
        return _spread(data, path.stem)
    except BadSpread as fault:
        lines = _lines(text)
        fault.line = lines.get(fault.where) or lines.get(fault.where[:1], 1)
        raise


def _plainly(text: str) -> str:
    """With all but the reader's own words in one width and one case. No line moves."""

    def plain(piece: re.Match[str]) -> str:
        if piece[2] is not None:
            return f'"{piece[2]}"'
        return piece[1] or unicodedata.normalize("NFKC", piece[0]).lower()

    return _PIECE.sub(plain, re.sub(r"\r\n?", "\n", text))


def _unreadable(problem: Problem) -> BadSpread:
    if isinstance(error := problem.__cause__, UnicodeDecodeError):
        line = error.object.count(b"\n", 0, error.start) + 1
        return BadSpread(_("the file must be saved as UTF-8"), line=line)
    if problem.cause == "not-toml":
        detail = Problem(problem.cause, problem.path, getattr(error, "msg", problem.detail))
        return BadSpread(messages.cause(detail), line=getattr(error, "lineno", 0))
    return BadSpread(messages.cause(problem))


def _spread(data: dict[str, Any], stem: str) -> Spread:
    key = "positions" if "positions" in data else "position"
    _only(data, ("name", "about", key))
    listed = data.get(key)
    if not isinstance(listed, list) or not listed:
        raise BadSpread(_("a spread needs at least one [[position]]"), (key,))
    if len(listed) > MOST_CARDS:
        raise BadSpread(_("a spread has at most {0} positions").format(MOST_CARDS), (MOST_CARDS,))
    tables = [each if isinstance(each, dict) else {"name": each} for each in listed]
    positions: list[OwnPosition] = []
    for at, (table, cell) in enumerate(zip(tables, _rows(tables), strict=True)):
        positions.append(_position(table, at, cell, positions[-1] if at else None))
    if (clash := misplaced(positions)) is not None:
        if positions[clash].across:
            raise BadSpread(_("a card lies across the upright one just before it"), (clash, "across"))
        raise BadSpread(_("another card lies here already"), (clash, "x"))
    name = _words(data, "name", LONGEST_LABEL) or one_line(safe(tidy(stem)))[:LONGEST_LABEL] or "?"
    return Spread(name, tuple(positions), _words(data, "about", LONGEST_SENTENCE))


def _rows(tables: list[dict[str, Any]]) -> list[tuple[int, int] | None]:
    """A cell for each position, if none has one of its own."""
    if any("x" in table or "y" in table for table in tables):
        return [None] * len(tables)
    before = [sum(not table.get("across") for table in tables[:at]) for at in range(len(tables) + 1)]
    rows = max(-(-before[-1] // ROW), 1)
    columns = max(-(-before[-1] // rows), 1)
    return [(count % columns, count // columns) for count in before[:-1]]


def _position(
    table: dict[str, Any], at: int, cell: tuple[int, int] | None, last: OwnPosition | None
) -> OwnPosition:
    _only(table, ("name", "asks", "x", "y", "across"), at)
    if not (name := _words(table, "name", LONGEST_LABEL, at)):
        raise BadSpread(_("this position has no name"), (at, "name"))
    try:
        across = msgspec.convert(table.get("across", False), bool, strict=False)
    except msgspec.ValidationError:
        raise BadSpread(_("across is true or false"), (at, "across")) from None
    cell = (last.x, last.y) if across and last else (0, 0) if across else cell
    if cell is None and not {"x", "y"} & set(table):
        raise BadSpread(_("give x and y to every position, or to none"), (at,))
    x, y = (_step(table.get(key, usual), key, at) for key, usual in zip("xy", cell or (0, 0), strict=True))
    return OwnPosition(name, x, y, across, _words(table, "asks", LONGEST_SENTENCE, at))


def _step(value: object, key: str, at: int) -> int:
    if not (found := re.fullmatch(r"(\d\d?)(\.0)?", str(value).strip())) or int(found[1]) >= MOST_CARDS:
        raise BadSpread(_("{key} is a whole number from 0 to {0}").format(MOST_CARDS - 1, key=key), (at, key))
    return int(found[1])


def _words(table: dict[str, Any], key: str, longest: int, *at: int) -> str:
    if type(value := table.get(key, "")) not in (str, int):
        raise BadSpread(_("{key} is text in quotation marks").format(key=key), (*at, key))
    if len(text := one_line(tidy(str(value)))) > longest:
        raise BadSpread(_("{key} has at most {0} characters").format(longest, key=key), (*at, key))
    if any(map(is_unsafe, text)):
        raise BadSpread(_("{key} holds a control character").format(key=key), (*at, key))
    return text


def _only(table: dict[str, Any], keys: tuple[str, ...], *at: int) -> None:
    for key in table:
        if key not in keys:
            why = _("“{key}” is none of {choices}").format(key=safe(clip(key, 40)), choices=", ".join(keys))
            raise BadSpread(why, (*at, key))


def _lines(text: str) -> dict[Where, int]:
    """The line of each key and each position in valid TOML, which the TOML reader does not tell."""
    lines: dict[Where, int] = {}
    depth, at, key, in_table, valued, line, passed = 0, -1, "", False, False, 1, 0
    for token in _TOKEN.finditer(text):
        line, passed = line + text.count("\n", passed, token.start()), token.start()
        word, mark = (token[1] or "").strip("\"'"), token[0]
        if token[2]:
            key = word if not depth else key
            lines.setdefault((at, word) if in_table or depth else (word,), line)
        elif word and depth and not valued:  # The heading of a table.
            lines.setdefault((word,), line)
            if in_table := word in ("position", "positions"):
                lines[(at := at + 1,)] = line
        elif depth == 1 and not in_table and key in ("position", "positions") and (token[1] or mark == "{"):
            lines[(at := at + 1,)] = line
        depth += (mark in ("[", "{")) - (mark in ("]", "}"))
        valued = bool(token[2]) or (valued and depth > 0)
    return lines
