"""A room's company in words, for the terminal, the browser and plain mode alike."""

from typing import Any

from rules.game import NOBODY, Seat
from tui.live.company import Company, Ending, Invitation, Presence, Said
from tui.live.handle import Update
from tui.text.language import N_, _, ngettext
from tui.text.layout import Row
from tui.text.seating import Seating

#: They are sent in English, and each guest reads them in their own language.
PHRASES = (N_("Hello!"), N_("Well played!"), N_("Your turn!"), N_("One moment"))


def presence(state: Presence) -> str:
    return {
        "vacant": _("empty"),
        "empty": _("empty"),
        "bot": _("bot"),
        "away": _("away"),
        "present": _("here"),
        "ready": _("ready"),
    }[state]


def watchers(company: Company) -> str:
    count = company.watchers
    return ngettext("{count} watching", "{count} watching", count).format(count=count) if count else ""


def ending(why: Ending) -> str:
    return {
        "closed": _("The host has closed the room. The game is saved, and the host can open it again."),
        "removed": _("The host has ended your visit. Ask for a new link to come back."),
        "cashed-out": _(
            "You have given up your seat. The invitation lets you in again while a chair is free, and if "
            "you had given your name, that brings your chips back."
        ),
        "replaced": _("Your seat is now being played from somewhere else."),
    }.get(why, "")


def guest_name(company: Company, seating: Seating, seat: Seat) -> str:
    """One who waits for a seat is not the bot that has it now."""
    waiting = dict(company.waiting)
    return (waiting[seat] or _("A guest")) if seat in waiting else seating.name(seat)


def chat_row(said: Said, seating: Seating) -> Row:
    """A watcher is marked as one, so that none can pass for a player."""
    name = said.name or _("A guest")
    if not said.seat:
        name = _("{name} (watching)").format(name=name)
    elif (player := seating.players[said.seat - 1]).human:  # Or they wait for the seat, or have left it.
        then = said.name or _("Player {seat}").format(seat=said.seat)
        name = seating.name(said.seat) if player.name == said.name else then
    return Row(
        _("{name}: “{words}”").format(name=name, words=_(said.text) if said.text in PHRASES else said.text),
        "good",
    )


def terms(update: Update[Any]) -> str:
    """What every guest is told about the table."""
    if update.info.practice:
        return _(
            "The host's save holds all the cards, and this is a practice table: the host may know the deal."
        )
    return _("The host's save holds all the cards, so play with a host whom you trust.")


def reach(invitation: Invitation, *, command: bool = False) -> str:
    """What the host is told about who can come, on a page or in answer to a `command`."""
    if command and invitation.reach == "computer":
        return _("Only this computer can reach the room. For phones, open it with --lan.")
    return {
        "computer": _("Only this computer can reach the room. For phones, invite from this network."),
        "network": _("Anyone on this network with the link can come in. The link is not encrypted; ssh is."),
        "public": _("Anyone with the link can come in, from anywhere."),
    }[invitation.reach]


def status(update: Update[Any], company: Company, seating: Seating) -> Row | None:
    """What the room has to say in place of the game's own status, if anything."""

    def names(seats: list[Seat]) -> str:
        return _(", ").join(map(seating.name, seats))

    if company.ended or not company.connected:
        return Row(ending(company.ended) or _("The connection is lost. Trying again…"), "bad")
    if company.stalled:
        return Row(_("The host's computer cannot save just now. Trying again…"), "bad")
    if not update.awaited:
        return None
    if any(update.info.players[seat - 1].kind == NOBODY for seat in seating.here):
        return Row(_("You will be dealt in from the next hand."), "dim")
    if any(not update.info.players[seat - 1].human for seat in seating.here):
        return Row(_("A bot is playing this hand out. The seat is yours from the next."), "dim")
    if update.legal or update.bot:
        return None
    awaited = {seat: company.seats[seat - 1] for seat in update.awaited}
    if here := [seat for seat, state in awaited.items() if state == "present"]:
        return Row(_("Waiting for {name}.").format(name=names(here)), "dim")
    if "empty" in awaited.values():
        return Row(_("Waiting for someone to take the empty seat."), "dim")
    away = [seat for seat, state in awaited.items() if state == "away"]
    return Row(_("Waiting for {name} to come back.").format(name=names(away)), "dim") if away else None
