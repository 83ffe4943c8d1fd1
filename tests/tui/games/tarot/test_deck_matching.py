"""Decks that are only lists of names. The patterns are those of decks published on GitHub."""

from collections import defaultdict

import pytest

from rules.tarot.deck import CARDS, FACTS, MAJORS, SUITS
from tui.games.tarot.deck_file_names import clues
from tui.games.tarot.deck_matching import match
from tui.games.tarot.deck_placing import GROUPS, Answers
from tui.games.tarot.lore import card_lore

MARSEILLE = [{"strength": "justice", "justice": "strength"}.get(card, card) for card in MAJORS]
THOTH = {"strength": "lust", "justice": "adjustment", "temperance": "art", "judgement": "aeon"}


def deck(major, minor=None):
    """For each card, its file's name from a pattern."""
    files = {}
    for at, (card, facts) in enumerate(FACTS.items()):
        name = card_lore(card, "en").name
        words = {"id": card, "name": name, "glued": name.title().replace(" ", ""), "at": at, "next": at + 1}
        words |= {"n": facts.number, "suit": facts.suit, "rank": facts.rank, "less": facts.number - 1}
        words |= {"hans": card_lore(card, "zh-Hans").name, "hant": card_lore(card, "zh-Hant").name}
        words |= {"short": f"{facts.number:02}" if 1 < facts.number < 11 else (facts.rank or "")[:2]}
        words |= {"lower": words["glued"].lower(), "hash": f"{at * 2654435761 % 16**6:06x}"}
        files[card] = (major if facts.major else minor or major).format(**words)
    return files


def matched(files, **answers):
    found = clues({file: file for file in files})
    return match(found, defaultdict(lambda: 1), Answers(**answers), lambda *_files: False)


def kinds(matches):
    return {doubt.kind for doubt in matches.doubts}


@pytest.mark.parametrize(
    "patterns",
    [
        ("{id}.png",),
        ("{name}.JPG",),
        ("{lower}.jpeg",),
        ("rws{lower}.jpeg",),
        ("{at:02}-{glued}.png",),
        ("{next}. {name}.png",),
        ("{id}.{hash}.webp",),
        ("Sun and Moon Tarot - {name}.jpg",),
        ("Star Tarot 2/{glued}_art_v2.png",),
        ("{id}/front.png",),
        ("{hant}.png",),
        ("{at:03}{hans}正位.png",),
        ("大阿卡纳/{n}-{hans}.png", "小阿卡纳/{hans}.png"),
        ("300px-RWS_Tarot_{n:02}_{glued}.jpg", "300px-{suit}{n:02}.jpg"),
        ("RWS1909_-_{n:02}_{name}.jpeg", "RWS1909_-_{suit}_{n:02}.jpeg"),
        ("m{n:02}.jpg", "{suit[0]}{n:02}.jpg"),
        ("ar{n:02}.jpg", "{suit[0]}{suit[1]}{short}.jpg"),
        ("tarot_maj{n}.jpg", "tarot_{n}{suit[0]}.jpg"),
        ("major/{n}.png", "{suit}/{n}.png"),
        ("h1200/major_arcana/{n:02}.png", "h1200/minor_arcana/{suit}/{rank}.png"),
        ("{at}_{id}.png", "{at}_{suit}_{n}.png"),
        ("Golden Cups/{id}.png", "Golden Cups/{suit}-{n}-a.png"),
    ],
    ids=lambda patterns: patterns[-1],
)
def test_plain_names_are_matched_with_no_question(patterns):
    files = deck(*patterns)
    matches = matched(files.values())
    assert (matches.files, matches.doubts, matches.skipped) == (files, [], {})


def test_what_lies_beside_the_cards_is_not_taken_for_one():
    files = deck("{id}.png")
    strays = ["1.png", "IMG_2031.png", "sun-icon.png", "world-map.png", "love.png", "heart.png", "cups.png"]
    strays += ["背景.png", "星空.png"]
    strays += [
        "fool-reversed.png",
        "逆位/星星.png",
        "thumbs/00-fool.png",
        "Extra/Ace of Cups.png",
        "box/1.png",
    ]
    matches = matched([*files.values(), *strays, "00_Reverse.png"])
    assert (matches.files, matches.doubts) == (files | {"back": "00_Reverse.png"}, [])
    assert {*matches.skipped} == {*strays}


@pytest.mark.parametrize(
    "name", ["back.png", "dos.png", "CardBacks.png", "牌背.png", "card_backs/blue.png", "fool_back.png"]
)
def test_the_back(name):
    assert matched(["star.png", name]).files == {"star": "star.png", "back": name}


def test_a_slip_or_a_new_name_fills_only_an_empty_place_and_is_reported():
    files = deck("{n:02}_{id}.png", "{id}.png")
    files |= {"page-of-pentacles": "page_of_pentacels.png", "hierophant": "05_The_Guide.png"}
    matches = matched([*files.values(), "ace_of_pentacels.png", "06_bonus.png"])
    assert (matches.files, matches.doubts) == (files, [])
    assert {*matches.inferred} == {"page_of_pentacels.png", "05_The_Guide.png"}


