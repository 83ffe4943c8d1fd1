"""The duel's keys."""

from functools import partial

from rules.duel import events as e
from rules.duel.cards import HAND, REVERSE
from rules.duel.moves import Play, Rematch
from rules.duel.view import View
from rules.game import Beat
from rules.moves import Legal
from tui.games.duel import _, narration
from tui.games.duel.felt import DuelFelt
from tui.games.duel.review import ReviewPage
from tui.games.duel.sides import chooser, duellists, on_show
from tui.screens.table import TableScreen
from tui.table import Table
from tui.text.layout import Row
from tui.widgets.actions import Action
from tui.widgets.menu import neighbour


class DuelScreen(TableScreen[View]):
    felt: DuelFelt

    def __init__(self, table: Table[View]) -> None:
        super().__init__(table)
        self.felt.pick = self._clicked
        # A card chosen before the bot's was down. It follows as soon as that is.
        self._early: Play | None = None

    def scoreboard(self) -> tuple[str, str]:
        ties = _("ties go to no one") if self.view.rules.ties == "void" else _("ties go to the guest")
        return ties, narration.score(self.view, self.seating)

    def status(self) -> Row:
        view, who = self.view, chooser(self.view, self.seating)
        if self._revealing:
            return Row()
        if who is None:
            return narration.round_result(view, self.seating)
        ask = _("Pick a card.") if who.you else _("{name}, press your card's key.").format(name=who.name)
        if on_show(view, self.seating).winner:
            return Row(
                narration.sentences(_("Round {round} is next: high wins.").format(round=view.round), ask)
            )
        other = next(each for each in duellists(view, self.seating) if each != who)
        text = narration.sentences(narration.card_down(other) if other.side.down else "", ask)
        opening = (view.match, view.round, view.turn) == (1, 1, 1) and not self.shared
        return Row(text, right=_("New here? Press ? for the rules") if opening else "")

    def buttons(self) -> list[Action]:
        """The cards stay open while a bot chooses: in a duel neither side waits for the other."""
        if self.view.winner or self._revealing:
            return super().buttons()
        keys = [Action(card.lower(), None, partial(self._lay, card)) for card in dict.fromkeys(HAND)]
        if self.shared:
            pointing = "1-6/r left right tab shift+tab enter"
            return [*keys, Action(pointing, _("Lay a card, unseen"), self._keys_only)]
        cursor = self.felt.cursor
        picking = [
            Action("left shift+tab", "", partial(self._step, -1)),
            Action("right tab", _("Pick"), partial(self._step, 1)),
            Action("1-6", _("Play a number"), partial(self._step, 1)),
        ]
        if REVERSE in self._hand:
            picking.append(Action("r", _("Reverse"), partial(self._lay, REVERSE)))
        if cursor is None:
            # Enter first raises a card, so that one Enter too many never plays one.
            return [*keys, *picking, Action("enter", None, partial(self._step, 1))]
        return [*keys, *picking, Action("enter space", narration.playing(cursor), partial(self._lay, cursor))]

    def usual_button(self) -> int | None:
        """Between friends the one button only says which keys to press."""
        return None if self.shared else super().usual_button()

    def moves(self, legal: Legal) -> list[Action]:
        return [self.move("m", _("Rematch"), Rematch()), Action("v", _("Review"), self._review)]

    def key_help(self) -> list[Row]:
        play = (
            _("Lay that card unseen. Arrows and clicks would show it.")
            if self.shared
            else _("Play that card at once.")
        )
        return [
            Row(play, lead="1-6 r"),
            Row(_("After a match: a rematch with roles swapped, or the review."), lead="m v"),
        ]

    def is_news(self, beat: Beat[View]) -> bool:
        """A bot's laying its card shows nothing new, so a key pressed meanwhile counts."""
        return not isinstance(beat.event, e.CardPlayed) or beat.event.seat in self.seating.people

    def settled(self) -> None:
        early, self._early = self._early, None
        if early:
            self.play(early)

    @property
    def _revealing(self) -> bool:
        """Whether the felt has yet to show the end of a turn."""
        both_down = self.view.host.down and self.view.guest.down
        return both_down or (self.director.busy and not isinstance(self.felt.frame.event, e.CardPlayed))

    @property
    def _hand(self) -> list[str]:
        who = chooser(self.view, self.seating)
        return list(dict.fromkeys(who.side.hand)) if who else []

    def _lay(self, card: str) -> None:
        if not self.in_time or self._early:
            return
        if self.shared and card not in self._hand:
            self.tell(_("That card is spent. Choose another."), bad=True)
        elif card not in self._hand:
            self.tell(narration.none_left(card), bad=True)
        else:
            self.felt.cursor = None
            if self.waiting:
                self._early = Play(card)
            else:
                self.play(Play(card))

    def _clicked(self, card: str) -> None:
        if self.view.winner:
            return
        if self.shared:
            self._keys_only()
        else:
            self._lay(card)

    def _step(self, by: int) -> None:
        hand, cursor = self._hand, self.felt.cursor
        if hand and self.in_time and not self._early:
            self.felt.cursor = neighbour(hand, cursor, by) if cursor else hand[0 if by > 0 else -1]

    def _keys_only(self) -> None:
        self.tell(_("A pointer would give your card away. Hide your hand and press 1-6 or r."))

    def _review(self) -> None:
        self.app.push_screen(ReviewPage(self.view, self.seating))


SCREEN = DuelScreen
