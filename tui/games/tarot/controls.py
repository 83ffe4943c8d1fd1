"""Tarot's buttons: a step of the ritual at a time, and then the reading."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Protocol

from rules.moves import Legal, Move, kinds
from rules.tarot import events as e
from rules.tarot import moves as m
from rules.tarot.deck import Face
from rules.tarot.free_text import LONGEST_CLIENT, LONGEST_QUESTION
from rules.tarot.ritual import cuts
from rules.tarot.view import View
from tui.games.tarot import _, card_names, help, narration, ngettext
from tui.games.tarot.felt import TarotFelt, laid_out
from tui.games.tarot.pointer import Pointer
from tui.live.controls import Controls, Field
from tui.live.keys import Action, pair
from tui.live.sitting import Sitting
from tui.text.layout import Row, dotted, one_line

# A quick reading still shows every step, in this share of the usual time.
QUICK = 0.35
# With a real deck, each of these may leave a card to be named.
_NAMING = (m.Lay, m.Clarify, m.CutCard, m.BottomCard)


class Desk(Protocol):
    """The pages that a reader's buttons lead to."""

    def write_question(self) -> None: ...

    def write_notes(self) -> None: ...

    def name_client(self) -> None: ...

    def give_date(self) -> None: ...

    def show_more(self, choices: Sequence[tuple[Action, str]]) -> None: ...

    def open_card(self, face: Face) -> None: ...

    def enter_card(self, *, again: bool = False) -> None: ...

    def confirm_take_back(self, face: Face) -> None: ...

    def export(self) -> None: ...

    def begin_another(self) -> None: ...


