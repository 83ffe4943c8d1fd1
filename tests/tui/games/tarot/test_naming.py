from itertools import product

import pytest

from rules.tarot.deck import CARDS, FACTS, MAJORS, PIPS, SUITS, Face
from tui.games.tarot import naming
from tui.games.tarot.card_names import cards_matching
from tui.games.tarot.layout import short_names
from tui.games.tarot.lore import card_lore
from tui.text.language import LANGUAGES, set_language

UNITS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
ROMAN = ("0", *UNITS, *(f"X{unit}" for unit in UNITS), "XXI")
MAJORS_AS_PRINTED = {
    "marseille": "Le Mat, Le Bateleur, La Papesse, L'Impératrice, L’Empereur, Le Pape, L'Amoureux, "
    "Le Chariot, La Force, L'Hermite, La Roue de Fortune, La Justice, Le Pendu, "
    "L'Arcane sans nom, Tempérance, Le Diable, La Maison-Dieu, L'Étoile, La Lune, "
    "Le Soleil, Le Jugement, Le Monde",
    "italian": "Il Matto, Il Bagatto, La Papessa, L'Imperatrice, L'Imperatore, Il Papa, Gli Amanti, "
    "Il Carro, La Forza, L'Eremita, La Ruota della Fortuna, La Giustizia, L'Appeso, "
    "La Morte, La Temperanza, Il Diavolo, La Torre, Le Stelle, La Luna, Il Sole, "
    "Il Giudizio, Il Mondo",
    "thoth": "The Fool, The Magus, The Priestess, The Empress, The Emperor, The Hierophant, "
    "The Lovers, The Chariot, XI Lust, The Hermit, Fortune, VIII Adjustment, "
    "The Hanged Man, Death, Art, The Devil, The Tower, The Star, The Moon, The Sun, "
    "The Aeon, The Universe",
    "old english": "The Foolish Man, The Juggler, The Popess, Empress, Emperor, The Pope, The Lover, "
    "Chariot, Fortitude, Hermit, The Wheel, Justice, Hangman, Death, Temperance, Devil, "
    "The House of God, The Stars, Moon, Sun, The Last Judgment, World",
    "traditional": "愚人, 魔法師, 女教皇, 女帝, 皇帝, 法王, 情侶, 戰車, 剛毅, 隱士, 命运之輪, 公正, "
    "倒懸者, 死亡, 節制, 魔鬼, 塔, 星辰, 月亮牌, 太陽, 最後的審判, 宇宙",
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_card_is_read_by_its_own_name_and_its_id(language):
    assert [naming.card_named(card_lore(card, language).name) for card in CARDS] == [*CARDS]
    assert [naming.card_named(card.upper()) for card in CARDS] == [*CARDS]


@pytest.mark.parametrize("names", MAJORS_AS_PRINTED.values(), ids=MAJORS_AS_PRINTED)
def test_the_majors_of_other_decks(names):
    assert [naming.card_named(name) for name in names.split(", ")] == [*MAJORS]


def test_roman_numerals():
    assert [*map(naming.card_meant, ROMAN)] == [*MAJORS]
    for (number, pip), suit in product(enumerate(PIPS, 1), SUITS):
        for form in ("{0} of {1}", "{1} {0}", "{1}{0}", "{0}_{1}"):
            assert naming.card_named(form.format(ROMAN[number], suit)) == f"{pip}-of-{suit}"


@pytest.mark.parametrize(
    ("card", "names"),
    {
        "ace-of-cups": "圣杯ACE, 聖杯 Ace, 圣杯A, 圣杯1, 圣杯一, 聖盃首牌, As de Coupe, A of cups, ACE圣杯",
        "three-of-cups": "聖盃三, 圣杯Ⅲ, 圣杯III, 聖杯３, 圣杯之三, "
        "三号圣杯, cups三, 圣杯 three, Tre di Coppe, 3ofcups",
        "three-of-pentacles": "圓盤三, 钱币3, 五角星三, 金幣叁, 3 of Disks Works, Trois de Deniers",
        "two-of-cups": "Dos de Copas, Deuce of Cups",
        "four-of-wands": "IIII de Bâton, Four of Staves, 4 of rods",
        "nine-of-wands": "VIIII Bastons, 9 of Wands - Strength",
        "page-of-wands": "權杖侍衛, 权杖侍從, 权杖公主, Knave of Batons, Valet de Bâton, Fante di Bastoni",
        "page-of-pentacles": "Princess of Disks, 圓盤公主, Jack of Coins",
        "knight-of-swords": "Prince of Swords, 宝剑騎士, 寶劍王子, Cavalier d'Épée, Kn of swords",
        "queen-of-cups": "圣杯皇后, 聖杯女皇, 聖杯皇後, 圣杯Q, Reyne de Coupe",
        "king-of-cups": "圣杯皇帝, 圣杯K, Roy de Coupe, Re di Coppe, KING oF cUPS",
        "emperor": "國王, 4 國王",
        "lovers": "戀愛",
        "tower": "神之塔",
        "page-of-cups": "杯侍",
        "knight-of-wands": "杖騎",
        "star": "17 The Star, XVII. L'Étoile, 17号星星, 星星 The Star, ＳＴＡＲ, 大阿爾克那 星星",
    }.items(),
)
def test_words_of_any_language_may_be_mixed(card, names):
    assert {name: naming.card_named(name) for name in names.split(", ")} == dict.fromkeys(
        names.split(", "), card
    )


@pytest.mark.parametrize(
    "text",
    [
        *("", "cups", "queen", "17", "17 moon", "15 of cups", "0 of cups", "sun moon", "heart", "start"),
        *("3 of cups and swords", "king of cups 3", "star of cups", "12月", "19日", "love", "3 4 of cups"),
        *("sold", "X I of cups", "9" * 5000),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_just_one_card_is_none(text):
    assert naming.card_named(text) is None


def test_a_title_or_a_number_is_enough_where_a_card_is_asked_for():
    meant = map(naming.card_meant, ("Dominion", "Wealth", "Strength", "十七", "Atu XIIII", "22", "cups"))
    assert [*meant] == ["two-of-wands", "ten-of-pentacles", "strength", "star", "temperance", None, None]


@pytest.mark.parametrize(
    ("form", "reversed"),
    [
        *(
            (form, True)
            for form in (
                "逆位{}",
                "{}逆位",
                "逆{}",
                "{}（逆）",
                "【逆位】{}",
                "逆位的{}",
                "{}反",
                "{}倒",
                "{} rx",
                "{} (R)",
            )
        ),
        *(
            (form, True)
            for form in ("Reversed {}", "{}, reversed", "rev. {}", "{} upside down", "{} renversé")
        ),
        *((form, False) for form in ("正位{}", "{}正位", "正{}", "{} (upright)", "upright: {}")),
        ("{}", None),
    ],
)
def test_the_way_up_may_stand_before_or_after(form, reversed):
    for card, language in product(CARDS, LANGUAGES):
        name, said = naming.split_way_up(form.format(card_lore(card, language).name))
        assert (naming.card_named(name), said) == (card, reversed)


def test_a_suggestion_mends_a_word_and_keeps_the_number():
    slips = ("III of cusp", "the magican", "quen of wands", "hagned man", "XV of cups")
    assert [*map(naming.card_like, slips)] == [
        "three-of-cups",
        "magician",
        "queen-of-wands",
        "hanged-man",
        None,
    ]
    slips = ("Emporer", "權仗三", "保劍三", "太楊", "zzz", "你好", "聖杯山")
    assert [*map(naming.card_like, slips)] == [
        "emperor",
        "three-of-wands",
        "three-of-swords",
        "sun",
        None,
        None,
        None,
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_short_names_on_the_table_can_be_typed(language):
    set_language(language)
    for card in CARDS:
        assert {name for name in short_names(Face(card, False)) if naming.card_named(name) != card} == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_searching(language):
    set_language(language)
    queens = [card for card in CARDS if FACTS[card].rank == "queen"]
    assert cards_matching("17", CARDS) == cards_matching("XVII", CARDS)[:1] == ["star"]
    assert cards_matching("皇后", CARDS) == ["empress", *queens]
    assert cards_matching("皇后", tuple(queens)) == queens
    assert cards_matching("3", CARDS)[:5] == ["empress", *(f"three-of-{suit}" for suit in SUITS)]
    assert cards_matching("聖盃", CARDS)[:14] == [card for card in CARDS if FACTS[card].suit == "cups"]
    assert cards_matching("III of Cups", CARDS) == ["three-of-cups"]
    assert cards_matching("Princess of Dis", CARDS) == ["page-of-pentacles"]
    assert cards_matching("fortit", CARDS) == ["strength"]
    assert cards_matching("love", CARDS)[:2] == ["lovers", "two-of-cups"]
    assert cards_matching("", CARDS) == [*CARDS]