def test_a_name_counts_for_more_than_its_number():
    files = {card: f"{number:02}_{card}.png" for number, card in enumerate(MARSEILLE)}
    assert matched(files.values()).files == files


@pytest.mark.parametrize("pattern", ["{at:02}.jpg", "{next}.jpg", "card_{next:03}.jpg", "IMG_4{at:02}7.jpg"])
def test_bare_numbers_are_a_question(pattern):
    files = deck(pattern)
    assert kinds(matched(files.values())) == {"order", "eighth"}
    matches = matched(files.values(), order=GROUPS, eighth="strength")
    assert (matches.files, matches.doubts) == (files, [])


def test_numbers_follow_the_order_that_is_given():
    suits = [card for suit in reversed(SUITS) for card in CARDS if FACTS[card].suit == suit]
    files = {card: f"{at}.png" for at, card in enumerate([*MARSEILLE[1:], "fool", *suits], 1)}
    del files["sun"]
    matches = matched(files.values(), order=("majors", "fool", *reversed(SUITS)), eighth="justice")
    assert (matches.files, matches.doubts) == (files, [])


@pytest.mark.parametrize(
    ("patterns", "asked"),
    [
        (("major{next}.png", "{id}.png"), {"order"}),
        (("{id}.png", "{suit}{less}.png"), {"order"}),
        (("{id}.png", "{suit}/{at}.png"), {"order"}),
        (("{id}.png", "{at}.png"), {"order"}),
        (("{n}.png", "{id}.png"), {"order", "eighth"}),
        (("marseille-major-{n}.png", "{id}.png"), {"eighth"}),
    ],
    ids=lambda value: " ".join(sorted(value)) if isinstance(value, set) else str(value),
)
def test_unusual_numbers_are_a_question(patterns, asked):
    files = deck(*patterns)
    assert kinds(matched(files.values())) == asked
    matches = matched(files.values(), order=GROUPS, eighth="strength")
    assert (matches.files, matches.doubts) == (files, [])


def courts(*ranks):
    names = dict(zip(("page", "knight", "queen", "king"), ranks, strict=True))
    return {
        card: f"{names.get(f.rank, f.rank)} of {f.suit}.png" if f.suit else f"{THOTH.get(card, card)}.png"
        for card, f in FACTS.items()
    }


@pytest.mark.parametrize(
    ("ranks", "knight"),
    [
        (("princess", "prince", "queen", "knight"), "king"),
        (("princess", "knight", "queen", "prince"), "knight"),
        (("princess", "prince", "queen", "king"), None),
        (("prince", "knight", "queen", "king"), None),
        (("daughter", "son", "mother", "father"), None),
    ],
)
def test_courts_are_a_question_only_where_there_is_no_king(ranks, knight):
    files = courts(*ranks)
    assert kinds(matched(files.values())) == ({"knight"} if knight else set())
    matches = matched(files.values(), knight=knight)
    assert (matches.files, matches.doubts) == (files, [])


@pytest.mark.parametrize("twin", ["圣杯皇后.png", "圣杯王后 (1).png", "圣杯王后-alt.png"])
def test_two_pictures_for_a_card_are_a_question(twin):
    files = deck("{hans}.png")
    assert kinds(matched([*files.values(), twin])) == {"double"}
    for answer in ({"prefer": (twin[2:-4],)}, {"placed": {twin: "queen-of-cups"}}):
        matches = matched([*files.values(), twin], **answer)
        assert (matches.files, matches.doubts) == (files | {"queen-of-cups": twin}, [])
        assert matches.skipped == {"圣杯王后.png": "double"}


@pytest.mark.parametrize(
    "files",
    [
        [f"{number}.jpg" for number in range(1, 91)],
        [
            f"{name}.jpg"
            for name in ("sun", "moon", "tower", "stars", *(f"lenormand-{c * 3}" for c in "bcdfghjklm"))
        ],
        [
            f"{rank}_of_{suit}.png"
            for suit in ("clubs", "hearts", "diamonds")
            for rank in (*range(2, 11), "king")
        ],
    ],
    ids=("oracle", "lenormand", "playing cards"),
)
def test_other_kinds_of_cards_are_a_question(files):
    assert kinds(matched(files)) & {"not-tarot", "order"}


def test_a_king_is_the_emperor_alone_and_a_court_beside_a_suit():
    files = {"empress": "04女皇.jpg", "emperor": "05國王.jpg", "hierophant": "06教皇.jpg"}
    files |= {
        "king-of-cups": "聖杯/國王.jpg",
        "king-of-wands": "國王/權杖.jpg",
        "queen-of-cups": "皇后/聖杯.jpg",
    }
    assert matched(files.values()).files == files


def test_suits_that_count_from_nought_raise_one_question():
    (doubt,) = matched(deck("{id}.png", "{suit}/{less}.png").values()).doubts
    assert (doubt.kind, len(doubt.files)) == ("order", 56)
