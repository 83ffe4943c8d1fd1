"""The deck's words: complete, short enough for the screen, and each in its own script."""

import re
from collections import Counter
from importlib.resources import files

import pytest
import tomli
from rich.cells import cell_len

from rules.tarot.spreads import spreads as rules_spreads
from tui.games.tarot import lore
from tui.games.tarot.lore import card_lore, spread_lore

CHINESE = ["zh-Hans", "zh-Hant"]
LANGUAGES = ["en", *CHINESE]

MAJORS = re.findall(
    r"\S+",
    """fool magician high-priestess empress emperor hierophant lovers chariot strength hermit
    wheel-of-fortune justice hanged-man death temperance devil tower star moon sun judgement world""",
)
SUITS = ["wands", "cups", "swords", "pentacles"]
PIPS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
RANKS = [*PIPS, "page", "knight", "queen", "king"]
MINORS = [f"{rank}-of-{suit}" for suit in SUITS for rank in RANKS]
CARDS = MAJORS + MINORS
POSITIONS = {key: len(positions) for key, positions in rules_spreads().items()}

# The majors, the suits and the ranks.
CHINESE_NAMES = {
    "zh-Hans": (
        "愚者 魔术师 女祭司 女皇 皇帝 教皇 恋人 战车 力量 隐士 命运之轮 "
        "正义 倒吊人 死神 节制 恶魔 高塔 星星 月亮 太阳 审判 世界",
        "权杖 圣杯 宝剑 星币",
        "王牌 二 三 四 五 六 七 八 九 十 侍从 骑士 王后 国王",
    ),
    "zh-Hant": (
        "愚者 魔術師 女祭司 皇后 皇帝 教宗 戀人 戰車 力量 隱者 命運之輪 "
        "正義 吊人 死神 節制 惡魔 高塔 星星 月亮 太陽 審判 世界",
        "權杖 聖杯 寶劍 錢幣",
        "王牌 二 三 四 五 六 七 八 九 十 侍者 騎士 皇后 國王",
    ),
}

every_language = pytest.mark.parametrize("language", LANGUAGES)


def senses(language):
    return [card_lore(card, language).sense(reversed) for card in CARDS for reversed in (False, True)]


def spreads(language):
    return [spread_lore(spread, language) for spread in POSITIONS]


def positions(language):
    return [position for spread in spreads(language) for position in spread.positions]


def all_words(language):
    return [
        *(card_lore(card, language).name for card in CARDS),
        *(words for sense in senses(language) for words in (sense.text, *sense.keywords)),
        *(words for spread in spreads(language) for words in (spread.name, spread.about)),
        *(words for position in positions(language) for words in (position.name, position.asks)),
    ]


def sentences(text):
    """The finished sentences of a text; words after the last stop are left out."""
    return [sentence.strip() for sentence in re.findall(r"[^.?!。？！]+[.?!。？！]」?", text)]


def repeated(items, more_than=1):
    return [item for item, count in Counter(items).items() if count > more_than]


@every_language
def test_the_files_hold_the_78_cards_and_the_spreads_and_nothing_else(language):
    folder = files("tui.games.tarot") / "meanings" / language
    keys = [
        key
        for name in ["majors", *SUITS, "spreads"]
        for key in tomli.loads((folder / f"{name}.toml").read_text("utf-8"))
    ]
    assert keys == [*CARDS, *POSITIONS]
    assert len(CARDS) == 78


def test_english_names_are_those_printed_on_the_cards():
    without_article = {"strength", "wheel-of-fortune", "justice", "death", "temperance", "judgement", *MINORS}
    for card in CARDS:
        title = card.replace("-", " ").title().replace(" Of ", " of ")
        assert card_lore(card, "en").name == (title if card in without_article else f"The {title}")


@pytest.mark.parametrize("language", CHINESE)
def test_each_chinese_script_has_its_own_names_with_the_suit_first(language):
    majors, suits, ranks = (names.split() for names in CHINESE_NAMES[language])
    minors = [suit + rank for suit in suits for rank in ranks]
    assert [card_lore(card, language).name for card in CARDS] == majors + minors


def test_a_card_is_read_the_way_it_lies():
    tower = card_lore("tower", "en")
    assert "upheaval" in tower.sense(reversed=False).keywords
    assert "near miss" in tower.sense(reversed=True).keywords


