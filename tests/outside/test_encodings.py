"""Text is in the locale's encoding and JSON in UTF-8. What cannot be decoded is never stored."""

import codecs
import html
import json
import subprocess
from functools import cache

import pytest

from tests.outside.window import QUIT, Window, paizhuo, saved_moves, saved_view

# The second byte of 許 and of 功 is a backslash in Big5.
WORDS = {"GBK": "阿明一问", "GB18030": "阿明𠮷♠", "BIG5": "許功蓋", "ISO-8859-1": "café", "C": "阿明♠"}


@pytest.fixture(scope="session")
def locale_of(tmp_path_factory):
    """Gives the variables that choose a locale with this encoding."""
    folder = tmp_path_factory.mktemp("locales")

    @cache
    def build(encoding):
        if encoding == "C":
            return {"LC_ALL": "C"}
        # GB18030's table takes seconds to compile, so there the streams' encoding stands in for it.
        if encoding != "GB18030":
            subprocess.run(
                f"localedef -i C -f {encoding} '{folder}/C.{encoding}'", shell=True, capture_output=True
            )
        if (folder / f"C.{encoding}" / "LC_CTYPE").exists():
            return {"LOCPATH": str(folder), "LC_ALL": f"C.{encoding}"}
        return {"PYTHONIOENCODING": encoding}

    return build


@pytest.mark.parametrize("encoding", WORDS)
def test_plain_mode_and_export_use_the_locale_and_json_does_not(encoding, locale_of):
    words, variables = WORDS[encoding], locale_of(encoding)
    codec = "utf-8" if encoding == "C" else encoding  # As Python takes the C locale.
    plain = paizhuo("play tarot --name a --plain", f"ask {words}\nauto\n".encode(codec), **variables)
    assert plain.returncode == 0 and words in plain.stdout.decode(codec)

    note = "塔羅 ♥ 🃏"
    answers = paizhuo("resume --json", f"note {note}\n".encode(), **variables).stdout.decode().splitlines()
    view = json.loads(answers[-1])["view"]
    assert (view["question"], view["note"]) == (words, note)

    exported = paizhuo("export a", **variables).stdout.decode(codec)
    assert words in exported and note in html.unescape(exported)


@pytest.mark.parametrize("encoding", ["GBK", "BIG5"])
def test_arguments_are_in_the_locales_encoding(encoding, locale_of):
    words, variables = WORDS[encoding], locale_of(encoding)
    if "LOCPATH" not in variables:
        pytest.skip("only a real locale decodes arguments, and localedef or its sources are missing")
    paizhuo(["play", "tarot", "--json", "--name", words.encode(encoding)], b"shuffle\n", **variables)
    assert [save["name"] for save in json.loads(paizhuo("saves --json").stdout)] == [words]


def test_an_argument_that_cannot_be_decoded_is_refused():
    ran = paizhuo(["play", "duel", "--json", "--players", "human:阿明,random".encode("gbk")], b"play 1\n")
    assert (ran.returncode, saved_moves()) == (2, [])
    assert b"not UTF-8 text" in ran.stderr


@pytest.mark.parametrize(("encoding", "named"), [("C", b"UTF-8"), ("GBK", b"GBK")])
def test_a_line_that_cannot_be_decoded_is_refused_and_play_goes_on(encoding, named, locale_of):
    ran = paizhuo("play tarot --plain", b"ask \xff\xb0\nshuffle\n", **locale_of(encoding))
    assert b"not %s text" % named in ran.stderr
    assert saved_moves() == ["shuffle"]


def test_a_pipe_that_begins_with_a_byte_order_mark_is_utf8_in_any_locale(locale_of):
    paizhuo("play tarot --plain", codecs.BOM_UTF8 + "ask 阿明\r\n".encode(), **locale_of("GBK"))
    assert saved_view()["question"] == "阿明"


def test_suits_that_the_encoding_lacks_are_letters(locale_of):
    ran = paizhuo(
        "play blackjack --deck '2s 9c 3d Qh' --plain --lang zh-Hans", b"bet 1\n", **locale_of("GBK")
    )
    assert all(words in ran.stdout.decode("gbk") for words in ("2s", "3d", "庄家"))


def test_a_language_that_the_encoding_lacks_is_refused(locale_of):
    ran = paizhuo("play tarot --plain --lang zh-Hans", **locale_of("BIG5"))
    assert (ran.returncode, ran.stdout) == (2, b"")
    assert b"BIG5, cannot show zh-Hans. Use --lang en" in ran.stderr


@pytest.mark.parametrize("encoding", ["GBK", "C"])
def test_chinese_can_be_typed_at_a_terminal_in_plain_mode(encoding, locale_of):
    codec = "utf-8" if encoding == "C" else encoding
    with Window("play tarot --plain", encoding=codec, **locale_of(encoding)) as window:
        window.until(lambda: window.raw)
        window.send("ask 阿明\rquit\r")
        assert window.end() == 0
    assert saved_moves() == ["ask 阿明"]


@pytest.mark.parametrize("encoding", ["GBK", "ISO-8859-1"])
def test_the_full_screen_is_refused_without_utf8(encoding, locale_of):
    with Window("play tarot", **locale_of(encoding)) as window:
        assert window.end() == 2
        assert "needs UTF-8" in window.screen and "--plain" in window.screen


def test_keys_that_cannot_be_decoded_are_dropped():
    with Window("play tarot", LC_ALL="C") as window:
        window.shows("Shuffle")
        window.shows("characters", after="n")
        window.shows("塔z", after=b"a" + "阿明".encode("gbk") + "塔z".encode())
        window.send(QUIT)
        assert window.end() == 0
    assert saved_view()["note"] == "a塔z"
