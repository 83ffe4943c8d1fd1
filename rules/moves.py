"""Moves: what a player asks for, which ones are open, and how they are typed."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Struct, structs

from rules.refusal import Refusal

# The type of a move's last field when that is a person's own words, to be kept exactly as typed.
Words = Annotated[str, msgspec.Meta(title="words")]


def kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Move(Struct, frozen=True):
    """A command from a seat. The class names the verb, and the fields are the words after it.

    >>> class AllIn(Move, frozen=True): ...
    >>> class Bet(Move, frozen=True):
    ...     chips: int
    >>> str(AllIn()), str(Bet(10))
    ('all-in', 'bet 10')
    """

    verb: ClassVar[str]
    #: Whether it arranges the table and is no part of play, so that lists of open moves keep it apart.
    housekeeping: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        cls.verb = kebab(cls.__name__)

    @staticmethod
    def tidy(arguments: str) -> str:
        """The lower-case text after the verb, made one word a field. For moves with several spellings."""
        return arguments

    def __str__(self) -> str:
        return " ".join((self.verb, *(str(value) for value in structs.astuple(self) if value is not None)))


class Choice(Struct, frozen=True):
    """A family of open moves: a range of numbers for each field, or one `among` many, or else any words."""

    kind: type[Move]
    ranges: tuple[range, ...] = ()
    among: tuple[Move, ...] = ()

    def __contains__(self, move: Move) -> bool:
        if self.among:
            return move in self.among
        pairs = zip(structs.astuple(move), self.ranges, strict=False)
        return type(move) is self.kind and all(type(n) is int and n in span for n, span in pairs)

    def __str__(self) -> str:
        if self.among:
            names = (f.name.upper() if f.required else f"[{f.name}]" for f in structs.fields(self.kind))
            return " ".join((self.kind.verb, *names))
        spans = [f"{span[0]}..{span[-1]}" for span in self.ranges]
        return " ".join((self.kind.verb, *(spans or ["TEXT"])))


Legal = tuple[Move | Choice, ...]


def allows(legal: Legal, move: Move) -> bool:
    return move in legal or any(isinstance(entry, Choice) and move in entry for entry in legal)


def kinds(legal: Legal) -> tuple[type[Move], ...]:
    """The kinds of move that are open, each once."""
    return tuple(dict.fromkeys(e.kind if isinstance(e, Choice) else type(e) for e in legal))


def is_housekeeping(entry: Move | Choice) -> bool:
    return (entry.kind if isinstance(entry, Choice) else entry).housekeeping


def of_play(legal: Legal) -> Legal:
    return tuple(entry for entry in legal if not is_housekeeping(entry))


def choice(legal: Legal, kind: type[Move]) -> Choice | None:
    return next((e for e in legal if isinstance(e, Choice) and e.kind is kind), None)


_THOUSANDS = re.compile(r"(?<![\d,])\d{1,3}(,\d{3})+(?![\d,])")


def parse_move(text: str, known: Sequence[type[Move]]) -> Move | Refusal:
    """A move as people type it: any case, full-width or not, `all in` for `all-in`, `bet1,000`.

    >>> class Bet(Move, frozen=True):
    ...     chips: int
    >>> parse_move(" ＢＥＴ　1,000 ", [Bet])
    Bet(chips=1000)
    >>> parse_move("bet 7.5", [Bet])
    Refusal(code='bad-arguments', values=('bet', '7.5'))
    """
    first, *rest = text.split(None, 1) or [""]
    line = folded(text)
    for kind in known:
        fields = structs.fields(kind)
        if fields and fields[-1].type == Words:
            if folded(first) == kind.verb:
                return _with_words(kind, "".join(rest))
        elif verb := re.match(kind.verb.replace("-", "[-_ ]*") + "(?![a-z])", line):
            return _with_arguments(kind, line[verb.end() :].strip())
    return Refusal("unknown-move", (first,))


def folded(text: str) -> str:
    """Typed text in one width and one case.

    Bytes that were not UTF-8 become `?`, since msgspec cannot take them even to refuse them.
    """
    return unicodedata.normalize("NFKC", text).strip().lower().encode(errors="replace").decode()


def _with_words(kind: type[Move], text: str) -> Move | Refusal:
    """Any numbers come first, each followed by just one space, since the words may begin with another."""
    names = kind.__struct_fields__
    *numbers, words = [*text.split(" ", len(names) - 1), ""][: len(names)]
    try:
        return msgspec.convert(dict(zip(names, (*map(_number_or_word, numbers), words), strict=False)), kind)
    except (msgspec.ValidationError, UnicodeError):
        return Refusal("bad-arguments", (kind.verb, folded(text)))


def _with_arguments(kind: type[Move], text: str) -> Move | Refusal:
    names = kind.__struct_fields__
    words = _THOUSANDS.sub(lambda n: n[0].replace(",", ""), kind.tidy(text)).replace(",", " ").split()
    if len(words) <= len(names):
        # Words are stored in one case or the other: `clockwise`, but the card `R`.
        for spelling in (words, [word.upper() for word in words]):
            for values in ([_number_or_word(word) for word in spelling], spelling):
                try:
                    return msgspec.convert(dict(zip(names, values, strict=False)), kind)
                except msgspec.ValidationError:
                    continue
    return Refusal("bad-arguments", (kind.verb, text)) if text else Refusal("no-arguments", (kind.verb,))


def _number_or_word(word: str) -> Any:
    whole = re.fullmatch(r"([+-]?\d{1,18})(\.0{1,2})?", word)
    return int(whole[1]) if whole else word