class TarotControls(Controls[View]):
    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        #: Whoever only watches has none.
        self.desk: Desk | None = None
        self.cut = (len(self.view.rules.cards) // 3,) * 2
        self.hand: int | None = None
        self.chosen = 0 if self.view.finished else None
        self.guide = self.magnify = False
        #: Whether notes are being written, for which the spread makes room.
        self.writing = False
        self.own_words: Callable[[Face], list[Row]] | None = None
        self._next_stir: m.Swirl | None = None
        self._pointer = Pointer(sitting, lambda: self.chosen)

    @property
    def at_home(self) -> bool:
        """Whether the journal and the notes on the cards are this person's. A guest's screen may be running
        on the host's computer."""
        return not self.sitting.company or self.sitting.is_host

    def felt(self) -> TarotFelt:
        return TarotFelt(
            self.cut,
            self.hand,
            self.chosen,
            self.guide,
            self._touch_fan,
            self._choose,
            magnify=self.magnify,
            spread_only=self.writing,
            own_words=self.own_words,
            watching=not self.seating.here,
        )

    def settled(self) -> None:
        view, stir, self._next_stir = self.view, self._next_stir, None
        self.chosen = self._pointer.keep_up()
        if view.stage == "turned":
            self.hand = min(self.hand or (view.fan + 1) // 2, view.fan)
        if stir and self.sitting.pressed_at == inf:  # Unless another key has cut the stir short.
            self.play(stir)

    def answered(self, move: Move, *, made: bool) -> None:
        if not made:
            self.sitting.tempo = 1.0
        elif isinstance(move, m.Auto) and self.sitting.update().view.finished:
            self._pick(0)
        elif self.desk and isinstance(move, _NAMING) and self.sitting.update().view.unnamed is not None:
            self.desk.enter_card(again=isinstance(move, m.Lay))

    # What is shown

    def scoreboard(self) -> tuple[str, str]:
        view = self.view
        about = one_line(view.question) or help.value_words("deck", view.rules.deck) or ""
        return dotted(view.client, str(view.date or ""), about), card_names.spread(view.rules.spread).name

    def status(self) -> Row:
        view = self.view
        stirs = ngettext("{count} stir", "{count} stirs", view.swirls).format(count=view.swirls)
        if not self.seating.here:
            return Row(_("The reading is complete.") if view.finished and not self.sitting.waiting else "")
        if view.stage == "swirled":
            return Row(narration.awaited(view), right=stirs)
        if view.stage == "laid" and view.unnamed is not None:
            # Not put as a question, or its answer would be typed here.
            return Row(_("“{place}” has no card yet.").format(place=narration.place(view, view.unnamed).name))
        if view.finished and view.note.strip():
            return Row(_("Your note: {text}").format(text=one_line(view.note)), "dim")
        return Row() if self.sitting.waiting else Row(narration.awaited(view))

    def buttons(self) -> list[Action]:
        """They stay up while the cards are stirred, or a held key would make them flicker."""
        now = self.sitting.update()
        if isinstance(self.sitting.frame.event, e.Swirled) and now.view.stage == "swirled" and now.legal:
            return self.moves(now.legal)
        return [] if self.sitting.waiting else self.moves(now.legal)

    def moves(self, legal: Legal) -> list[Action]:
        view, open_now = self.view, kinds(legal)
        actions = self._reading(view, legal) if laid_out(view) else self._steps(view) if legal else []
        if m.Auto in open_now:
            actions.append(Action("a", _("All the rest"), self._all_the_rest, "auto"))
        if m.Unlay in open_now:
            actions.append(Action("u", _("Take back"), self._take_back, "unlay"))
        return actions

    def keys(self) -> list[Action]:
        view = self.view
        keys = [Action("g", _("Overview") if laid_out(view) else _("Guide"), self.toggle_coach, "coach")]
        if laid_out(view) and view.size > 1:
            keys.append(
                Action("z", _("Spread") if self.magnify else _("Closer"), self._toggle_magnify, "magnify")
            )
        if not (desk := self.desk):
            return keys + self._cut_and_bottom()
        return [
            *keys,
            *self._notes(None if view.finished else _("Notes")),
            Action("m", _("More"), lambda: desk.show_more(self._more(desk)), "more"),
            *(action._replace(label=None) for action, _value in self._particulars(desk) if action.key != "d"),
        ]

    def fields(self) -> list[Field]:
        fields = [
            Field("q", _("Question"), self.view.question, LONGEST_QUESTION, m.Ask),
            Field("i", _("Client"), self.view.client, LONGEST_CLIENT, m.Client),
        ]
        return [field for field in fields if field.move in kinds(self.sitting.update().legal)]

    def is_finished(self) -> bool:
        return self.view.finished

    def types(self, key: str) -> bool:
        """A hand may come down to stir while the cards are still being shuffled, before there is a button."""
        return key in ("w", "e", "space") and self.sitting.update().view.stage == "shuffled"

    def toggle_coach(self) -> None:
        self.guide = not self.guide

    def key_help(self) -> list[Row]:
        return help.table_keys(watching=not self.seating.here, on_page=self.on_page)

    # The steps

    def _steps(self, view: View) -> list[Action]:
        match view.stage:
            case "fresh":
                real = [Action("l", _("Real deck"), self.desk.enter_card, "lay")] if self.desk else []
                ask = [Action("q", _("Question"), self.desk.write_question, "ask")] if self.desk else []
                return [
                    *ask,
                    self.move("s enter", _("Shuffle"), m.Shuffle()),
                    *real,
                ]
            case "shuffled":
                return [
                    self._stir("w space enter", _("Stir clockwise"), m.Swirl("clockwise")),
                    self._stir("e", _("Stir counterclockwise"), m.Swirl("counterclockwise"), "swirl-back"),
                    self.move("s", _("Reshuffle"), m.Shuffle()),
                ]
            case "swirled":
                back = view.way == "counterclockwise"
                label = _("Stir again") if self.on_page else _("Stir (hold the key)")
                return [
                    self._stir("e w space" if back else "w space", label, m.Swirl()),
                    self.move("h enter", _("Gather"), m.Gather()),
                    self._stir("e", None, m.Swirl("counterclockwise"), "swirl-back"),
                ]
            case "gathered":
                return [
                    self.move("c enter", _("Cut"), m.Cut(*self.cut)),
                    *pair("up", "down", _("Pile 1"), lambda by: self._size_piles(-by, 0)),
                    *pair("left", "right", _("Pile 2"), lambda by: self._size_piles(0, by)),
                    self.move("b", _("Cut blind"), m.Cut())._replace(name="cut-blind"),
                ]
            case "cut":
                return [self.move("k enter", _("Stack"), m.Stack())]
            case "stacked":
                return [self.move("v enter", _("Turn"), m.Turn())]
        return [
            self.move("d enter space", _("Draw this card"), m.Draw(self.hand)),
            *pair("left", "right", _("Along the fan"), self._move_hand),
            *pair("up", "down", _("By ten"), lambda by: self._move_hand(10 * by)),
        ]

    def _reading(self, view: View, legal: Legal) -> list[Action]:
        several, desk = view.size > 1, self.desk
        browse = pair("left", "right", _("Card"), self._step_card) if several else []
        if view.stage == "laid" and view.unnamed is not None and desk:
            return [Action("l enter", _("Enter the next card"), desk.enter_card, "lay"), *browse]
        if not view.finished:
            turn = Action(
                "r enter space", _("Turn over"), partial(self.play_and_follow, m.Reveal()), "reveal"
            )
            return [turn, *browse, *self._clarifying(legal)] if m.Reveal() in legal else browse
        leaf = [
            Action("right enter space", _("Next card"), partial(self._step_card, 1)),
            Action("left", _("Previous"), partial(self._step_card, -1)),
        ]
        if m.Unlay() in legal and not self.on_page:  # One more button needs the room.
            leaf = [*browse, leaf[0]._replace(label=None)]
        leaf = leaf[::-1] if self.on_page else leaf
        return [
            *(leaf if several else []),
            *self._clarifying(legal),
            *self._notes(_("Notes")),
            *self._afterwards(),
        ]

    def _clarifying(self, legal: Legal) -> list[Action]:
        """For the chosen position, or for the one that the chosen clarifier belongs to. The button stays
        while any position can take one, and the table says why this one cannot."""
        at, count = self.felt().shown(self.view), len(self.view.rules.positions)
        position = at + 1 if at < count else self.view.extras[at - count].position
        if not position or m.Clarify not in kinds(legal) or (self.view.stage == "laid" and not self.desk):
            return []
        return [Action("c", _("Clarify"), partial(self.play_and_follow, m.Clarify(position)), "clarify")]

    def _notes(self, label: str | None) -> list[Action]:
        if not self.desk or m.Note not in kinds(self.sitting.update().legal):
            return []
        return [Action("n", label, self.desk.write_notes, "note")]

    def _more(self, desk: Desk) -> list[tuple[Action, str]]:
        more = [*self._particulars(desk), *((action, "") for action in self._cut_and_bottom())]
        if self.at_home and laid_out(self.view) and (face := self.view.face_at(self.felt().shown(self.view))):
            page = Action("w", _("This card's page"), partial(desk.open_card, face), "keywords")
            more.append((page, card_names.card_name(face.card)))
        return more

    def _particulars(self, desk: Desk) -> list[tuple[Action, str]]:
        view, open_now = self.view, kinds(self.sitting.update().legal)
        lines = {
            m.Ask: (Action("q", _("Question"), desk.write_question, "ask"), one_line(view.question)),
            m.Client: (Action("i", _("Client"), desk.name_client, "client"), view.client),
            m.Date: (Action("d", _("Date"), desk.give_date, "date"), str(view.date or "")),
        }
        return [line for kind, line in lines.items() if kind in open_now]

    def _cut_and_bottom(self) -> list[Action]:
        cards = (("k", _("Cut card"), m.CutCard()), ("b", _("Bottom card"), m.BottomCard()))
        return [
            Action(key, label, partial(self.play_and_follow, move), move.verb)
            for key, label, move in cards
            if move in self.sitting.update().legal and (self.desk or self.view.stage != "laid")
        ]

    def _afterwards(self) -> list[Action]:
        """In a room the save is the host's alone, and another reading would send the guests home."""
        if not self.desk or not self.at_home:
            return []
        new = [] if self.sitting.company else [Action("o", _("New reading"), self.desk.begin_another, "new")]
        return [Action("x", _("Export"), self.desk.export, "export"), *new]

    def _stir(self, keys: str, label: str | None, move: m.Swirl, name: str = "swirl") -> Action:
        """A held key repeats far faster than a hand stirs. It keeps the cards moving, and skips nothing."""

        def stir() -> None:
            self._next_stir = move if self.sitting.animating else None
            self.play(move)

        return Action(keys, label, stir, name, repeats=True)

    def _size_piles(self, more_first: int, more_second: int) -> None:
        """Pile 3 makes up the difference, and pile 2 once that is as small as it may be."""
        sizes, (first, second) = cuts(self.view.fan), self.cut
        first = first + more_first if first + more_first in sizes else first
        self.cut = first, min(max(second + more_second, sizes[first][0]), sizes[first][-1])

    def _move_hand(self, right: int) -> None:
        self.hand = min(max((self.hand or 1) - right, 1), self.view.fan)

    def _touch_fan(self, number: int) -> None:
        """One click reaches for a card, and another takes it."""
        if number == self.hand:
            self.play(m.Draw(number))
        else:
            self.hand = number

    def _pick(self, at: int | None) -> None:
        self.chosen, self.guide = at, False
        self._pointer.keep_up()

    def _step_card(self, by: int) -> None:
        self._pick((self.felt().shown(self.view) + by) % self.view.size)

    def _choose(self, at: int) -> None:
        """A click turns the next card over, chooses any other, and then brings the chosen one closer."""
        if at == len(self.view.faces) < len(self.view.drawn) and self.sitting.person:
            self.play_and_follow(m.Reveal())
        elif at == self.felt().shown(self.view) and not self.guide:
            self._toggle_magnify()
        else:
            self._pick(at)

    def _take_back(self) -> None:
        if self.desk and self.view.finished and (last := self.view.face_at(self.view.size - 1)):
            self.desk.confirm_take_back(last)
        else:
            self.play_and_follow(m.Unlay())

    def _toggle_magnify(self) -> None:
        self.magnify = not self.magnify

    def play_and_follow(self, move: Move) -> None:
        self._pick(None)
        self.play(move)

    def _all_the_rest(self) -> None:
        self.sitting.tempo = QUICK
        self.play_and_follow(m.Auto())
