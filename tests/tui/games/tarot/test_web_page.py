import random
from html.parser import HTMLParser
from itertools import combinations

from PIL import Image

from rules.tarot.deck import MAJORS
from rules.tarot.spreads import Position, spreads
from saves import decks
from tests.tui.driving import at, card_room, paizhuo
from tests.tui.games.tarot.own_decks import encoded, picture
from tests.tui.games.tarot.readings import AWKWARD, keep
from tui.games.tarot.web_layout import CARD_HEIGHT, lay_out

MARKUP = '</title></style><script>alert("x")</script><img src=x> &amp;'


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.images = [attributes for name, attributes in self.tags if name == "img"]

    def handle_starttag(self, name, attributes):
        self.tags.append((name, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def exported(name, *options):
    ran = paizhuo(["export", name, "--html", *options])
    assert ran.status == 0
    return Parsed(ran.out)


def use_deck(pictures, name="Mine", credit=""):
    with decks.draft() as draft:
        for card, jpeg in pictures.items():
            draft.put(card, jpeg)
        decks.use(draft.finish(name, credit))


def test_the_page_has_the_whole_reading_but_the_notes():
    moves = ("ask Why?", "client 阿梅", "date 2025-02-03", "lay fool", "lay star reversed", "lay sun")
    paizhuo("play tarot --plain --name r", *moves, "clarify 1", "lay moon", "note A secret")
    page = exported("r")
    for words in ("Why?", "阿梅", "2025-02-03", "Clarifier for Past", "The Star (reversed)", "lost faith"):
        assert words in page.text
    names = ["The Fool", "The Star (reversed)", "The Sun", "The Moon"]
    assert [image["alt"] for image in page.images] == [*names, names[0], names[3], *names[1:3]]
    assert [image["class"] == "reversed" for image in page.images[:3]] == [False, True, False]
    assert "A secret" not in page.text and "A secret" in exported("r", "--notes").text
    chinese = exported("r", "--lang", "zh-Hant")
    assert "阿梅的塔羅占卜" in chinese.text and chinese.tags[0] == ("html", {"lang": "zh-Hant"})


def test_users_text_stays_text_and_nothing_is_fetched():
    use_deck({"fool": picture(kind="JPEG")}, f"deck {MARKUP}", f"credit {MARKUP}")
    reading = keep(f"question {MARKUP}", AWKWARD + MARKUP, "fool star moon")
    paizhuo(["resume", reading, "--plain"], "client <i>Mei</i>")
    page = exported(reading, "--notes")
    for words in (f"deck {MARKUP}", f"credit {MARKUP}", f"question {MARKUP}", AWKWARD, "<i>Mei</i>"):
        assert words in page.text
    assert not {"script", "i", "link"} & {name for name, _attributes in page.tags}
    links = [each.get("src") or each.get("href") for _name, each in page.tags]
    assert all(link.startswith(("data:image/", "#")) for link in links if link)


def test_our_pictures_stand_in_for_those_that_a_deck_lacks_or_has_lost():
    use_deck({"fool": picture(kind="JPEG"), "star": b"damaged"}, credit="By Mei")
    page = exported(keep("one", cards="fool star moon"))
    assert [image["src"].startswith("data:image/jpeg") for image in page.images[:3]] == [True, False, False]
    assert "Pictures: Mine · By Mei · Paizhuo" in page.text
    assert "By Mei" not in exported(keep("two", cards="sun star moon")).text


def test_a_card_that_is_face_down_stays_so():
    paizhuo(
        "play tarot --plain --name r", "shuffle", "swirl", "gather", "cut", "stack", "turn", "draw", "draw"
    )
    page = exported("r")
    assert [image["alt"] for image in page.images] == ["face down"] * 2 and "not finished" in page.text


def test_ten_cards_of_pure_noise_take_less_than_a_megabyte_and_a_half():
    noise = encoded(Image.frombytes("RGB", (470, 800), random.Random(1).randbytes(1_128_000)), "JPEG")
    use_deck(dict.fromkeys(MAJORS[:10], noise))
    html = paizhuo(
        [
            "export",
            keep(note="记" * 10_000, cards=" ".join(MAJORS[:10]), spread="celtic"),
            "--html",
            "--notes",
        ]
    ).out
    assert html.count("data:image/jpeg") == 20 and len(html.encode()) < 1_500_000


def test_only_a_reading_makes_a_page():
    paizhuo("play blackjack --plain --name game", "bet 10")
    ran = paizhuo("export game --html")
    assert (ran.status, ran.out) == (2, "") and "Only a tarot reading" in ran.err


def test_no_card_covers_another():
    dice, cells = random.Random(1), [(x, y) for x in range(24) for y in range(24)]
    shapes = [dice.sample(cells, count) for count in range(1, 25)] + [cells[:24], cells[::24]]
    for positions in [*spreads().values(), *([Position("", *cell) for cell in shape] for shape in shapes)]:
        layout = lay_out(positions)
        assert sorted(at for place in layout.places for at in place.positions) == [*range(len(positions))]
        for a, b in combinations(layout.places, 2):
            apart = max(a.x - b.x - b.width, b.x - a.x - a.width)
            assert apart > -1e-6 or abs(a.y - b.y) > CARD_HEIGHT


async def test_the_app_writes_what_the_command_prints_and_the_same_keys_give_the_same_form(
    tmp_path, monkeypatch
):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    paizhuo("play tarot --json --name r", "auto", "note Because.", "client 林 Mei/..", "date 2026-03-01")
    async with at(card_room()) as you:
        await you.press("@tarot-corner enter")
        for keys, typed, name, options in (
            ("x tab", "", "tarot-林-Mei-2026-03-01.html", "--html"),
            ("x tab tab", "", "tarot-林-Mei-2026-03-01-2.html", "--html --notes"),
            ("x tab", "~/3.1", "3.1.html", "--html"),
            ("x", "~/a.html", "a.html", "--html"),
            ("x", "~/a", "a.md", ""),
        ):
            await you.press(keys)
            await you.type(f"{typed}\n")
            assert (tmp_path / name).read_text("utf-8") == paizhuo(f"export r {options}").out
