"""`paizhuo decks`, with nobody to ask."""

import errno
import random
import re
import shlex
import stat
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from rules.tarot.deck import CARDS
from saves import decks, disk
from tests.tui.driving import paizhuo
from tests.tui.games.tarot.own_decks import (
    BLUE,
    GREEN,
    RED,
    encoded,
    folder,
    near,
    on_disk,
    picture,
    stored,
    zipped,
)
from tests.tui.games.tarot.readings import keep


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    """Where other programs install decks."""
    for variable in ("XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    return tmp_path / "XDG_DATA_HOME/tarot/decks"


def add(path, *options):
    return paizhuo(["decks", "add", path, "--json", *options])


def test_a_deck_is_added_listed_used_and_removed(tmp_path):
    path = folder(tmp_path / "My [deck]", ["3 of Cups.png", "back.png", "cat.png", "notes.txt", ".DS_Store"])
    added = add(path).json
    assert (added["name"], added["cards"]) == ("My [deck]", {"three-of-cups": "3 of Cups.png"})
    assert (added["back"], added["skipped"]) == ("back.png", ["cat.png"])
    assert added["missing"] == [card for card in CARDS if card != "three-of-cups"]
    assert "--name" in add(path).err and decks.chosen() is None
    assert paizhuo("decks use 'my [DECK]'").status == 0
    assert "* My [deck]  1 card" in paizhuo("decks").out
    assert [deck["in_use"] for deck in paizhuo("decks --json").json] == [False, True]
    reading = keep(cards="three-of-cups fool star")
    assert paizhuo("decks remove 'My [deck]'").status == 0
    assert decks.chosen() is None and not on_disk()
    assert "Three of Cups" in paizhuo(["resume", reading, "--plain"]).out


@pytest.mark.parametrize(
    "command",
    [
        *(
            "frobnicate",
            "add",
            "use nothing",
            "remove nothing",
            "remove paizhuo",
            "add {0}/none",
            "add {0} x",
        ),
        *("add {0}/fool.png", "add {0} --name paizhuo", "add {0} --name ' '", "add {0} --order cups,cups"),
        *(
            "add {0} --eighth sun",
            "add {0} --knight page",
            "add {0} --card fool",
            "add {0} --card sun=none.png",
        ),
    ],
)
def test_a_mistake_is_one_line(command, tmp_path):
    ran = paizhuo(f"decks {command.format(shlex.quote(folder(tmp_path / 'deck', ['fool.png'])))}")
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and not on_disk()


@pytest.mark.parametrize(
    "names",
    [
        [f"{number}.png" for number in range(22)],
        [f"{number}.png" for number in range(1, 91)],
        ["prince of disks.png", "knight of disks.png"],
        ["圣杯王后.png", "圣杯皇后.png", "宝剑王后.png", "宝剑皇后.png"],
        ["it's one/fool.png", "it's one/sun.png", "two/fool.png", "two/sun.png"],
    ],
    ids=("numbers", "too many numbers", "courts", "twins", "two decks"),
)
def test_the_options_that_a_question_names_do_settle_it(names, tmp_path):
    path = folder(tmp_path / "deck", {name: picture((at * 50 % 256, 0, 0)) for at, name in enumerate(names)})
    options = []
    for _question in range(2):
        if (ran := add(path, *options)).status:
            assert (ran.status, ran.out) == (2, "") and not on_disk()
            offers = re.findall(
                r"(?i)add (--\w+ (?:'[^']*'|\"'\"|[^\s'])+?)[,.]?(?: or|$)", ran.err, re.MULTILINE
            )
            options += [word for offer in offers for word in shlex.split(offer)]
    assert options and (ran.status == 0 or add(path, *options).status == 0)


@pytest.mark.parametrize("encoding", [None, "utf-8", "gbk", "big5"])
def test_a_zip_from_any_system(encoding, tmp_path):
    names = {
        "fool": "塔羅/愚者.png",
        "king-of-wands": "塔羅/小牌/權杖國王.png",
        "sun": "塔羅/許功蓋-太陽.png",
    }
    path = zipped(tmp_path / "牌.tarotdeck", [*names.values(), "__MACOSX/塔羅/._愚者.png"], encoding)
    added = add(path).json
    assert (added["name"], added["cards"], added["skipped"]) == ("牌", names, [])


def test_the_largest_size_that_can_be_read_is_taken(tmp_path):
    large, noise = (
        picture(GREEN, (40, 68)),
        Image.frombytes("L", (80, 136), random.Random(1).randbytes(10880)),
    )
    files = {
        "thumbs/fool.png": picture(),
        "600px/fool.png": large,
        "fool@2x.jpg": encoded(noise, "JPEG")[:-900],
    }
    files |= {"sun.png": large, "sun_thumb.png": picture(), "star.png": large, "star (1).png": large}
    added = add(folder(tmp_path / "deck", files)).json
    assert added["cards"] == {"fool": "600px/fool.png", "star": "star.png", "sun": "sun.png"}
    assert {*added["skipped"]} == files.keys() - added["cards"].values()


def test_a_broken_picture_is_named_and_keeps_its_place_among_numbers(tmp_path):
    whole = encoded(Image.frombytes("L", (80, 136), random.Random(1).randbytes(10880)), "JPEG")
    files = {"0.png": picture(), "1.jpg": whole[:-900], "2.png": b"", "3.svg": "<svg/>", "4.heic": b"x"}
    ran = paizhuo(["decks", "add", folder(tmp_path / "deck", files | {"5.jpg": whole}), "--yes"])
    assert ran.status == 0 and decks.stored()[0].pictures == {"fool", "hierophant"}
    assert "1.jpg: it is damaged" in ran.out and "2.png: it is damaged" in ran.out
    assert "3.svg: this format" in ran.out and "4.heic: this format" in ran.out


def test_pictures_are_kept_as_a_person_sees_them(tmp_path):
    sideways, turned = Image.new("RGB", (68, 40), RED), Image.Exif()
    sideways.paste(BLUE, (34, 0, 68, 40))
    turned[0x0112], turned[0x010F] = 6, "A camera"
    files = {
        "fool.jpg": encoded(sideways, "JPEG", exif=turned),
        "sun.png": picture((*RED, 0), mode="RGBA"),
        "star.gif": picture(0, kind="GIF", mode="P", transparency=0),
        "moon.png": picture(0x4000, mode="I;16"),
        "tower.jpg": picture((0, 255, 255, 0), kind="JPEG", mode="CMYK"),
        "world.webp": picture(GREEN, (1000, 3200), "WEBP", method=0),
        "devil.png": picture(RED, icc_profile=b"no profile"),
    }
    assert add(folder(tmp_path / "deck", files)).json["skipped"] == []
    fool = stored("fool")
    assert fool.size == (40, 68) and near(fool.getpixel((20, 60)), BLUE) and not fool.getexif()
    colours = {"sun": (255,) * 3, "star": (255,) * 3, "moon": (64,) * 3, "tower": (255, 0, 0), "devil": RED}
    assert [card for card, colour in colours.items() if not near(stored(card).getpixel((5, 5)), colour)] == []
    assert stored("world").size == (500, 1600)


@pytest.mark.parametrize("side", [7_100, 14_000], ids=("no warning from Pillow", "an error from Pillow"))
def test_a_huge_card_is_refused_unread_and_a_huge_poster_is_left_out(side, tmp_path, monkeypatch):
    huge = picture(0, (side, side), mode="1", compress_level=1)
    assert add(folder(tmp_path / "one", {"fool.png": picture(), "poster.png": huge})).json["skipped"] == [
        "poster.png"
    ]
    monkeypatch.setattr("tui.games.tarot.deck_images.upright", None)
    ran = add(folder(tmp_path / "two", {"fool.png": picture(), "sun.png": huge}))
    assert ran.status == 2 and "“sun.png” has more than 50 megapixels" in ran.err and len(decks.stored()) == 1


def test_too_much_is_refused(tmp_path):
    many = dict.fromkeys((f"{number}.txt" for number in range(2_000)), "") | {"fool.png": picture()}
    large = folder(tmp_path / "large", ["fool.png", "film.mov"])
    with (tmp_path / "large/film.mov").open("r+b") as film:
        film.truncate(10**9)
    with zipfile.ZipFile(tmp_path / "large.zip", "w") as archive:
        archive.writestr("fool.png", picture())
        archive.getinfo("fool.png").file_size = 10**9 + 1
    for path in (folder(tmp_path / "many", many), zipped(tmp_path / "many.zip", many)):
        assert "at most 2,000" in add(path).err
    for path in (large, archive.filename):
        assert "at most 1 GB" in add(path).err
    assert not on_disk()


@pytest.mark.parametrize("name", ["../sun.png", "/sun.png", "C:/sun.png", "a\\..\\..\\sun.png", "link.png"])
def test_a_zip_that_points_outside_is_refused(name, tmp_path):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = stat.S_IFLNK << 16 if "link" in name else 0
    ran = add(zipped(tmp_path / "deck.zip", {"fool.png": picture(), entry: picture()}))
    assert ran.status == 2 and "points outside" in ran.err and not on_disk()


def test_a_link_out_of_a_folder_is_not_followed(tmp_path):
    folder(tmp_path, ["private.png", "deck/fool.png"])
    (tmp_path / "deck/sun.png").symlink_to(tmp_path / "private.png")
    assert add(str(tmp_path / "deck")).json["skipped"] == ["sun.png"]


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def rename(old, new, real=disk.rename):
        if new.name == "sun.jpg":
            raise OSError(errno.ENOSPC, "full")
        real(old, new)

    monkeypatch.setattr(disk, "rename", rename)
    assert add(folder(tmp_path / "deck", ["fool.png", "sun.png"])).status == 1 and not on_disk()


MANIFEST = '[deck]\nname = "Old Tarot"\nauthor = "A. Painter"\nlicense = "CC-BY-4.0"\n'
SLOTS = {f"h750/major_arcana/{slot}.png": picture() for slot in ("00", "08", "11", "22")}


@pytest.mark.parametrize(
    "said",
    [
        {"deck.toml": f'{MANIFEST}[remap_major_arcana]\n08 = "justice"\n11 = "strength"'},
        {
            "deck.toml": f'\ufeff{MANIFEST}[cards."major_arcana.08"]\nname = "La Justice"'.replace(
                "\n", "\r\n"
            )
        },
        {"deck.toml": MANIFEST, "names/en.toml": '[major_arcana]\n00 = "Wanderer"\n11 = "Lust"'},
        {"deck.toml": MANIFEST, "names/zh.toml": '[name.card.major_arcana]\n08 = "正义"\n11 = "力量"'},
    ],
    ids=("remap", "cards", "names 1", "names 2"),
)
def test_a_manifest_says_which_card_is_in_a_slot(said, tmp_path):
    added = add(zipped(tmp_path / "x.zip", {f"x/{name}": data for name, data in (SLOTS | said).items()})).json
    assert {card: file[-6:-4] for card, file in added["cards"].items()} == {
        "fool": "00",
        "justice": "08",
        "strength": "11",
    }
    assert (added["name"], decks.stored()[0].credit) == ("Old Tarot", "A. Painter · CC-BY-4.0")


def test_a_manifest_chooses_among_variants_and_backs(tmp_path):
    manifest = f"""{MANIFEST}[card_backs]\ndefault = "red"\n[cards."major_arcana.06"]\ndefault_variant = "b"
    [cards."minor_arcana.cups.ace"]\nimage = "odd/one.png"
    [cards."major_arcana.01"]\nimage = "../out.png"\n"""
    names = ["h750/major_arcana/06.a.png", "h750/major_arcana/06.b.png", "scalable/major_arcana/06.b.svg"]
    names += ["card_backs/blue.png", "card_backs/red.png", "odd/one.png", "sun.png", "../out.png"]
    added = add(folder(tmp_path / "deck", dict.fromkeys(names, picture()) | {"deck.toml": manifest})).json
    assert added["cards"] == {"lovers": "h750/major_arcana/06.b.png", "ace-of-cups": "odd/one.png"}
    assert added["back"] == "card_backs/red.png"


def test_a_bad_manifest_names_its_line(tmp_path):
    ran = add(folder(tmp_path / "deck", SLOTS | {"deck.toml": "[deck]\nname = Old"}))
    assert ran.status == 2 and "deck.toml" in ran.err and "line 2" in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the folders do not follow XDG.")
def test_a_deck_that_another_program_installed_is_copied_when_it_is_used(library):
    folder(library / "old", SLOTS | {"deck.toml": MANIFEST})
    assert "Old Tarot  installed by another program" in paizhuo("decks").out
    assert paizhuo("decks remove 'Old Tarot'").status == 2
    assert paizhuo("decks use old").status == 0 and decks.chosen().name == "Old Tarot"
    assert paizhuo("decks").out.count("Old Tarot") == 1
    assert paizhuo("decks use paizhuo").status == 0 and decks.chosen() is None


def test_pillow_is_not_imported_without_a_deck():
    script = f"""
import sys
from tui.cli.main import main
import tui.games.tarot.decks_page, tui.games.tarot.journal
assert main(["decks"]) == main(["export", "{keep()}", "--html"]) == 0
sys.exit("PIL" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_zip_that_was_cut_short_is_called_damaged(tmp_path):
    path = zipped(file := tmp_path / "deck.zip", {"fool.png": picture()})
    file.write_bytes(file.read_bytes()[:-30])
    assert "damaged or incomplete zip" in add(path).err
