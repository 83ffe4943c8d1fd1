"""A reader at work: clients, extra cards, their own words on the cards, and the card of the day."""

from datetime import timedelta

import pytest

from rules.tarot.deck import CARDS, Face
from saves import clock, paths
from tests.store import STORE
from tests.tui.driving import LANGUAGES, at, card_room, paizhuo
from tests.tui.games.tarot.readings import keep
from tui.games.tarot import card_notes, correspondences, daily, journal_index

pytestmark = pytest.mark.usefixtures("still_clock")


@pytest.fixture
def clients():
    for client, day, cards in (
        ("Mei", "2026-12-03", "fool|tower rx|star"),
        ("阿明", "2026-02-12", "sun|moon|world|clarify 2|fool rx"),
        ("mei", "2025-12-30", "death|devil|hermit"),
    ):
        moves = (move if "clarify" in move else f"lay {move}" for move in cards.split("|"))
        paizhuo("play tarot --json", *moves, f"client {client}", f"date {day}")


def test_search_by_date_client_or_card(clients):
    keep("My mother?", cards="queen-of-cups king-of-cups ace-of-cups", date="2024-05-05")
    keep(cards="queen-of-wands empress three-of-cups", date="2024-05-06")
    days = {
        **{text: [3] for text in ("2026/12", "2026年12月", "Dec 2026", "12/2026", "2026.12.3", "mei 2026")},
        **{text: [3, 30] for text in ("12月", "十二月", "december", "MEI", "mei 12月")},
        **{text: [12] for text in ("2月", "2026-2", "2026-02", "阿明", "fool reversed", "2026-0")},
        **{text: [3] for text in ("17", "XVII", "16 rx", "mei 星辰")},
        **{text: [6, 5] for text in ("皇后", "聖盃", "queen")},
        "2026": [3, 12],
        "2026/1": [],
        "17 rx": [],
        "empress": [6],
        "mother": [5],
    }
    entries = journal_index.readings(STORE.entries())
    assert {
        text: [journal_index.day(entry).day for entry in journal_index.search(entries, text)] for text in days
    } == days


async def test_the_journal_shows_one_clients_readings_with_their_reversals(clients):
    async with at(card_room()) as you:
        await you.press("@tarot-corner enter")
        assert "2026-12-03 Mei" in you.sees and "The Fool, The Tower ▼, The Star" in you.sees
        await you.press("i enter")
        assert "2 readings" in you.sees and "阿明" not in you.sees
        await you.press("escape")
        assert "3 readings" in you.sees


async def test_the_new_reading_is_the_one_that_the_next_key_acts_on(clients):
    async with at(card_room()) as you:
        await you.press("@tarot-corner enter down i enter o s a m d")
        await you.type("1 Jan 2020\n")
        await you.press("escape n o k escape")
        assert "▶2020-01-01" in you.sees
    assert [entry.facts["date"] for entry in STORE.entries() if entry.facts["note"]] == ["2020-01-01"]


async def test_a_client_is_completed_from_the_journal_and_the_question_comes_afterwards(clients):
    async with at(card_room("tarot")) as you:
        await you.press("s s a i 阿 right enter q W enter")
        view = you.screen.controls.view
        assert (view.shuffles, view.client, view.question) == (2, "阿明", "W")
        assert "阿明 · W" in you.lines[0]


async def test_clarifiers_and_the_cut_and_bottom_cards_are_drawn_and_exported():
    async with at(card_room("tarot --name extra")) as you:
        await you.press("a right c c m k m b")
        extras = you.screen.controls.view.extras
        assert [(each.kind, each.position) for each in extras] == [
            *[("clarifier", 2)] * 2,
            ("cut", 0),
            ("bottom", 0),
        ]
        assert "7/7" in you.sees
    out = paizhuo("export extra").out
    assert [
        out.count(f"### {title}: ") for title in ("Clarifier for Present", "Cut card", "Bottom card")
    ] == [
        2,
        1,
        1,
    ]


async def test_with_a_real_deck_the_clarifier_is_asked_for():
    keep(cards="fool tower star")
    async with at(card_room()) as you:
        await you.press("@tarot-corner enter enter c")
        assert "Clarifier for Past" in you.lines[0]
        await you.press("escape u c")
        await you.type("moon rx\n")
        assert [extra.face for extra in you.screen.controls.view.extras] == [Face("moon", True)]
        assert you.lines[-2].rstrip().endswith("u Take back")


