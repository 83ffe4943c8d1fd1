"""The language in use. Each game has a gettext domain of its own, and the room has `paizhuo`."""

import gettext
import locale
import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文"}
LOCALE_FOLDER = Path(__file__).parent.parent / "locale"

_current = "en"


def language() -> str:
    return _current


def set_language(name: str) -> None:
    """Takes one of LANGUAGES, or `auto` for the locale's."""
    global _current
    _current = name if name in LANGUAGES else _from_locale()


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
        lambda text: _catalogue(domain, _current).gettext(text),
        lambda one, many, count: _catalogue(domain, _current).ngettext(one, many, count),
        lambda context, text: _catalogue(domain, _current).pgettext(context, text),
    )


_, ngettext, pgettext = translators("paizhuo")


def N_(text: str) -> str:
    """Marks a text for translation where it is written. Whoever shows it passes it through `_`."""
    return text