@every_language
def test_a_meaning_is_two_or_three_whole_sentences_that_fit_beside_a_card(language):
    space, longest = (" ", 250) if language == "en" else ("", 90)
    for sense in senses(language):
        assert len(sentences(sense.text)) in (2, 3), sense.text
        assert space.join(sentences(sense.text)) == sense.text
        assert len(sense.text) <= longest, sense.text


@every_language
def test_a_meaning_has_three_or_four_keywords_that_fit_on_a_line(language):
    for sense in senses(language):
        assert len(sense.keywords) in (3, 4), sense.keywords
        assert all(sense.keywords), sense.keywords
        assert cell_len(" · ".join(sense.keywords)) <= 48, sense.keywords


@every_language
def test_no_keyword_serves_a_card_twice_or_both_ways_up(language):
    for card in (card_lore(card, language) for card in CARDS):
        assert repeated(card.upright.keywords + card.reversed.keywords) == [], card.name


@every_language
def test_no_sentence_is_used_twice(language):
    assert repeated(sentence for sense in senses(language) for sentence in sentences(sense.text)) == []


@every_language
def test_meanings_do_not_open_to_a_formula(language):
    texts = [sense.text for sense in senses(language)]
    openings = [tuple(text.split()[:3]) if language == "en" else text[:4] for text in texts]
    assert repeated(openings, more_than=3) == []


def test_the_traditional_is_not_the_simplified_converted():
    # Converting characters would leave every comma and stop where it was.
    def shape(text):
        return [len(clause) for clause in re.findall(r"\w+", text)]

    for simplified, traditional in zip(senses("zh-Hans"), senses("zh-Hant"), strict=True):
        assert shape(simplified.text) != shape(traditional.text), traditional.text


def test_english_is_plain_ascii_for_any_terminal():
    assert [words for words in all_words("en") if not words.isascii()] == []


@pytest.mark.parametrize(("language", "quotes"), [("zh-Hans", "“”"), ("zh-Hant", "「」")])
def test_chinese_has_no_latin_letters_and_only_its_own_punctuation(language, quotes):
    words = re.sub(" ?[AB] ?", "", "".join(all_words(language)))  # The two options of a choice.
    assert re.findall(f"[^\u4e00-\u9fff，。、：；？！{quotes}]", words) == []


# Each codec also holds a few characters that today belong to the other script; those are listed.
@pytest.mark.parametrize(
    ("language", "codec", "strays"),
    [("zh-Hans", "gb2312", "後麽於夥"), ("zh-Hant", "big5", "么于与万体机怀异忏愿价优听确离种筑虫触赶适荐")],
)
def test_chinese_keeps_to_its_own_script(language, codec, strays):
    characters = set("".join(all_words(language)))
    assert {each for each in characters if each in strays or not each.encode(codec, "ignore")} == set()


@every_language
def test_a_spread_names_each_of_its_places_once(language):
    for key, count in POSITIONS.items():
        names = [position.name for position in spread_lore(key, language).positions]
        assert len(names) == len(set(names)) == count, key


@every_language
def test_a_spread_says_in_a_sentence_when_to_use_it(language):
    for spread in spreads(language):
        assert sentences(spread.about) == [spread.about]


@every_language
def test_a_place_has_a_short_label_and_asks_one_question(language):
    for position in positions(language):
        assert 0 < cell_len(position.name) <= 10, position.name
        assert sentences(position.asks) == [position.asks]
        assert position.asks.endswith(("?", "？"))


def test_only_the_file_of_a_card_asked_for_is_read_and_only_once(monkeypatch):
    opened = []
    read = lore._read
    monkeypatch.setattr(lore, "_read", lambda *file: opened.append(file) or read(*file))
    lore._cards.cache_clear()

    for card in ["two-of-cups", "king-of-cups", "wheel-of-fortune"]:
        card_lore(card, "zh-Hant")

    assert opened == [("cups", "zh-Hant"), ("majors", "zh-Hant")]


def test_an_unknown_card_or_spread_is_an_error_that_names_it():
    with pytest.raises(KeyError, match="eleven-of-cups"):
        card_lore("eleven-of-cups", "en")
    with pytest.raises(KeyError, match="zodiac"):
        spread_lore("zodiac", "en")
