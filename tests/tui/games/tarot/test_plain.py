import re
from pathlib import Path

import pytest

import rules.tarot
from tests.tui.driving import LANGUAGES, paizhuo

REFUSED = {
    "swirl-way-fixed": ("", "shuffle", "swirl", "swirl counterclockwise"),
    "bad-cut": ("", "shuffle", "swirl", "gather", "cut 1 2"),
    "draw-out-of-range": ("", "shuffle", "swirl", "gather", "cut", "stack", "turn", "draw 79"),
    "unknown-card": ("", "lay 99"),
    "card-not-in-deck": ("--rule deck=major", "lay ace of cups"),
    "card-already-laid": ("", "lay fool", "lay fool"),
    "no-reversals": ("--rule reversals=false", "lay fool reversed"),
    "text-too-long": ("", "ask " + "?" * 2001),
    "bad-character": ("", "note \a"),
    "bad-year": ("", "date 1066-10-14"),
    "no-such-position": ("", "auto", "clarify 4"),
    "spread-not-full": ("", "clarify 1"),
    "still-face-down": (
        "--rule spread=single",
        "shuffle",
        "swirl",
        "gather",
        "cut",
        "stack",
        "turn",
        "draw",
        "clarify 1",
    ),
    "enough-clarifiers": ("", "auto", *["clarify 1"] * 4),
    "already-shown": ("", "auto", "bottom", "底牌"),
    "no-cards-left": ("--rule spread=houses --rule deck=major", "auto", *(f"补牌{n}" for n in range(1, 12))),
}


def test_every_refusal_of_the_rules_is_tried_below():
    source = "".join(path.read_text("utf-8") for path in Path(rules.tarot.__file__).parent.glob("*.py"))
    assert set(re.findall(r'Refusal\("([a-z-]+)"', source)) == {
        *REFUSED,
        "not-now",
        "no-deck",
        "spread-too-big",
    }


@pytest.mark.parametrize("code", REFUSED)
def test_a_refusal_has_words_in_each_language(code):
    options, *lines = REFUSED[code]
    assert paizhuo(f"play tarot --json {options}", *lines).lines[-1]["refused"] == code
    said = {
        paizhuo(f"play tarot --plain --lang {each} {options}", *lines).out.splitlines()[-2]
        for each in LANGUAGES
    }
    assert len(said) == 3


@pytest.mark.parametrize(
    "chinese",
    [
        "提问 去吗？|洗牌|搅牌 逆时针|收牌|切牌２０　３０|叠牌|转牌|抽牌7|翻牌|自动|笔记好",
        "提問去吗？|洗牌|逆時針|收牌|切牌 20，30|疊牌|轉牌|抽牌 7|翻牌|一鍵完成|筆記 好",
    ],
)
def test_chinese_moves_are_the_same_moves(chinese):
    english = "ask 去吗？|shuffle|swirl ccw|gather|cut 20 30|stack|turn|draw 7|reveal|auto|note 好"
    typed, meant = (
        paizhuo("play tarot --seed s --json", *moves.split("|")).lines for moves in (chinese, english)
    )
    assert typed == meant
    assert typed[-1]["view"]["finished"]


@pytest.mark.parametrize(
    ("line", "card", "reversed"),
    [
        ("录入 圣杯三 逆位", "three-of-cups", True),
        ("輸入錢幣皇后（逆位）", "queen-of-pentacles", True),
        ("摆牌 宝剑10正位", "ten-of-swords", False),
        ("lay 皇后", "empress", False),
        ("LAY The 3 of Cups (reversed)", "three-of-cups", True),
        ("lay the fool rx", "fool", True),
        ("lay XVII", "star", False),
        ("lay 0 rev", "fool", True),
        ("录入寶劍Ａ逆", "ace-of-swords", True),
        ("录入 圣杯皇后", "queen-of-cups", False),
        ("录入 钱币三", "three-of-pentacles", False),
        ("录入 隐者", "hermit", False),
    ],
)
def test_a_card_is_laid_by_its_name_in_any_language(line, card, reversed):
    (drawn,) = paizhuo("play tarot --json", line).lines[-1]["view"]["drawn"]
    assert (drawn["card"], drawn["reversed"]) == (card, reversed)


def test_a_slip_in_a_name_is_answered_with_the_card_meant():
    out = paizhuo("play tarot --plain", "lay the magican", "lay red joker").out
    assert "“the magican” is not a tarot card. Did you mean The Magician?" in out
    assert "“red joker” is not a tarot card. Write a name" in out


@pytest.mark.parametrize(
    ("line", "question"),
    [("提问：去吗？", "去吗？"), ("Ask: why: now?", "why: now?"), ("ask :) hi", ":) hi")],
)
def test_a_colon_after_the_verb_is_no_part_of_the_question(line, question):
    assert paizhuo("play tarot --json", line).lines[-1]["view"]["question"] == question


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_moves_that_are_listed_can_be_typed_as_they_stand(language):
    def offered(*lines):
        last = paizhuo(
            f"play tarot --plain --seed s --rule spread=single --lang {language}", *lines
        ).out.splitlines()[-1]
        return re.split(", |、", re.split(": |：", last, maxsplit=1)[1])

    typed = []
    for _ in range(8):
        moves = offered(*typed)
        assert len(moves) < 11
        typed.append(moves[0])
    answers = paizhuo("play tarot --json --seed s --rule spread=single", *typed).lines
    assert [answer["refused"] for answer in answers] == [None] * 9
    assert answers[-1]["view"]["finished"]


def test_the_bare_verb_wipes_no_note():
    lines = paizhuo("play tarot --json", "note one", "note", "笔记 ", "補記：two").lines
    assert [line["view"]["note"] for line in lines] == ["", "one", "one", "one", "one\ntwo"]


def test_a_card_is_told_in_full_and_the_last_brings_the_overview():
    out = paizhuo("play tarot --plain", "lay fool", "lay 3 of cups reversed", "lay 3 of wands").out
    assert "Past: The Fool · Major 0 · Upright\nWhat led here" in out
    assert "Present: Three of Cups · Cups 3 · Reversed" in out
    assert "The number 3 repeats (Three of Cups, Three of Wands)." in out
    assert "In all: 1 from the majors, 1 from Wands, 1 from Cups." in out


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_chinese_reading_and_its_export_have_no_english(language):
    told = paizhuo(f"play tarot --plain --name 一 --rule spread=celtic --lang {language}", "auto").out
    story = told.splitlines()[2:] + paizhuo(f"export 一 --lang {language}").out.splitlines()
    assert [line for line in story if re.search("[a-z]{2}", line)] == []
