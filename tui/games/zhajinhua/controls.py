"""Zha Jin Hua's controls: which buttons show when, and the status line."""

from functools import partial

from rules.moves import Move
from rules.zhajinhua import moves as m
from rules.zhajinhua.house_rules import CHARACTERS
from rules.zhajinhua.view import View
from tui.games.zhajinhua import _, help, narration, scores, talk
from tui.games.zhajinhua.autopilot import Autopilot
from tui.games.zhajinhua.betting import BettingControls
from tui.games.zhajinhua.board import Board
from tui.games.zhajinhua.felt import ZhaJinHuaFelt
from tui.games.zhajinhua.seat_menu import SeatMenu
from tui.live.company import NewGame
from tui.live.keys import Action, pair
from tui.live.sitting import Sitting
from tui.text.layout import Row, clip, tone_of
from tui.text.notation import amount

CALL_ON, MORE = "e", "m"


class ZhaJinHuaControls(BettingControls):
    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.menu = SeatMenu(sitting)
        self.autopilot = Autopilot(sitting, lambda: bool(self.menu.step or self.cover or self._peeking))
        #: The hand and the phase that the table last came to rest in.
        self._rested: tuple[int, str] | None = None
        self._page = 0

    def felt(self) -> ZhaJinHuaFelt:
        board = (
            Board(self._page, self._turn_page, "" if self.on_page else MORE) if self._scores_on_show else None
        )
        return ZhaJinHuaFelt(self.near, self.cover, self.aim, self._challenge, board)

    @property
    def _scores_on_show(self) -> bool:
        """A new hand takes the scoreboard away."""
        return bool(self.menu.step) and self._rested is not None and self._rested[0] == self.view.hand

    def _turn_page(self) -> None:
        self._page += 1

    def _toggle_scores(self) -> None:
        self._page = 0
        self.menu.go("" if self._scores_on_show else "scores")
        self._rested = self.view.hand, self._rested[1] if self._rested else ""

    def touched(self) -> None:
        """At a shared table, another person's keys on their own turn stop nobody's calling."""
        sitting = self.sitting
        anothers_turn = sitting.shared and sitting.legal and self.view.turn not in self.autopilot.calling
        if not anothers_turn and sitting.key != CALL_ON:
            self.autopilot.stop_calling()
        self.autopilot.wind()

    def settled(self) -> None:
        view, self.cover = self.view, None
        if self._rested != (view.hand, view.phase):
            self.menu.go("scores" if view.phase == "over" else "")
        self._rested = view.hand, view.phase
        if view.phase == "over":  # The next game's hands have the same numbers.
            self.autopilot.stop()
        self.near = self.near if self.near in self.seating.here else None
        self.autopilot.wind()
        if not self.autopilot.move():
            self._cover_if_due()

    def play(self, move: Move) -> bool:
        if sent := super().play(move):
            self.aim, self.raising, self.menu.step = None, False, ""
        return sent

    def answered(self, move: Move, *, made: bool) -> None:
        super().answered(move, made=made)
        self.autopilot.move() if made else self.autopilot.stop()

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
        if self._scores_on_show and view.phase == "between":
            return self.menu.buttons(self.columns)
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
        if self._peeking:
            return [Action("enter space", _("Hide my cards"), partial(self._peek, None)), *self._show()]
        return self._between_hands()

    def _ahead(self) -> list[Action]:
        """While the others play. These skip no animation, for that would bring the turn at once. They are no
        buttons, which Enter could press."""
        view, me = self.sitting.frame.before or self.view, self.seating.viewer
        if (
            self.sitting.shared
            or not me
            or me in (view.turn, self.view.turn)
            or me not in view.live
            or view.winners
        ):
            return []
        if not self.seating.players[me - 1].human:  # A bot is playing this seat's hand out.
            return []
        if self.autopilot.folding:
            stay = Action(
                "u backspace", _("Stay in"), partial(self.autopilot.fold_ahead, False), repeats=True
            )
            return [stay, Action("f", None, lambda: None, "fold", repeats=True)]
        return [Action("f", _("Fold ahead"), partial(self.autopilot.fold_ahead, True), "fold", repeats=True)]

    @property
    def _may_start_anew(self) -> bool:
        company = self.sitting.company
        return bool(self.view.phase == "over" and company and company.may_start_anew(self.seating.viewer))

    def _between_hands(self) -> list[Action]:
        actions, seating = list[Action](), self.seating.brief(8)
        if broke := self.menu.maker(m.Rebuy()):
            text = _("Rebuy: {name}") if self.sitting.shared else _("Rebuy ({chips})")
            label = text.format(name=seating.name(broke), chips=amount(self.view.rules.chips))
            # So that the usual key deals nobody out who would play on.
            keys = "r" if self.view.purses[broke - 1].resting else "r space enter"
            actions.append(Action(keys, label, partial(self.menu.play, m.Rebuy()), "rebuy"))
        if dealer := self.menu.maker(m.Deal()):
            usual = not (actions and actions[0].takes("space"))
            deal = self.move("space d enter" if usual else "d", _("Deal"), m.Deal())
            actions.append(deal._replace(run=partial(self.sitting.play, m.Deal(), dealer)))
        if self._may_start_anew:
            again = partial(self.sitting.play, NewGame(), self.seating.viewer)
            actions.append(Action("n", _("New game"), again, "new"))
        if self.menu.maker(m.SitIn()) and not self.sitting.shared:
            actions.append(Action("i", _("Sit in"), partial(self.menu.play, m.SitIn())))
        # A lone button takes Enter, and one Enter too many must show no card.
        show = [each._replace(key_only=not actions) for each in self._show()]
        return [*actions, *(self._peeks(self.columns - 18 * len(actions)) or show)]

    def _call_on(self) -> None:
        if (seat := self.view.seat) and m.Call() in self.legal and self.play(m.Call()):
            self.autopilot.call_on(seat)

    def keys(self) -> list[Action]:
        keys = super().keys()
        if self.aim:
            picking = [
                *pair("left up shift+tab", "right down tab", _("Pick"), self._step_aim),
                Action("enter v space", _("Compare"), partial(self._challenge, self.aim), "compare"),
                self._cancel,
            ]
            return [*(key._replace(label=None) if self.on_page else key for key in picking), *keys]
        keys += self._ahead()
        if m.Call() in self.legal and not self.cover:
            keys.append(Action(CALL_ON, _("Call on"), self._call_on, "call-on"))
        elif self.view.phase == "between" and self.seating.here and not self._scores_on_show:
            label = _("Stop auto") if self.autopilot.dealing else _("Auto deal")
            keys.append(Action("o", label, self.autopilot.toggle_dealing, "auto-deal"))
        if self._scores_on_show:
            back = "b" if self.view.phase == "over" else "b escape"
            keys += [
                Action(back, _("Table"), self._toggle_scores, "scores"),
                Action(MORE, None, self._turn_page),
            ]
        else:
            keys.append(Action("b", _("Scores"), self._toggle_scores, "scores"))
        if self.cover and self.view.turn is None and not self._scores_on_show:
            keys.append(Action("escape", _("Cancel"), partial(self._peek, None)))
        if self.sitting.shared:
            # Enter is the last person's key as often as the next one's, so here only the arrows pick a move.
            keys.append(Action("enter", None, lambda: None))
        return keys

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
            Row(_("Call to the end: on every turn, until someone raises or you press a key."), lead="e"),
            Row(_("Before your turn: fold when it comes, or stay in after all."), lead="f u"),
            Row(_("After a hand: show your cards, or buy in again if you are broke."), lead="w r"),
            Row(_("Deal on by itself, three seconds after each hand."), lead="o"),
            Row(_("The scoreboard. Between hands, players join, sit out and leave there."), lead="b"),
            *([] if self.on_page else [cover]),
        ]

    # Words

    def describe(self) -> list[Row]:
        return scores.sentences(self.view, self.seating) if self._scores_on_show else super().describe()

    def scoreboard(self) -> tuple[str, str]:
        view = self.view
        text = _("Hand {number} of {all}") if view.rules.hands else _("Hand {number}")
        score = text.format(number=amount(view.hand), all=amount(view.rules.hands)) if view.hand else ""
        return help.in_brief(view.rules), score

    def status(self) -> Row:
        view, seating = self.view, self.seating.brief()
        if self.autopilot.folding and view.seat in view.live:
            return Row(_("You will fold when your turn comes."), "accent")
        if self.autopilot.calling and not self.sitting.legal:
            return Row(_("Calling to the end. Any key stops it."), "accent")
        if self.sitting.waiting:
            return Row()
        if self._scores_on_show and view.phase == "between":
            return self.menu.status()
        if self.raising and view.turn:
            return Row(_("Raise the stake to what?"), "accent")
        if waiting_for := self._what_is_lacking():
            return Row(waiting_for, "accent")
        if self.cover:
            return Row(_("Nobody's cards are showing."), "dim")
        if self.aim:
            text = _("Pay {chips} to compare with {name}?")
            chips = amount(view.cost(m.Compare(self.aim)))
            question = text.format(chips=chips, name=seating.name(self.aim))
            return Row(question, "accent", right=_("A tie loses"))
        if view.phase == "over" and self.sitting.company:
            if self._may_start_anew:
                return Row(_("A new game has the same rules and the same company."), "dim")
            return (
                Row(_("The game is over. Stay, and you are in the next one."), "dim")
                if seating.here
                else Row()
            )
        if self.sitting.company and not (view.hand and view.winners) and not view.turn:
            return Row(_("The hand starts when all who are here are ready."), "dim")
        if view.turn and view.turn not in seating.here:
            return Row(_("Waiting for {name}.").format(name=seating.name(view.turn)), "dim")
        if view.turn and not view.seat:
            return Row()
        if view.turn and view.seat:
            text = _("{name}, your move.") if self.sitting.shared else _("Your move.")
            odds = _("{chips} to win {pot}.") if m.Call() in self.legal else ""
            odds = odds.format(chips=amount(view.cost(m.Call())), pot=amount(view.pot))
            move = _("{0} {1}").format(text.format(name=seating.name(view.seat)), odds).rstrip()
            return Row(move, right=self._hint())
        if self.sitting.shared and view.seat:
            return Row(narration.net_text(view.me.net), tone_of(view.me.net))
        if self._peeks(self.columns):
            return Row(_("Press your number to see your cards."))
        if remark := talk.remark(self.sitting.update().view, seating):
            return Row(remark)
        if view.phase == "over":
            return Row(_("A new game has the same rules and the same company."), "dim")
        if not view.hand:
            return Row(_("New to the game? Press ? for the rules, and g for a coach."), "dim")
        return Row(_("The next hand's ante is {chips}.").format(chips=amount(view.rules.ante)))

    def _what_is_lacking(self) -> str:
        """Between hands, if that is why the people here cannot simply play on."""
        view, here = self.view, self.seating.here
        if view.phase != "between" or not here or self.cover or self._peeking:
            return ""
        if all(view.purses[seat - 1].resting for seat in here):
            return _("You are sitting out.")
        if (broke := self.menu.maker(m.Rebuy())) and not view.purses[broke - 1].resting:
            text = (
                _("{name}, you cannot pay the next ante.")
                if self.sitting.shared
                else _("You cannot pay the next ante.")
            )
            return text.format(name=self.seating.brief().name(broke))
        return self._who_is_lacking() if self.legal and not self.menu.maker(m.Deal()) else ""

    def _who_is_lacking(self) -> str:
        """When too few can be dealt in."""
        view, company, seating = self.view, self.sitting.company, self.seating.brief()
        others = [seat for seat in seating.people if seat not in seating.here]
        away = [seat for seat in others if company and company.seats[seat - 1] == "away"]
        broke = [seat for seat in others if view.seats[seat - 1].chips < view.rules.ante]
        for seats, text in (
            ({*broke} - {*away} if view.rules.rebuys else set(), _("Waiting for {names} to buy in again.")),
            ({*others} - {*broke} - {*away}, _("Waiting for {names} to sit in again.")),
            ({*away} if view.rules.rebuys else {*away} - {*broke}, _("Waiting for {names} to come back.")),
        ):
            if seats:
                return text.format(names=narration.whom(seating, sorted(seats)))
        if self.menu.maker(m.Add(CHARACTERS[0])):
            return _("A hand needs two players. Add one at the scoreboard.")
        return _("A hand needs two players. Waiting for another.")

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
