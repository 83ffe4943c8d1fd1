"""The commands for playing with friends: `host`, `serve` and `join`."""

import asyncio
import ipaddress
import re
from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from rules.game import HUMAN
from rules.refusal import Refusal
from saves import rooms
from saves.saved_game import SavedGame
from tui.cli import save_commands
from tui.cli.arguments import plugin_of
from tui.cli.output import Failure, Mistake, complain, say, say_json
from tui.cli.tables import full_screen, need_a_terminal, new_table
from tui.live import company_words
from tui.live.company import Invitation
from tui.live.handle import SeatHandle
from tui.live.profile import Profile
from tui.net.addresses import EVERYWHERE
from tui.text import messages
from tui.text.language import _
from tui.text.layout import Row, as_text, fold


def host(args: Namespace, profile: Profile) -> int:
    from tui.net import hosting

    asked = _doors(args)
    table = _resumed(args.resume, profile) if _resumes(args) else _new(args, profile)
    need_a_terminal()
    return _at_full_screen(
        profile, partial(hosting.host, profile.games, hosting.Plan(table, asked), args.name_of_guest or "")
    )


def join(args: Namespace, profile: Profile) -> int:
    from tui.net import client

    if isinstance(link := client.Link.of(args.word or ""), Refusal):
        raise (Failure if link.code == "no-code" else Mistake)(messages.refused(link))
    enter = partial(client.join, profile.games, args.word, args.name_of_guest or "")
    if not (args.plain or args.json):
        need_a_terminal()
        return _at_full_screen(profile, partial(enter, patient=True))
    from tui.cli import plain_guest

    try:
        return plain_guest.play(enter, json=args.json)
    except client.CannotJoin as failure:
        raise Failure(str(failure)) from failure


def serve(args: Namespace, profile: Profile) -> int:
    from tui.net.server import CannotOpen, open_room, until_told_to_stop

    async def run(saved: SavedGame) -> None:
        async with open_room(profile.games, saved, asked, hosted=False) as opened:
            opened.room.turns.report = lambda problem: complain(messages.trouble(problem))
            name = saved.chapter.header.name
            await until_told_to_stop(opened, lambda: _announce(name, opened.invitation, json=args.json))

    asked = _doors(args)
    if _resumes(args):
        save_id = _resumed(args.resume, profile)
    else:
        rooms.keep_unplayed(new := _new(args, profile))
        save_id = new.id
    try:
        with rooms.opened(save_id, profile.games.game) as saved:
            for warning in (*profile.faults, *saved.warnings):
                complain(messages.trouble(warning))
            asyncio.run(run(saved))
    except CannotOpen as failure:
        raise Failure(str(failure)) from failure
    return 0


def _announce(name: str, invitation: Invitation, *, json: bool) -> None:
    play, watch, fingerprint = invitation.play, invitation.watch, invitation.fingerprint
    if json:
        say_json(
            {
                "name": name,
                "url": play.url,
                "ssh": play.ssh,
                "watch_url": watch.url,
                "watch_ssh": watch.ssh,
                "fingerprint": fingerprint,
            }
        )
    else:
        rows = [
            Row(play.url, lead=_("To play")),
            Row(play.ssh, lead=" "),
            Row(watch.url, lead=_("To watch")),
            Row(watch.ssh, lead=" "),
        ]
        last = _("The SSH key's fingerprint is {fingerprint}").format(fingerprint=fingerprint)
        say(as_text([Row(name), Row(), *rows, Row(), Row(last), Row(_("Ctrl+C closes the room."))], 500))
    if invitation.reach == "network" or not json:
        complain(company_words.reach(invitation, command=True))


def _at_full_screen(profile: Profile, enter: Callable[[], Awaitable[SeatHandle[Any]]]) -> int:
    from tui.net.client import CannotJoin

    try:
        return full_screen(profile, enter)
    except CannotJoin as failure:
        raise Failure(str(failure)) from failure


def _resumes(args: Namespace) -> bool:
    new = ("word", "table", "rule", "players", "seed", "deck", "daily", "name")
    if args.resume is not None and any(getattr(args, option) for option in new):
        raise Mistake(_("A saved table has its own game, rules and players. Give --resume only its name."))
    return args.resume is not None


def _resumed(name: str, profile: Profile) -> str:
    """The id of the save with that name or else, if there is one, of a room in which nobody had moved."""
    unplayed = None if profile.store.find(name) else rooms.find_unplayed(name)
    return unplayed or save_commands.named(profile.store, name).id


def _new(args: Namespace, profile: Profile) -> SavedGame:
    """Unless told otherwise, every seat of the usual table is for a person."""
    if args.players is None and not args.daily:
        args.players = ",".join(HUMAN for _player in plugin_of(args).game.players)
    return new_table(args, profile)


def _doors(args: Namespace) -> dict[str, Any]:
    """The fields of `Doors` that were given."""
    if args.lan and args.listen is not None:
        raise Mistake(_("Give --lan or --listen, and not both."))
    asked: dict[str, Any] = {"listen": EVERYWHERE} if args.lan else {}
    if args.listen is not None:
        try:
            asked["listen"] = str(
                ipaddress.ip_address(fold(args.listen).replace("localhost", "127.0.0.1").strip("[]"))
            )
        except ValueError:
            raise Mistake(_("Give --listen one of this computer's addresses, such as 192.168.1.5.")) from None
    for field, most in (("port", 65535), ("ssh_port", 65535), ("clock", rooms.LONGEST_CLOCK)):
        if (typed := getattr(args, field)) is not None:
            if not re.fullmatch("[0-9]{1,5}", fold(typed)) or int(fold(typed)) > most:
                raise Mistake(
                    _("Give {option} a whole number from 0 to {most}.").format(
                        option=f"--{field.replace('_', '-')}", most=most
                    )
                )
            asked[field] = int(fold(typed))
    if args.public_url is not None:
        if args.public_url and not re.fullmatch(rooms.PUBLIC_URL, args.public_url.lower()):
            raise Mistake(
                _(
                    "A public URL is https:// and a host name, so that no code crosses the internet in the "
                    "clear."
                )
            )
        asked["public_url"] = args.public_url.lower().rstrip("/")
    return asked
