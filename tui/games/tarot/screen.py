"""Tarot's keys: a step of the ritual at a time, and then the reading."""

import time
from collections.abc import Callable
from functools import partial

from textual import events

from rules.game import Beat
from rules.moves import Legal, kinds
from rules.tarot import events as e
from rules.tarot import moves as m
from rules.tarot.deck import Face
from rules.tarot.ritual import cuts
from rules.tarot.view import View
from tui.games.tarot import _, card_names, help, narration, ngettext
from tui.games.tarot.browser import Browser
from tui.games.tarot.exporting import ask_and_export
from tui.games.tarot.felt import TarotFelt, laid_out
from tui.games.tarot.writing import Writing
from tui.screens.form import Form
from tui.screens.table import TableScreen
from tui.table import Table
from tui.text.layout import Row, one_line
from tui.widgets.actions import Action, key_name

STIR_KEYS = "w space"
# A quick reading still shows every step, in this share of the usual time.
QUICK = 0.35


class TarotScreen(TableScreen[View]):
    felt: TarotFelt

    def __init__(self, table: Table[View]) -> None:
        super().__init__(table)
        self.panel.display = False
        self.felt.on_fan, self.felt.on_place = self._touch_fan, self._choose
        self.felt.cut = (len(table.rules.cards) // 3,) * 2
        self.felt.chosen = 0 if self.view.finished else None
        self._stirring = False
        self.settled()

    def is_news(self, beat: Beat[View]) -> bool:
        """No step depends on having seen the last, so a key that cuts one short also takes the next."""
        return False

    def settled(self) -> None:
        view, felt = self.view, self.felt
        felt.tempo = 1.0
        if view.stage == "turned":
            felt.hand = min(felt.hand or (view.fan + 1) // 2, view.fan)
        if self._stirring:
            self.call_next(self._stir_on)

    def _stir_on(self) -> None:
        if self._stirring:
            self._stirring = False
            self.play(m.Swirl())

    def on_key(self, event: events.Key) -> None:
        """A held key repeats far faster than a hand stirs. It keeps the cards moving, and skips nothing."""
        self._stirring = (
            isinstance(self.felt.frame.event, e.Swirled) and key_name(event) in self._stir_keys().split()
        )
        if self._stirring:
            event.stop()
            event.prevent_default()

    def interrupt(self) -> None:
        self._stirring = False
        super().interrupt()

    # What is shown

    def scoreboard(self) -> tuple[str, str]:
        view = self.view
        about = one_line(view.question) or help.value_words("deck", view.rules.deck) or ""
        return about, card_names.spread(view.rules.spread).name

    def status(self) -> Row:
        view = self.view
        stirs = ngettext("{count} stir", "{count} stirs", view.swirls).format(count=view.swirls)
        if view.stage == "swirled":
            return Row(narration.awaited(view), right=stirs)
        if view.finished and view.note.strip():
            return Row(_("Your note: {text}").format(text=one_line(view.note)), "dim")
        return Row() if self.waiting else Row(narration.awaited(view))

    def buttons(self) -> list[Action]:
        """They stay up while the cards are stirred, or a held key would make them flicker."""
        stirring = isinstance(self.felt.frame.event, e.Swirled) and self.table.view(1).stage == "swirled"
        return self.moves(self.table.legal(1)) if stirring else super().buttons()

    def moves(self, legal: Legal) -> list[Action]:
        actions, open_now = self._steps(self.view), kinds(legal)
        if m.Auto in open_now:
            actions.append(Action("a", _("All the rest"), self._all_the_rest))
        if m.Unlay in open_now:
            actions.append(Action("u", _("Take back"), partial(self._play_and_follow, m.Unlay())))
        return actions

    def keys(self) -> list[Action]:
        view, usual = self.view, super().keys()
        guide = _("Overview") if laid_out(view) else _("Guide")
        shared = [action._replace(label=guide) if action.keys == "g" else action for action in usual]
        if self.felt.guide is None or not laid_out(view):
            return shared
        steps = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
        return [*(Action(key, None, partial(self._scroll, by)) for key, by in steps.items()), *shared]

    def more_keys(self) -> list[Action]:
        view = self.view
        ask = Action("q", None if view.stage == "fresh" else _("Question"), partial(self._write, m.Ask))
        note = Action("n", None if view.finished else _("Notes"), partial(self._write, m.Note))
        return [*([ask] if m.Ask in kinds(self.table.legal(1)) else []), note, *super().more_keys()]

    def toggle_coach(self) -> None:
        self.felt.guide = 0 if self.felt.guide is None else None

    def key_help(self) -> list[Row]:
        return [
            Row(_("The next step, whichever it is. Tab picks another."), lead="enter"),
            Row(_("Write a question, or notes."), lead="q n"),
            Row(_("Shuffle; gather; cut; stack; turn the deck."), lead="s h c k v"),
            Row(_("Stir clockwise, or counterclockwise. Hold the key to keep stirring."), lead="w e"),
            Row(_("Size the piles, move along the fan, or choose a card to read."), lead="↑↓ ←→"),
            Row(_("Draw a card, and turn one over."), lead="d r"),
            Row(_("Do all that is left, for a quick reading."), lead="a"),
            Row(_("Enter a card from a real deck, and take one back."), lead="l u"),
            Row(_("Export a finished reading as Markdown."), lead="x"),
            Row(_("Begin another reading, once this one is finished."), lead="o"),
            Row(_("Here the coach is a guide: to the step at hand, and then to the whole spread."), lead="g"),
        ]

    # The steps

    def _steps(self, view: View) -> list[Action]:
        if laid_out(view):
            return self._reading(view)
        match view.stage:
            case "fresh":
                return [
                    Action("q", _("Question"), partial(self._write, m.Ask)),
                    self.move("s enter", _("Shuffle"), m.Shuffle()),
                    Action("l", _("Real deck"), self.enter_card),
                ]
            case "shuffled":
                return [
                    self.move(f"{STIR_KEYS} enter", _("Stir clockwise"), m.Swirl("clockwise")),
                    self.move("e", _("Stir counterclockwise"), m.Swirl("counterclockwise")),
                ]
            case "swirled":
                stir = self.move(self._stir_keys(), _("Stir (hold the key)"), m.Swirl())
                other_way = self.move("e", None, m.Swirl("counterclockwise"))
                return [stir, self.move("h enter", _("Gather"), m.Gather()), other_way]
            case "gathered" if self.felt.cut:
                return [
                    self.move("c enter", _("Cut"), m.Cut(*self.felt.cut)),
                    *_pair("up", "down", _("Pile 1"), lambda by: self._size_piles(-by, 0)),
                    *_pair("left", "right", _("Pile 2"), lambda by: self._size_piles(0, by)),
                    self.move("b", _("Cut blind"), m.Cut()),
                ]
            case "cut":
                return [self.move("k enter", _("Stack"), m.Stack())]
            case "stacked":
                return [self.move("v enter", _("Turn"), m.Turn())]
        return [
            self.move("d enter space", _("Draw this card"), m.Draw(self.felt.hand)),
            *_pair("left", "right", _("Along the fan"), self._move_hand),
            *_pair("up", "down", _("By ten"), lambda by: self._move_hand(10 * by)),
        ]

    def _reading(self, view: View) -> list[Action]:
        several = len(view.rules.positions) > 1
        if view.finished:
            leaf = [
                Action("right enter space", _("Next card"), partial(self._step_card, 1)),
                Action("left", _("Previous"), partial(self._step_card, -1)),
            ]
            return [
                *(leaf if several else []),
                Action("n", _("Notes"), partial(self._write, m.Note)),
                Action("x", _("Export"), self._export),
                Action("o", _("New reading"), self._begin_another),
            ]
        browse = _pair("left", "right", _("Card"), self._step_card) if several else []
        if view.stage == "laid":
            return [Action("l enter", _("Enter the next card"), self.enter_card), *browse]
        return [Action("r enter space", _("Turn over"), partial(self._play_and_follow, m.Reveal())), *browse]

    def _stir_keys(self) -> str:
        return f"e {STIR_KEYS}" if self.view.way == "counterclockwise" else STIR_KEYS

    def _size_piles(self, more_first: int, more_second: int) -> None:
        """Pile 3 makes up the difference, and pile 2 once that is as small as it may be."""
        assert self.felt.cut
        sizes, (first, second) = cuts(self.view.fan), self.felt.cut
        first = first + more_first if first + more_first in sizes else first
        self.felt.cut = first, min(max(second + more_second, sizes[first][0]), sizes[first][-1])

    def _move_hand(self, right: int) -> None:
        self.felt.hand = min(max((self.felt.hand or 1) - right, 1), self.view.fan)

    def _touch_fan(self, number: int) -> None:
        """One click reaches for a card, and another takes it."""
        if number == self.felt.hand:
            self.play(m.Draw(number))
        else:
            self.felt.hand = number

    def _step_card(self, by: int) -> None:
        self.felt.chosen = (self.felt.shown(self.view) + by) % len(self.view.rules.positions)
        self.felt.guide = None

    def _choose(self, at: int) -> None:
        if at == len(self.view.faces) < len(self.view.drawn):
            self._play_and_follow(m.Reveal())
        else:
            self.felt.chosen, self.felt.guide = at, None

    def _play_and_follow(self, move: m.Reveal | m.Lay | m.Unlay | m.Auto) -> None:
        self.felt.chosen = self.felt.guide = None
        self.play(move)

    def _all_the_rest(self) -> None:
        self.felt.tempo = QUICK
        self._play_and_follow(m.Auto())
        if self.table.view(1).finished:
            self.felt.chosen = 0

    def _scroll(self, by: int) -> None:
        self.felt.guide = max((self.felt.guide or 0) + by, 0)

    # Other pages

    def enter_card(self) -> None:
        def lay(face: Face) -> None:
            # The key was pressed on the page above, so the table has yet to hear when.
            move = m.Lay(face.card, "reversed" if face.reversed else None)
            self.act(partial(self._play_and_follow, move), time.monotonic())

        view = self.view
        left = tuple(card for card in view.rules.cards if all(card != face.card for face in view.faces))
        title = _("Which card did you lay for “{place}”?").format(
            place=narration.place(view, len(view.drawn)).name
        )
        self.app.push_screen(Browser(title, left, reversals=view.rules.reversals, take=(_("This one"), lay)))

    def _write(self, kind: type[m.Ask | m.Note]) -> None:
        def show() -> None:
            if self.is_attached:
                self.look_from(1)

        self.app.push_screen(Writing(self.table, kind, show))

    def _begin_another(self) -> None:
        form = Form("tarot")
        form.order.rules = self.view.rules
        self.leave()
        self.app.push_screen(form)

    def _export(self) -> None:
        if entry := self.table.entry():
            ask_and_export(self, entry)
        else:
            self.tell(_("The reading cannot be exported"), bad=True)


def _pair(less: str, more: str, label: str, step: Callable[[int], object]) -> list[Action]:
    return [Action(less, "", partial(step, -1)), Action(more, label, partial(step, 1))]


SCREEN = TarotScreen
