"""What may be a name: of a save, of a player, or a seed."""

import unicodedata

from rules.refusal import Refusal

LONGEST_NAME = 200

# Controls, lone surrogates and line separators; and the marks that turn the rest of a line around.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_UNSAFE_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def is_unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _UNSAFE_MARKS


def bad_name(text: str) -> Refusal | None:
    if len(text) > LONGEST_NAME:
        return Refusal("name-too-long", (LONGEST_NAME,))
    if not text.strip():
        return Refusal("name-empty")
    return Refusal("name-unsafe") if any(map(is_unsafe, text)) else None


def tidy(text: str) -> str:
    """The one spelling of a name, whichever system's keyboard typed its accents."""
    return unicodedata.normalize("NFC", text).strip()


def as_seed(text: str) -> str:
    """`ａｂｃ` from a Chinese keyboard deals the same cards as `abc`."""
    return unicodedata.normalize("NFKC", text).strip()
