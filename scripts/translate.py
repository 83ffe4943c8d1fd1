"""Brings the .po files up to date with the source, and compiles them.

    python scripts/translate.py [DOMAIN ...]

A game's texts are in the domain named after its folder; all others are in `paizhuo`. The status is 1 while
any text has no translation, and those texts are listed.
"""

import ast
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

TUI = Path(__file__).parent.parent / "tui"
LOCALES = ("zh_Hans", "zh_Hant")
ROOM = "paizhuo"
# A fixed date, so that the same texts always make the same files.
DATE = datetime(2026, 1, 1, tzinfo=UTC)


def domain_of(source: Path) -> str:
    """Each game's folder is a domain of its own."""
    return source.parent.name if source.parent.parent == TUI / "games" else ROOM


def domains() -> list[str]:
    return sorted({domain_of(source) for source in TUI.rglob("*.py")})


def po_path(domain: str, locale: str) -> Path:
    return TUI / "locale" / locale / "LC_MESSAGES" / f"{domain}.po"


@cache
def texts_in(source: Path) -> list[tuple[str | tuple[str, str], str | None]]:
    """Each text with its context. Babel's own extractor would miss those inside f-strings."""
    calls = (node for node in ast.walk(ast.parse(source.read_bytes())) if isinstance(node, ast.Call))
    return [found for call in sorted(calls, key=lambda c: (c.lineno, c.col_offset)) for found in _text(call)]


def _text(call: ast.Call) -> Iterator[tuple[str | tuple[str, str], str | None]]:
    name = call.func.id if isinstance(call.func, ast.Name) else ""
    match name, *(arg.value if isinstance(arg, ast.Constant) else None for arg in call.args):
        case "_" | "N_", str(text):
            yield text, None
        case "ngettext", str(one), str(many), _:
            yield (one, many), None
        case "pgettext", str(context), str(text):
            yield text, context


def catalogue(domain: str, locale: str) -> Catalog:
    """The source's texts, in its order, with the translations that the .po file has for them."""
    path = po_path(domain, locale)
    known = read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog()
    texts = Catalog(
        locale,
        domain,
        header_comment="# Paizhuo. Model-written translations.",
        project="Paizhuo",
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        creation_date=DATE,
        revision_date=DATE,
        fuzzy=False,
    )
    for source in sorted(TUI.rglob("*.py")):
        if domain_of(source) == domain:
            for text, context in texts_in(source):
                old = known.get(text if isinstance(text, str) else text[0], context)
                texts.add(text, old.string if old else "", context=context)
    for message in texts:
        message.flags.clear()
    return texts


def untranslated(texts: Catalog) -> list[str]:
    return [str(message.id) for message in texts if message.id and not "".join(message.string or "")]


def compiled(texts: Catalog) -> bytes:
    out = BytesIO()
    write_mo(out, texts)
    return out.getvalue()


def save(texts: Catalog, path: Path) -> None:
    out = BytesIO()
    write_po(out, texts, width=0, no_location=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(out.getvalue())
    path.with_suffix(".mo").write_bytes(compiled(texts))


def main(wanted: list[str]) -> int:
    status = 0
    for domain in wanted or domains():
        for locale in LOCALES:
            texts = catalogue(domain, locale)
            save(texts, po_path(domain, locale))
            for text in untranslated(texts):
                print(f"{domain} {locale}: {text}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
