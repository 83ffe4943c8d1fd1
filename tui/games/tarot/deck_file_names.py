"""What the name of each file in a deck says about its picture.

`naming` reads one name. Here the names are read together, since a word that stands in all of them says
nothing, and `c01` is a card only among its like.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from os.path import commonprefix
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from rules.tarot.deck import FACTS, RANKS, Card
from tui.games.tarot import naming
from tui.games.tarot.naming import Term, values


def _any_of(words: str) -> str:
    """A pattern for any of these words. A Chinese one needs no space around it."""
    return "|".join(rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else word for word in words.split())


_SMALL = _any_of("thumbs? thumbnails? tn small previews? mini low[-_]?res 缩略图 小图 预览")
_LARGE = _any_of("medium large big full(?:size)? hd hi(?:gh)?[-_]?res originals? sm md lg xl 大图 原图 高清")
_MEASURE = r"\d+ ?[x×] ?\d{3,}(?:px)?|\d+ ?(?:px|dpi)|@\dx|(?<![a-z])[hw]\d{3,4}|^\d{3,4}[pw]?(?=/$)"
# A web site's files often end in a checksum.
_CHECKSUM = r"[.-](?=[a-f]*\d)[0-9a-f]{6,}$"
_SIZE = re.compile(f"{_SMALL}|{_LARGE}|{_MEASURE}|{_CHECKSUM}|{_any_of('png jpe?g webp svg scalable')}")
# These mark another try at the same card.
_COPY = re.compile(
    rf"(?<=.)(?:\(\d\)|(?<![a-z])v\d+)$|{_any_of('copy alt alternate new old final 副本 拷贝')}"
)
_NO_CARD = re.compile(
    _any_of(
        "icons? logo favicon bg background banner box cover placeholder blank booklet spread sprites? texture"
    )
    + "|背景|封面|图标|牌阵|说明"
)
_CODES = {
    **dict.fromkeys(("m", "ma", "mj", "ar", "t", "tr"), "major"),
    **dict.fromkeys(("w", "wa", "wd", "b", "ba"), "wands"),
    **dict.fromkeys(("c", "cu", "cp"), "cups"),
    **dict.fromkeys(("s", "sw", "e"), "swords"),
    **dict.fromkeys(("p", "pe", "pn", "d", "di"), "pentacles"),
}
_CODE, _PLACE = rf"(?P<code>{'|'.join(_CODES)})", rf"(?P<place>\d\d?|{'|'.join(naming.INITIALS)})"
_CODED = [
    re.compile(rf"(?<![a-z0-9]){first}[ _-]?{second}(?![a-z0-9])")
    for first, second in ((_CODE, _PLACE), (_PLACE, _CODE))
]


class Clue(NamedTuple):
    file: str
    shows: Literal["face", "back", "reversed", "no-card"] = "face"
    # A card that is named whole; or else a suit, perhaps with a rank, which may be `prince`.
    card: Card | None = None
    suit: str | None = None
    rank: str | None = None
    number: int | None = None
    # Whether the name or its folder says that this is a major.
    major: bool = False
    # The words that tell the card, the words that mean nothing to us, and those of its folders.
    words: tuple[str, ...] = ()
    strange: tuple[str, ...] = ()
    folder_words: tuple[str, ...] = ()
    misspelt: bool = False


def without_size(name: str) -> tuple[str, ...]:
    """The words of a path, which are the same for each size and format of one picture."""
    path = PurePosixPath(name)
    parts = (*(f"{folder}/" for folder in path.parent.parts), path.stem)
    return tuple(word for part in parts for word in naming.words(_SIZE.sub(" ", _spaced(part))))


def is_thumbnail(name: str) -> bool:
    return bool(re.search(_SMALL, _spaced(name)))


def bare_stem(name: str) -> tuple[str, ...]:
    """The same for a file and for a copy of it."""
    return tuple(naming.words(_tidy(PurePosixPath(name).stem)))


def clues(names: Mapping[str, str]) -> list[Clue]:
    """`names` gives the name to read for each file: its own path, or what a manifest calls it."""
    paths = {file: PurePosixPath(name) for file, name in names.items()}
    stems = _spelt_out(_unglued({file: _tidy(path.stem) for file, path in paths.items()}))
    # A folder around the whole deck is named for the deck, unless the deck is only one suit.
    around = set.intersection(*({*path.parents} for path in paths.values())) if len(paths) > 16 else set()
    around = {folder for folder in around if not _only(naming.terms(folder.name), "arcana")}
    together = defaultdict(list)
    for file, path in paths.items():
        together[path.parent].append(naming.terms(stems[file]))
    common = {folder: _common(each) for folder, each in together.items()}
    found = []
    for file, path in paths.items():
        folders = [_tidy(f"{each.name}/") for each in path.parents if each.name and each not in around]
        found.append(_clue(file, stems[file], folders, common[path.parent]))
    # If all are marked as reversed, the mark means something else.
    if all(clue.shows != "face" for clue in found):
        return [clue._replace(shows="face") if clue.shows == "reversed" else clue for clue in found]
    return found


def _spaced(text: str) -> str:
    return naming.plain(naming.CAMEL.sub(" ", text))


def _tidy(part: str) -> str:
    return _COPY.sub(" ", _SIZE.sub(" ", _spaced(part)).strip(" _-")).strip(" /")


def _only(name: Sequence[Term], *kinds: naming.Kind) -> bool:
    return {term.kind for term in name} - {"filler"} <= {*kinds} and any(term.kind in kinds for term in name)


def _unglued(stems: dict[str, str]) -> dict[str, str]:
    """With a space after the `rws` of `rwsthefool`, if that is how they all begin."""
    start = commonprefix([*stems.values()])  # noqa: RUF071 (letters, not folders)
    if len(stems) < 6 or len(start) < 3 or not start.isalpha() or naming.terms(start)[-1].kind != "unknown":
        return stems
    return {file: f"{start} {stem.removeprefix(start)}" for file, stem in stems.items()}


def _spelt_out(stems: dict[str, str]) -> dict[str, str]:
    """`cu01`, `cuki` and `10c` as words, if several such codes are there, each used as a suit's is."""
    coded = {}
    for file, stem in stems.items():
        named = any(term.kind in ("suit", "major") for term in naming.terms(stem))
        if not named and (code := _CODED[0].search(stem) or _CODED[1].search(stem)):
            coded[file] = code
    used = {code["code"] for code in coded.values()}
    highest = max(
        (int(c["place"]) for c in coded.values() if c["place"].isdigit() and _CODES[c["code"]] != "major"),
        default=0,
    )
    # B, C, D and E may be the French suits, or only the alphabet.
    if len({_CODES[code] for code in used}) < 2 or used <= {*"bcde"} or highest > len(RANKS) + 2:
        return stems
    return stems | {file: f"{_CODES[code['code']]} {code['place']}" for file, code in coded.items()}


