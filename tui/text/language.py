"""The language in use. Each game has a gettext domain of its own, and the room has `paizhuo`."""

import gettext
import locale
import os
import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文"}
LOCALE_FOLDER = Path(__file__).parent.parent / "locale"


class Speaker:
    """One person's language. Every task and thread that works for them has this in its context."""

    def __init__(self, name: str) -> None:
        self.choose(name)

    def choose(self, name: str) -> None:
        """Takes one of LANGUAGES, or `auto` for the locale's."""
        self.language = name if name in LANGUAGES else _from_locale()

    def enter(self) -> None:
        """Speaks for this person from here on, in this context and those that are copied from it."""
        _speaker.set(self)


_ENGLISH = Speaker("en")
_speaker = ContextVar("speaker", default=_ENGLISH)


def language() -> str:
    return _speaker.get().language


def set_language(name: str) -> None:
    Speaker(name).enter()


def language_of(tag: str) -> str | None:
    """Our language for a locale's name, such as `zh_TW.UTF-8` or Windows' `Chinese (Simplified)_China`."""
    parts = re.split(r"[^a-z]+", tag.lower())
    if parts[0] in ("zh", "chinese"):
        if {"hans", "simplified"} & set(parts):
            return "zh-Hans"
        return "zh-Hant" if {"hant", "traditional", "tw", "hk", "mo"} & set(parts) else "zh-Hans"
    return "en" if parts[0] in ("en", "english") else None


def _from_locale() -> str:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), named or locale.setlocale(locale.LC_CTYPE)]
    return next(filter(None, map(language_of, wishes)), "en")


@cache
def _catalogue(domain: str, name: str) -> gettext.NullTranslations:
    return gettext.translation(domain, LOCALE_FOLDER, [name.replace("-", "_")], fallback=True)


def translators(
    domain: str,
) -> tuple[Callable[[str], str], Callable[[str, str, int], str], Callable[[str, str], str]]:
    """`_`, `ngettext` and `pgettext` for a domain. They follow the language as it changes."""
    return (
        lambda text: _catalogue(domain, language()).gettext(text),
        lambda one, many, count: _catalogue(domain, language()).ngettext(one, many, count),
        lambda context, text: _catalogue(domain, language()).pgettext(context, text),
    )


_, ngettext, pgettext = translators("paizhuo")


def N_(text: str) -> str:
    """Marks a text for translation where it is written. Whoever shows it passes it through `_`."""
    return text
