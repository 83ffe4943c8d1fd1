"""All three languages are whole."""

import re
from string import Formatter
from typing import get_args

import pytest

from saves.problem import Cause
from scripts import translate
from tui.text import messages
from tui.text.language import _catalogue, language, set_language

CATALOGUES = [(domain, locale) for domain in translate.domains() for locale in translate.LOCALES]


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def pairs(texts):
    for message in texts:
        if message.id:
            english = message.id[-1] if message.pluralizable else message.id
            yield english, "".join(message.string)


@pytest.mark.parametrize(("domain", "locale"), CATALOGUES)
def test_every_text_is_translated_compiled_and_keeps_its_placeholders(domain, locale):
    texts = translate.catalogue(domain, locale)
    assert translate.untranslated(texts) == []
    for english, chinese in pairs(texts):
        assert placeholders(chinese) == placeholders(english), english
        # Each script's own encoding lacks the other's characters.
        "".join(re.findall("[\u4e00-\u9fff]", chinese)).encode("gb2312" if locale == "zh_Hans" else "big5")
    shipped = _catalogue(domain, locale)._catalog
    assert sorted(text for key, text in shipped.items() if key) == sorted(text for _, text in pairs(texts))


@pytest.mark.parametrize("domain", ["paizhuo", "blackjack", "zhajinhua", "duel", "tarot"])
@pytest.mark.parametrize("locale", translate.LOCALES)
def test_no_space_parts_a_name_from_the_chinese_beside_it(domain, locale):
    name, han = r"\{(names?|rivals|winner)\}", "[\u4e00-\u9fff]"
    texts = pairs(translate.catalogue(domain, locale))
    assert [text for _, text in texts if re.search(f"{han} {name}|{name} {han}", text)] == []


def test_every_problem_has_words():
    assert set(messages.PROBLEMS) == set(get_args(Cause))


@pytest.mark.parametrize(
    ("variables", "chosen"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh-Hans"),
        ({"LANG": "zh_SG"}, "zh-Hans"),
        ({"LANG": "zh_TW.UTF-8"}, "zh-Hant"),
        ({"LANG": "zh_HK.Big5"}, "zh-Hant"),
        ({"LANG": "zh-Hans-HK"}, "zh-Hans"),
        ({"LANG": "Chinese (Traditional)_Taiwan.950"}, "zh-Hant"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:zh_TW:en"}, "zh-Hant"),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, variables, chosen):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    set_language("auto")
    assert language() == chosen
