"""Dates as people type them: to date a reading, and to look for one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import permutations
from typing import NamedTuple

from tui.text.layout import fold

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAYS_AGO = {
    **dict.fromkeys(("前天", "day before yesterday"), 2),
    **dict.fromkeys(("昨天", "昨日", "昨晚", "yesterday", "last night"), 1),
    **dict.fromkeys(("今天", "今日", "今晚", "today", "tonight"), 0),
    **dict.fromkeys(("明天", "明日", "明晚", "tomorrow"), -1),
    **dict.fromkeys(("后天", "後天", "day after tomorrow"), -2),
}
# A time or a day of the week, as a calendar writes them beside a date.
_ASIDES = re.compile(
    r"(?:(?<=\d)t|\bat )?(?<!\d)\d\d?(?:(?::\d\d){1,2}(?:z|[+-]\d\d:?\d\d)?(?: ?[ap]m)?| ?[ap]m)\b"
    r"|[上中下]午|[早晚]上|(?<![\d/.-])[\d一二两兩三四五六七八九十]{1,2}[点點时時](?:半|\d\d?分?)?"
    r"|\(?(?:[周週]|星期|[礼禮]拜)[一二三四五六日天]\)?|\([一二三四五六日]\)"
    r"|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b"
)
_REPUBLICAN = re.compile(r"\A(?:民[國国] ?(\d{2,3})|(1\d\d))(?=[-/. ]\d|\d{4}\Z)")
_DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")
_CHINESE = re.compile(r"(?:(民[國国])?(\d{2,4})年)?(?:(\d\d?)月份?)?(?:(\d\d?)[日号號]?)?")
# Year 1 of the Republic, by which Taiwan counts, was 1912.
_REPUBLIC = 1911


class Partial(NamedTuple):
    """As much of a date as was said."""

    year: int | None = None
    month: int | None = None
    day: int | None = None

    def holds(self, day: date) -> bool:
        return all(said in (None, part) for said, part in zip(self, day.timetuple()[:3], strict=True))


def meanings(text: str, today: date) -> list[Partial]:
    """All that a text may mean as a date, or as part of one.

    >>> meanings("2026/12", date.min), meanings("十二月", date.min), meanings("cups", date.min)
    ([Partial(year=2026, month=12, day=None)], [Partial(year=None, month=12, day=None)], [])
    """
    text = _ASIDES.sub(" ", fold(text)).strip(" ,")
    if text in _DAYS_AGO:
        return [Partial(*(today - timedelta(_DAYS_AGO[text])).timetuple()[:3])]
    found = _in_chinese(text) if re.search("[年月]", text) else _in_english(text)
    return [each for each in dict.fromkeys(found) if _possible(each)]


def days(text: str, today: date) -> list[date]:
    """The days that a text may mean. One with no year is the last such day, since a reading is in the past.

    >>> [str(day) for day in days("3/4/2026", date.min)], str(*days("Dec 30", date(2027, 1, 2)))
    (['2026-03-04', '2026-04-03'], '2026-12-30')
    """
    found = []
    for year, month, day in meanings(text, today):
        if month and day:
            with suppress(ValueError):
                found.append(date(year or today.year - ((month, day) > (today.month, today.day)), month, day))
    return sorted(found)


def _in_chinese(text: str) -> Iterator[Partial]:
    text = text.replace(" ", "").translate(_DIGITS)
    text = re.sub(r"(\d?)十(\d?)", lambda ten: (ten[1] or "1") + (ten[2] or "0"), text)
    if said := _CHINESE.fullmatch(text):
        year, month, day = (int(part) if part else None for part in said.groups()[1:])
        if year and year < 1000:
            year += _REPUBLIC if said[1] or year >= 100 else 2000
        yield Partial(year, month, day)


def _in_english(text: str) -> Iterator[Partial]:
    text = _REPUBLICAN.sub(lambda year: str(int(year[1] or year[2]) + _REPUBLIC), text)
    text = re.sub(r"\A(\d{4})(\d\d)(\d\d)\Z", r"\1-\2-\3", text)
    words = re.findall(r"[^-/.,。\s]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\b(of|the)\b", "", text))
    named = [n for word in words for n, name in enumerate(_MONTHS, 1) if word[2:] and name.startswith(word)]
    years = [int(word) for word in words if re.fullmatch("[0-9]{4}", word)]
    small = [int(word) for word in words if re.fullmatch("[0-9]{1,2}", word)]
    if len(named) + len(years) + len(small) != len(words) or len(named) > 1 or len(years) > 1:
        return
    year = years[0] if years else None
    if named:
        yield from [Partial(year, named[0], *small)] if len(small) < 2 else []
    elif year and len(small) < 3 and (words[0] == str(year) or len(small) < 2):
        yield Partial(year, *small)
    elif len(small) == 2:  # Day first or month first: each is usual somewhere.
        yield from (Partial(year, *order) for order in permutations(small))


def _possible(said: Partial) -> bool:
    with suppress(ValueError):
        leap = 2000
        return 0 not in said and bool(date(said.year or leap, said.month or 1, said.day or 1))
    return False
