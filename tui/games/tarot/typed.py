"""Plain mode's moves as people type them, in each language."""

import re

from rules.moves import Choice, Legal, kinds
from rules.tarot.moves import Clarify, Cut, Date, Revise
from saves import clock
from tui.games.tarot import dates, naming, pgettext
from tui.text.layout import fold
from tui.text.seating import Seating

SPELLINGS = {
    "ask": "提问, 提問",
    "shuffle": "洗牌",
    "swirl": "stir, 搅牌, 攪牌",
    "swirl clockwise": "顺时针, 順時針",
    "swirl counterclockwise": "逆时针, 逆時針",
    "gather": "收牌",
    "cut": "切牌",
    "stack": "叠牌, 疊牌",
    "turn": "转牌, 轉牌",
    "draw": "抽牌",
    "reveal": "翻牌",
    "auto": "自动, 自動, 一键完成, 一鍵完成",
    "lay": "录入, 輸入, 摆牌, 擺牌",
    "unlay": "撤回, 收回",
    "note": "笔记, 筆記",
    "add": "补记, 補記",
    "client": "querent, 客户, 客戶, 问卜者, 問卜者, 个案, 個案",
    "date": "日期",
    "clarify": "clarifier, 补牌, 補牌",
    "cut-card": "看切牌",
    "bottom-card": "底牌, 看底牌",
}
# A colon after the verb belongs to the verb. A Chinese verb has become an English one and a space by then.
_COLON = re.compile(r"\A\s*(ask|note|add|client|date)(?::| *：)\s*", re.IGNORECASE)
_SWIRL = re.compile(r"swirl ([顺順逆])[时時][针針]")


def respell(line: str, _seating: Seating) -> str:
    line = _COLON.sub(r"\1 ", line)
    folded = fold(line)
    if folded == "note":
        return "add"  # Typed to see the note, or in hope of a prompt: it must not wipe what is there.
    if folded == "bottom":
        return "bottom-card"
    if folded.startswith("date") and len(days := dates.days(folded[4:], clock.now().date())) == 1:
        return f"date {days[0]}"
    if swirl := _SWIRL.fullmatch(folded):
        return "swirl counterclockwise" if swirl[1] == "逆" else "swirl clockwise"
    if folded.startswith("lay "):
        name, reversed = naming.split_way_up(folded.removeprefix("lay "))
        card = naming.card_meant(name) or name
        return f"lay {card} reversed" if reversed else f"lay {card}"
    return line


def listed(legal: Legal) -> list[str]:
    """The rules give the sizes of pile 2 for each size of pile 1, which is too much to listen to. And
    `revise` is for an editor to send."""
    brief = {Clarify: "clarify POSITION", Date: "date DAY", Revise: ""}
    moves = (
        "cut A B" if isinstance(entry, Choice) and entry.kind is Cut else brief.get(kind, str(entry))
        for entry in legal
        for kind in kinds((entry,))
    )
    words = {
        "ask": pgettext("typed", "ask"),
        "shuffle": pgettext("typed", "shuffle"),
        "swirl": pgettext("typed", "swirl"),
        "clockwise": pgettext("typed", "clockwise"),
        "counterclockwise": pgettext("typed", "counterclockwise"),
        "gather": pgettext("typed", "gather"),
        "cut": pgettext("typed", "cut"),
        "stack": pgettext("typed", "stack"),
        "turn": pgettext("typed", "turn"),
        "draw": pgettext("typed", "draw"),
        "reveal": pgettext("typed", "reveal"),
        "auto": pgettext("typed", "auto"),
        "lay": pgettext("typed", "lay"),
        "reversed": pgettext("typed", "reversed"),
        "unlay": pgettext("typed", "unlay"),
        "note": pgettext("typed", "note"),
        "add": pgettext("typed", "add"),
        "client": pgettext("typed", "client"),
        "date": pgettext("typed", "date"),
        "clarify": pgettext("typed", "clarify"),
        "cut-card": pgettext("typed", "cut-card"),
        "bottom-card": pgettext("typed", "bottom-card"),
        "POSITION": pgettext("typed", "POSITION"),
        "DAY": pgettext("typed", "DAY"),
        "TEXT": pgettext("typed", "TEXT"),
        "CARD": pgettext("typed", "CARD"),
        "A": pgettext("typed", "A"),
        "B": pgettext("typed", "B"),
    }
    return [re.sub("[A-Za-z-]+", lambda word: words[word[0]], move) for move in dict.fromkeys(moves) if move]