def _common(names: list[tuple[Term, ...]]) -> set[str]:
    """The words that nearly all the files of a folder share, such as the deck's own name."""
    kept = ("arcana", "back", "filler", *(("suit",) if len(names) <= 2 * len(RANKS) + 4 else ()))
    counts = Counter(word for name in names for word in {t.word for t in name if t.kind not in kept})
    return {word for word, count in counts.items() if count >= max(6, 0.8 * len(names))}


def _clue(file: str, stem: str, folders: list[str], common: set[str]) -> Clue:
    """`folders` are those that the file is in, the nearest first."""
    above = [naming.terms(folder) for folder in folders]
    name = list(naming.terms(stem))
    for word in common & {term.word for term in name}:
        name.remove(next(term for term in name if term.word == word))
    if not any(term.kind in ("major", "suit", "rank", "number", "back") for term in name) and above:
        # As in `the-fool/front.png`.
        name += above[0] if naming.card_named(folders[0]) or _only(above[0], "rank", "number") else ()
    elif above and _only(name, "suit") and naming.is_rank(folders[0]):
        name = list(naming.terms(f"{stem} {folders[0]}"))
    suits = values(name, "suit") or next(filter(None, (values(each, "suit") for each in above)), [])
    if suits and not values(name, "suit"):
        name = list(naming.terms(" ".join((*suits, *(term.word for term in name)))))

    clue = _face(file, name)
    if not (clue.card or (clue.suit and (clue.rank or clue.number is not None))):
        slips = [t for t in name if t.kind != "unknown" or len(t.word) > 5]
        guess = _face(file, naming.mended(slips, 0.84))
        if guess.card or (guess.suit and (guess.rank or guess.number is not None)):
            clue = guess._replace(misspelt=True)
    everything = [*name, *(term for each in above for term in each)]
    clue = clue._replace(
        major=values(everything, "arcana") == ["major"] or "major" in values(name, "arcana"),
        folder_words=tuple(word for each in above for word in values(each, "unknown")),
    )
    strange = " ".join(clue.strange) + "".join(word for word in clue.strange if not word.isascii())
    if values(name, "back") or any(_only(each, "back") for each in above):
        return clue._replace(shows="back")
    # These two mean the back only by themselves: `dos` is also Spanish for two.
    if [term.word for term in name if term.kind != "filler" and term.value != "0"] in (["reverse"], ["dos"]):
        return clue._replace(shows="back")
    if _NO_CARD.search(strange) or any(_NO_CARD.fullmatch(folder) for folder in folders):
        return clue._replace(shows="no-card")
    if naming.split_way_up(stem)[1] or any(naming.split_way_up(each) == ("", True) for each in folders):
        return clue._replace(shows="reversed")
    return clue