async def test_ones_own_words_are_kept_beside_a_cards_readings_and_shown_when_it_comes(clients):
    async with at(card_room()) as you:
        await you.press("@tarot-corner enter b enter w")
        await you.type("leap，[/] trust\n")
        await you.press("n")
        await you.type("Mine.")
        await you.press("escape")
        assert all(
            text in you.sees for text in ("2 readings", "Past · Upright", "Clarifier for Present", "Mine.")
        )
        await you.press("enter pagedown")
        assert "leap · [/] trust" in you.sees
        await you.press("escape escape")
        await you.type("[/]")
        assert "1 card" in you.sees
    assert card_notes.load("fool") == card_notes.CardNote(("leap", "[/] trust"), (), "Mine.")
    assert not any(
        "Mine." in paizhuo(["export", entry.id, "--html", "--notes"]).out for entry in STORE.entries()
    )


async def test_a_damaged_file_of_card_notes_is_named_and_never_written_over():
    card_notes.keep_note("fool", "Mine.")
    (path := paths.data() / "tarot-cards" / "fool.toml").write_text('note = "Mine.')
    async with at(card_room()) as you:
        await you.press("@tarot-corner enter b enter n")
        assert "cannot be read" in you.sees
    assert path.read_text() == 'note = "Mine.'


async def test_each_days_card_keeps_its_note(still_clock, monkeypatch):
    monkeypatch.setattr(daily, "card_of_the_day", lambda _day, _salt: Face("queen-of-pentacles", True))
    async with at(card_room()) as you:
        await you.press("@tarot-corner enter c n o k escape escape")
        monkeypatch.setattr(clock, "now", lambda: still_clock + timedelta(days=3))
        await you.press("c down")
        assert "2 days" in you.sees and f"▶{still_clock:%Y-%m-%d} ▼ Queen of" in you.sees
        await you.press("n ! escape")
        assert you.sees.count("ok!") == 2
        await you.press("enter")
        assert "Card of the day" in you.sees and f"{still_clock:%Y-%m-%d}" in you.sees


def test_an_edited_keyword_cannot_drive_the_terminal():
    card_notes.keep_note("fool", "")
    (paths.data() / "tarot-cards" / "fool.toml").write_text('upright = ["\\u001b[2J"]')
    (row,) = card_notes.OwnWords()(Face("fool", False))
    assert "fool.toml" in row.text and "\x1b" not in row.text


@pytest.mark.parametrize(
    ("card", "element", "astrology"),
    [  # From the Golden Dawn's Book T, but for the outer planet and the signs of the ace and the courts.
        ("emperor", "Fire", "Aries"),
        ("justice", "Air", "Libra"),
        ("death", "Water", "Scorpio"),
        ("moon", "Water", "Pisces"),
        ("high-priestess", "Water", "Moon"),
        ("hanged-man", "Water", "Neptune"),
        ("two-of-wands", "Fire", "Mars in Aries"),
        ("ten-of-wands", "Fire", "Saturn in Sagittarius"),
        ("five-of-cups", "Water", "Mars in Scorpio"),
        ("ten-of-cups", "Water", "Mars in Pisces"),
        ("three-of-swords", "Air", "Saturn in Libra"),
        ("nine-of-swords", "Air", "Mars in Gemini"),
        ("two-of-pentacles", "Earth", "Jupiter in Capricorn"),
        ("eight-of-pentacles", "Earth", "Sun in Virgo"),
        ("ace-of-cups", "Water", "Cancer, Scorpio, Pisces"),
        ("queen-of-swords", "Air", "Libra"),
    ],
)
def test_elements_and_astrology(card, element, astrology):
    assert (correspondences.element(card), correspondences.astrology(card)) == (element, astrology)


def test_no_two_majors_or_pips_share_their_astrology():
    told = [correspondences.astrology(card) for card in CARDS]
    assert len(set(told[:22])) == 22 and len({each for each in told if " in " in each}) == 36


@pytest.mark.parametrize("language", LANGUAGES[1:])
async def test_a_chinese_page_has_the_english_name_too(language):
    async with at(card_room(language=language)) as you:
        await you.press("@tarot-corner enter b")
        assert all(text in you.sees for text in ("愚者", "The Fool", "天王星"))
