"""A reader's own spreads: as files, on the command line, and made in the app."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.tarot.spreads import OwnPosition, Spread, misplaced, spreads
from tests.tui.driving import LANGUAGES, at, card_room, paizhuo
from tui.games.tarot import own_spreads, spread_edits, spread_file

MOON = """\
name = "New Moon"
about = "For the start of a month."

[[position]]  # The first to be drawn.
name = "Seed"
asks = "What is beginning?"
x = 0
y = 1

[[position]]
name = "Weeds [/]"
across = true

[[position]]
name = "Harvest"
x = 1
y = 0
"""
AS_READ = Spread(
    "New Moon",
    (
        OwnPosition("Seed", 0, 1, asks="What is beginning?"),
        OwnPosition("Weeds [/]", 0, 1, across=True),
        OwnPosition("Harvest", 1, 0),
    ),
    "For the start of a month.",
)


def put(text, name="moon.toml"):
    own_spreads.folder().mkdir(parents=True, exist_ok=True)
    (path := own_spreads.folder() / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        MOON,
        "\ufeff" + MOON.replace("\n", "\r\n"),
        MOON.replace("name =", "Name　＝").replace("true", "TRUE").replace("[[position]]", "[[ Positions ]]"),
        MOON.replace("x = 1", "Ｘ = １").replace('"Harvest"', "“Harvest”").replace("y = 1", 'y = "1"'),
        spread_file.write(AS_READ),
    ],
)
def test_a_file_as_people_save_it(text):
    assert spread_file.read(put(text)) == AS_READ


def test_a_list_of_names_is_set_out_in_even_rows_under_the_files_name():
    spread = spread_file.read(put(f"positions = {list('abcdefg')}", "一周.toml"))
    assert spread.name == "一周"
    assert [(p.x, p.y) for p in spread.positions] == [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (1, 1), (2, 1)]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (MOON.replace('"Harvest"', '"Harvest'), 15, "not valid TOML"),
        (MOON.replace("x = 1", "x = 24"), 16, "from 0 to 23"),
        (MOON.replace("y = 0", "y = -1"), 17, "from 0 to 23"),
        (MOON.replace("x = 1", "x = 0.5"), 16, "whole number"),
        (MOON.replace("x = 1\ny = 0", "x = 0\ny = 1"), 16, "another card"),
        (MOON.replace("x = 1\ny = 0", "across = true"), 16, "across the upright one"),
        (MOON.replace("x = 1\ny = 0", ""), 14, "x and y"),
        (MOON.replace("true", '"maybe"'), 12, "true or false"),
        (MOON.replace('name = "Harvest"', ""), 14, "no name"),
        (MOON.replace("Harvest", "H" * 41), 15, "at most 40"),
        (MOON.replace("Harvest", "\\u001b[2J"), 15, "control character"),
        (MOON.replace("asks", "aks"), 6, "“aks” is none of"),
        (MOON.replace("about", "abut"), 2, "“abut” is none of"),
        (MOON.replace('"New Moon"', "[1]"), 1, "quotation marks"),
        (MOON + "\n[extra]\n", 19, "“extra” is none of"),
        (MOON.replace("Harvest", "收获").encode("gbk"), 15, "UTF-8"),
        ('name = "Empty"\n', 1, "at least one"),
        ('about = """\n[[position]]\n"""\npositions = [\n"a",\n{ name = "b", z = 1 },\n]', 6, "“z”"),
        ("positions = [\n" + '"a",\n' * 25 + "]", 26, "at most 24"),
        ('[[position]]\nname = "a"\n' * 25, 49, "at most 24"),
    ],
)
def test_a_bad_file_names_its_line(text, line, cause):
    path = put(text)
    ran = paizhuo("play tarot --json --rule spread=moon")
    assert (ran.status, ran.out) == (2, "")
    assert f"{path}: line {line}: " in ran.err and cause in ran.err


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_bad_file_is_found_by_the_name_in_it(language):
    put(MOON.replace("x = 1", "x = 99"))
    assert "第 16 行" in paizhuo(f"play tarot --json --rule 'spread=new moon' --lang {language}").err


def test_a_spread_by_any_of_its_names(tmp_path):
    put(MOON)
    (elsewhere := tmp_path / "My Spread.TOML").write_text(MOON)
    for name in ("moon", "MOON.toml", "New Moon", "ｎｅｗ-moon", str(elsewhere)):
        assert own_spreads.named(name) == AS_READ
    assert [own_spreads.named(name) for name in ("Celtic", "celtic cross", "十二宮")] == [
        "celtic",
        "celtic",
        "houses",
    ]
    assert "New Moon" in paizhuo("play tarot --json --rule spread=sun").err
    put(MOON, "copy.toml")
    assert "copy.toml, moon.toml" in paizhuo("play tarot --json --rule 'spread=New Moon'").err


def test_a_spread_gets_a_file_name_that_windows_allows():
    names = [own_spreads.store(Spread(name, AS_READ.positions), None).name for name in ("Con", "COM1", "a:b")]
    assert names == ["con-spread.toml", "com1-spread.toml", "a-b.toml"]


def test_a_file_that_is_cut_anywhere_is_read_or_names_its_line():
    for length in range(len(MOON)):
        put(MOON[:length])
        ((_path, found),) = own_spreads.kept()
        assert found.positions[0].name == "Seed" if isinstance(found, Spread) else found.line > 0


def test_a_spread_too_large_for_the_deck_is_refused():
    put(f"positions = {[str(n) for n in range(24)]}")
    assert "takes 24 cards" in paizhuo("play tarot --json --rule spread=moon --rule deck=major").err
    assert len(paizhuo("play tarot --json --rule spread=moon", "auto").lines[-1]["view"]["drawn"]) == 24


async def test_a_reading_keeps_its_spread_when_the_file_has_gone():
    path = put(MOON)
    paizhuo("play tarot --json --rule spread=moon --name kept", "lay fool")
    path.unlink()
    assert "Weeds [/]: The Star" in paizhuo("resume kept --plain", "lay star", "lay sun").out
    assert "### 3. Harvest: The Sun" in paizhuo("export kept").out
    async with at(card_room()) as you:
        await you.press("@tarot-corner enter")
        assert "New Moon" in you.sees
        await you.press("enter o @rule-spread right")
        assert "One Card" in you.sees


async def test_a_spread_is_made_in_the_app_and_read_with():
    async with at(card_room()) as you:
        await you.press("@tarot enter @rule-spread enter o")
        await you.type("Celtic\n")
        assert "Another spread has that name" in you.sees
        await you.press("escape o")
        await you.type(
            "New Moon\niFor the start of a month.\n\nSeed\nqWhat is beginning?\naWeeds [/]\nxaHarvest\n"
        )
        await you.press("up right u")
        assert "Harvest" in you.sees.split("3 Harvest", 1)[1], "it is on the cloth as well as in the list"
        await you.press("escape enter s a")
        assert you.screen.controls.view.rules.spread == AS_READ
    assert [(kept.path.name, kept.spread) for kept in own_spreads.kept()] == [("new-moon.toml", AS_READ)]


async def test_spreads_are_copied_changed_and_deleted_and_a_bad_one_says_why():
    put(MOON.replace("x = 1", "x = 99"), "bad.toml")
    async with at(card_room()) as you:
        await you.press("@tarot enter @rule-spread enter c")
        await you.type("Mine\n")
        await you.press("escape home")
        assert "line 16: x is a whole number" in you.sees
        await you.press("enter d y e d")
    ((_path, spread),) = own_spreads.kept()  # It was saved when the app was left.
    assert [position.name for position in spread.positions] == ["Present", "Future"]


EDITS = [
    *((spread_edits.moved, *step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))),
    *((spread_edits.reordered, by) for by in (-1, 1)),
    (spread_edits.added, "more"),
    (spread_edits.turned,),
    (spread_edits.without,),
]


@settings(max_examples=60)
@given(st.sampled_from(list(spreads())), st.lists(st.tuples(st.integers(0, 23), st.sampled_from(EDITS))))
def test_no_edits_lead_to_a_spread_that_cannot_be_laid(model, edits):
    positions = spread_edits.copied(model, "Mine").positions
    for number, (edit, *values) in edits:
        if edited := len(positions) > 1 and edit(positions, number % len(positions), *values):
            positions = edited.positions
            assert misplaced(positions) is None and 0 <= edited.at < len(positions)
            assert min(p.x for p in positions) == min(p.y for p in positions) == 0
