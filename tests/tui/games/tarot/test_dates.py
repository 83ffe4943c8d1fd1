from datetime import date

import pytest

from tests.tui.driving import paizhuo
from tui.games.tarot import dates

TODAY = date(2026, 12, 31)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2026-12-30",
            "2026/12/30",
            "2026.12.30",
            "20261230",
            "２０２６／１２／３０",
            "2026。12。30",
            "2026 12 30",
        ),
        *(
            "30/12/2026",
            "12/30/2026",
            "30.12.2026",
            "12/30",
            "30 Dec 2026",
            "December 30th, 2026",
            "the 30th of dec",
        ),
        *(
            "2026年12月30日",
            "2026 年 12 月 30 号",
            "12月30號",
            "二〇二六年十二月三十日",
            "民國115年12月30日",
            "26年12月30日",
        ),
        *("Yesterday", "昨天", "昨天下午3點", "115/12/30", "115.12.30", "民國 115-12-30", "1151230"),
        *("2026-12-30 14:00", "2026-12-30T14:00:00+08:00", "Wed, 30 Dec 2026 at 2pm", "12/30（三）14：00"),
        *("12月30日 週三 下午兩點半", "2026/12/30 下午2:00"),
    ],
)
def test_a_day_as_people_type_it(typed):
    assert dates.days(typed, TODAY) == [date(2026, 12, 30)]


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "soon",
        "2026-02-30",
        "2026-13-01",
        "2026-12",
        "12月",
        "2026-0-1",
        "1/2/3",
        "年",
        "2026年30日",
        "9" * 5000,
    ],
)
def test_what_is_no_day(typed):
    assert dates.days(typed, TODAY) == []


def test_a_day_to_come():
    assert dates.days("明天", TODAY) == dates.days("Tomorrow", TODAY) == [date(2027, 1, 1)]
    assert dates.days("後天", TODAY) == [date(2027, 1, 2)]


def test_a_date_in_plain_mode_and_one_that_could_be_either_of_two():
    lines = paizhuo("play tarot --json", "日期：2026年3月4日", "DATE 4 May 2026", "客户 阿明").lines
    assert [line["view"]["date"] for line in lines[1:]] == ["2026-03-04", "2026-05-04", "2026-05-04"]
    assert lines[-1]["view"]["client"] == "阿明"
    out = paizhuo("play tarot --plain", "date 3/4/2026", "date 2026-02-30").out
    assert "That may be 2026-03-04 or 2026-04-03" in out and "“2026-02-30” is not a date" in out
