"""Zha Jin Hua's buttons, and the cover that lets several people share a keyboard.

At a shared table the felt shows what everyone may know, except between a person's lifting the cover and
their next move. So no bot's move and no end of a hand is ever acted out with private cards on the table.
"""

from functools import partial

from rules.game import Seat
from rules.moves import Legal, Move
from rules.tuples import neighbour
from rules.zhajinhua import moves as m
from rules.zhajinhua.house_rules import RUNGS
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, help, labels, narration, talk
from tui.games.zhajinhua.felt import ZhaJinHuaFelt
from tui.live.controls import Controls
from tui.live.keys import Action, pair
from tui.text.layout import Row, clip, tone_of, width
from tui.text.notation import amount

KEYS = {"look": "l", "call": "c", "compare": "v", "fold": "f", "all-in": "a"}


class ZhaJinHuaControls(Controls[View]):
    #: Who last lifted the cover and so sits nearest, who is awaited behind it, and who is aimed at.
    near: Seat | None = None
    cover: Seat | None = None
    aim: Seat | None = None

    def felt(self) -> ZhaJinHuaFelt:
        return ZhaJinHuaFelt(self.near, self.cover, self.aim, self._challenge)

    # The cover

    def settled(self) -> None:
        sitting, turn, self.cover = self.sitting, self.view.turn, None
        if sitting.shared and turn and turn == sitting.person and turn != self.seating.viewer:
            own = sitting.update(turn)
            # Nothing is secret from one who has seen no card and may not look, as in a forced blind lap.
            if m.Look() in own.legal or own.view.seats != sitting.update().view.seats:
                self._put_away(turn)
            else:
                self.near = turn
                sitting.look_from(turn)

    def _put_away(self, seat: Seat | None) -> None:
        """Puts private cards away, and waits for this person, if any."""
        self.cover = seat
        self.sitting.changed()
        self.sitting.look_from(None)

    def _peek(self, seat: Seat | None) -> None:
        if not (self.sitting.waiting or self.sitting.sending or self.view.turn):
            self._put_away(seat)

    def _uncover(self) -> None:
        if self.sitting.in_time and self.cover:
            self.near, self.cover = self.cover, None
            self.sitting.changed()
            self.sitting.look_from(self.near)

    @property
    def legal(self) -> Legal:
        """None behind the cover. A click can still land there, on what was painted a moment before."""
        return self.sitting.legal if self.view.seat or not self.view.turn else ()

    def play(self, move: Move) -> bool:
        if self.cover or not super().play(move):
            return False
        self.aim = None
        if self.sitting.shared and move in self.legal and not isinstance(move, m.Look):
            self.sitting.look_from(None)
        return True

    def answered(self, move: Move, *, made: bool) -> None:
        """A move that could not be saved may be tried again, and must then too be shown as all may see it."""
        if not made and self.view.turn and not self.view.seat:
            self._put_away(self.view.turn)

    # Picking a rival

    def _rivals(self) -> list[Seat]:
        """Those open to a compare, from left to right round the table."""
        seats = [move.seat for move in self.legal if isinstance(move, m.Compare)]
        return sorted(seats, key=lambda seat: (seat - self.view.me.seat) % len(self.view.seats))

    def _aim(self, seat: Seat | None) -> None:
        if self.sitting.in_time and seat in (None, *self._rivals()):
            self.aim = seat

    def _step_aim(self, by: int) -> None:
        if self.aim:
            self._aim(neighbour(self._rivals(), self.aim, by))

    def _challenge(self, seat: Seat) -> None:
        """A first click on a rival picks them, and a second compares. A click on one's own cards looks."""
        if seat == self.aim:
            self.play(m.Compare(seat))
        elif seat in self._rivals():
            self._aim(seat)
        elif seat == self.view.seat and m.Look() in self.legal:
            self.play(m.Look())

    # Keys

    def buttons(self) -> list[Action]:
        view = self.view
        if self.sitting.waiting:
            # Judged before the event in progress, or the button would give a compare away.
            view = self.sitting.frame.before or view
            watching = (
                self.seating.here
                and view.lap
                and not view.winners
                and not set(view.live) & set(self.seating.here)
            )
            return [Action("s space", _("Skip to the result"), self._skip, "skip")] if watching else []
        if self.cover:
            name = clip(self.seating.name(self.cover), 30)
            return [Action("i", _("I am {name}").format(name=name), self._uncover, "identify", key_only=True)]
        if self.aim:
            short = narration.abreast(self.seating, self._rivals(), self.columns - 2)
            rivals = [
                Action(str(seat), short.name(seat), partial(self.play, m.Compare(seat)))
                for seat in self._rivals()
            ]
            return [*rivals, self._cancel] if self.on_page else rivals
        if view.turn:
            return self.moves(self.legal) if self.legal else []
        if self.sitting.shared and view.seat:
            return [Action("enter space", _("Hide my cards"), partial(self._peek, None))]
        return [*([self.move("space d enter", _("Deal"), m.Deal())] if self.legal else []), *self._peeks()]

    def _peeks(self) -> list[Action]:
        """When a hand is over, each person in it may see what they alone are shown."""
        seats = [seat for seat in self.seating.here if self.sitting.shared and self.view.seats[seat - 1].held]
        short = narration.abreast(self.seating, seats, self.columns - 18)
        return [Action(str(seat), short.name(seat), partial(self._peek, seat)) for seat in seats]

    def moves(self, legal: Legal) -> list[Action]:
        """Labels shorten as the stakes grow, until the row fits."""
        for brevity in range(3):
            actions = self._moves(legal, brevity)
            if sum(width(action.label or "") + 4 for action in actions) < self.columns:
                break
        return [*actions, *self._not_open(actions)]

    def _not_open(self, shown: list[Action]) -> list[Action]:
        """The key of a move that is not open has no button, but the rules will say why."""
        view = self.view
        higher = next((rung for rung in RUNGS if rung > view.rung), RUNGS[-1])
        moves = {"l": m.Look(), "c": m.Call(), "r": m.Raise(higher), "x": m.Raise(RUNGS[-1]), "a": m.AllIn()}
        moves["v"] = m.Compare(view.rivals[0])
        taken = {key for action in shown for key in action.keys.split()}
        return [self.move(key, None, move) for key, move in moves.items() if key not in taken]

    def _moves(self, legal: Legal, brevity: int) -> list[Action]:
        """Each button says what its move costs. One stands for all the compares."""
        view, actions = self.view, dict[str, Action]()
        for move in (move for move in legal if isinstance(move, Move)):
            keys, label = KEYS.get(move.verb, ""), labels.verb_name(move.verb)
            if isinstance(move, m.Raise):
                # Digits are for seats: `v 2`, typed before compares are open, must not raise.
                keys = "x" if "r" in actions else "r x" if move.rung == RUNGS[-1] else "r"
                label = (labels.move_text(move, self.seating, view.rules.ante), label, "▲")[brevity]
            if chips := view.cost(move):
                label = f"{label} {chips}" if brevity == 2 else f"{label} ({amount(chips)})"
            if isinstance(move, m.Compare):
                actions[keys] = Action(keys, label, partial(self._aim, self._rivals()[0]), move.verb)
            else:
                actions[keys] = Action(
                    keys, label, partial(self.play, move), "raise-to-top" if keys == "x" else move.verb
                )
        return list(actions.values())

    def pointed_at(self) -> int | None:
        return self._rivals().index(self.aim) if self.aim else None

    def keys(self) -> list[Action]:
        keys = super().keys()
        if self.aim:
            picking = [
                *pair("left up shift+tab", "right down tab", _("Pick"), self._step_aim),
                Action("enter v space", _("Compare"), partial(self._challenge, self.aim), "compare"),
                self._cancel,
            ]
            return [*(key._replace(label=None) if self.on_page else key for key in picking), *keys]
        if self.cover and self.view.turn is None:
            keys.append(Action("escape", _("Cancel"), partial(self._peek, None)))
        if self.sitting.shared:
            # Enter is the last person's key as often as the next one's, so here only the arrows pick a move.
            keys.append(Action("enter", None, lambda: None))
        return keys

    @property
    def _cancel(self) -> Action:
        return Action("escape backspace", _("Cancel"), partial(self._aim, None))

    def _skip(self) -> None:
        self.sitting.tempo = 0

    def key_help(self) -> list[Row]:
        cover = Row(
            _("At a shared table: lift the cover; and after a hand, see your own cards."), lead="i 1-6"
        )
        return [
            Row(_("Deal the next hand."), lead=_("space")),
            Row(_("Look, call, fold, go all in."), lead="l c f a"),
            Row(_("Raise one step, or to the top. A number in brackets is what a move costs."), lead="r x"),
            Row(_("Compare: pick a rival with the arrows and Enter, or by seat number."), lead="v"),
            Row(_("Skip to the result, once you are out of the hand."), lead="s"),
            *([] if self.on_page else [cover]),
        ]

    # Words

    def scoreboard(self) -> tuple[str, str]:
        view = self.view
        score = _("Hand {number}").format(number=amount(view.hand)) if view.hand else ""
        return help.in_brief(view.rules), score

    def status(self) -> Row:
        view, seating = self.view, self.seating.brief()
        if self.sitting.waiting:
            return Row()
        if self.cover:
            return Row(_("Nobody's cards are showing."), "dim")
        if self.aim:
            text = _("Pay {chips} to compare with {name}?")
            chips = amount(view.cost(m.Compare(self.aim)))
            question = text.format(chips=chips, name=seating.name(self.aim))
            return Row(question, "accent", right=_("A tie loses"))
        if self.sitting.company and not (view.hand and view.winners) and not view.turn:
            return Row(_("The hand starts when all who are here are ready."), "dim")
        if view.turn and view.turn not in seating.here:
            return Row(_("Waiting for {name}.").format(name=seating.name(view.turn)), "dim")
        if view.turn and not view.seat:
            return Row()
        if view.turn and view.seat:
            text = _("{name}, your move.") if self.sitting.shared else _("Your move.")
            return Row(text.format(name=seating.name(view.seat)), right=self._hint())
        if self.sitting.shared and view.seat:
            return Row(narration.net_text(view.me.net), tone_of(view.me.net))
        if self._peeks():
            return Row(_("Press your number to see your cards."))
        if remark := talk.remark(self.sitting.update().view, seating):
            return Row(remark)
        if view.phase == "over" and self.sitting.company:
            return Row(_("The game is over."), "dim")
        if view.phase == "over":
            return Row(_("A new game has the same rules and the same company."), "dim")
        if not view.hand:
            return Row(_("New to the game? Press ? for the rules, and g for a coach."), "dim")
        return Row(_("The next hand's ante is {chips}.").format(chips=amount(view.rules.ante)))

    def _hint(self) -> str:
        view = self.view
        if m.AllIn() in self.legal:
            return _("Too few chips to call")
        if view.me.looked:
            return _("Seen: you pay double")
        if m.Look() in self.legal:
            return _("Blind: a look doubles what you pay")
        return _("No looking before lap {lap}").format(lap=view.rules.blind_laps + 1)

    @property
    def _choosing(self) -> bool:
        return bool(self.view.turn and self.legal)

    def coach_job(self) -> "partial[list[Row]] | None":
        return super().coach_job() if self._choosing else None

    def coach_panel(self, advice: list[Row], *, alone: bool) -> list[Row] | None:
        """Where the coach and the log share a strip, the log has it unless there is a move to choose."""
        if self._choosing or not self.coaching:
            return super().coach_panel(advice, alone=alone)
        return None if alone else [Row(_("The coach speaks on your turn."), "dim")]

    def toggle_coach(self) -> None:
        super().toggle_coach()
        if not (self._choosing or self.sitting.waiting):
            self.sitting.tell(
                _("The coach speaks on your turn.") if self.coaching else _("The coach is off.")
            )