def _face(file: str, name: Sequence[Term]) -> Clue:
    suits, majors, titles = values(name, "suit"), values(name, "major"), values(name, "title")
    numbers = [int(digits) for digits in values(name, "number")]
    telling = tuple(term.word for term in name if term.kind in ("major", "suit", "rank"))
    clue = Clue(file, words=telling, strange=tuple(values(name, "unknown")))
    ranks = [term for term in name if term.kind == "rank"]
    if numbered := [card for card in majors if {*numbers} & {*naming.numbers_of(card)}]:
        majors = numbered
    elif not "".join(clue.strange).isascii():  # 星 is the Star, but 星空 is the sky.
        majors = values([term for term in name if len(term.word) > 1], "major")
    if len(majors) == 1 and (not suits or (not ranks and (numbered or not numbers))):
        number = next((n for n in numbers if n in naming.numbers_of(majors[0])), min(numbers, default=None))
        return clue._replace(card=majors[0], number=number)
    if len(suits) != 1:
        # A title such as `Love` may be anybody's word, so the matching decides whether to trust it.
        lone = len(titles) == 1 and not (suits or majors or ranks or clue.strange)
        title = titles[0] if lone and {*numbers} <= {FACTS[titles[0]].number} else None
        return clue._replace(card=title, number=numbers[-1] if numbers and not suits else None)
    number = _number_beside_suit(name)
    if number is not None and number <= len(RANKS):
        ranks = [term for term in ranks if term.word not in naming.INITIALS]  # As in `cups-3-a`.
    if len({term.value for term in ranks}) > 1:
        return clue
    if not ranks and number is None and len(titles) == 1 and FACTS[titles[0]].suit == suits[0]:
        number = FACTS[titles[0]].number
    return clue._replace(suit=suits[0], rank=ranks[0].value if ranks else None, number=number)


def _number_beside_suit(name: Sequence[Term]) -> int | None:
    """A name may also count its place in the whole deck, as `05_two_of_cups` and `37_cups_2` do."""
    suit = next(at for at, term in enumerate(name) if term.kind == "suit")

    def likeliest(at: int) -> tuple[bool, ...]:
        term = name[at]
        spelt = bool(term.word.strip("0123456789ivx"))
        before_of = at + 2 == suit and name[at + 1].kind == "filler"
        return int(term.value) <= len(RANKS), before_of, spelt, at == suit + 1, at == suit - 1

    places = [at for at, term in enumerate(name) if term.kind == "number"]
    return int(name[max(places, key=likeliest)].value) if places else None
