"""Words for what went wrong: the refusals that all games share, and problems with files."""

import errno
import os
from collections.abc import Callable

from rules.house_rules import spelled
from rules.refusal import Refusal
from saves import paths
from saves.disk import MOST_BYTES
from saves.problem import Problem
from saves.repair import Repair
from saves.settings import BadSetting
from tui.text.language import N_, _, ngettext
from tui.text.layout import clip, safe
from tui.text.notation import amount

REFUSALS = {
    "bad-chat": N_("A line of chat has 1 to {0} characters."),
    "bad-link": N_("That is not a link to a room. It looks like http://192.168.1.5:40000/#code."),
    "bad-message": N_("The room could not read that message: {0}"),
    "one-screen": N_("Plain mode would show one person's cards to another. Use the full screen."),
    "bot-in-play": N_("A bot leaves only between hands."),
    "host-only": N_("Only the host can do that."),
    "no-answer": N_(
        "The connection dropped before the room answered. The table will show whether it was done."
    ),
    "no-code": N_("No code was given. Open the whole link from the invitation."),
    "no-connection": N_("There is no connection to the room just now, so that was not sent."),
    "no-room": N_("No room answers at that address. It may have closed, or be on another network."),
    "nobody-absent": N_("The table is not waiting for anyone who is away."),
    "not-saved": N_("The host's computer could not save that, so it was not done."),
    "not-that-seat": N_("That cannot be done for this seat."),
    "other-version": N_("That room runs another version of Paizhuo. Upgrade, or open the link in a browser."),
    "table-full": N_(
        "The table is full. If a seat is yours, use your own link, or have the host give it back. Or ask "
        "for the link to watch."
    ),
    "table-locked": N_("The host has locked the table."),
    "too-fast": N_("That is too much at once. Wait a moment."),
    "too-long": N_("A message has at most {0} bytes."),
    "too-many-codes": N_(
        "That code is wrong, and many wrong ones have been tried. Ask the host for a new link."
    ),
    "too-many-watchers": N_("Too many people are watching already."),
    "which-seat": N_(
        "More than one seat was taken from this computer: {0}. Say which is yours: paizhuo join LINK "
        "--as NAME"
    ),
    "wrong-code": N_("That code is wrong, or no longer valid. Ask the host for a new link."),
    "bad-arguments": N_("“{0}” cannot take “{1}”."),
    "bad-card": N_("“{0}” is not a card. Write a rank and a suit, such as As, 10d or Q♥."),
    "bad-rule": N_("The rule {0} cannot be “{1}”. It takes {2}."),
    "line-too-long": N_("That line is longer than {0} characters."),
    "name-empty": N_("A name or a seed cannot be empty."),
    "name-taken": N_("A save named “{0}” already exists."),
    "name-too-long": N_("A name or a seed has at most {0} characters."),
    "name-unsafe": N_("A name or a seed cannot hold control characters."),
    "no-arguments": N_("“{0}” needs something after it."),
    "no-deck": N_("This game cannot be dealt from a given deck."),
    "no-odds": N_("This game has no odds to work out."),
    "no-person": N_("At least one player must be human. To watch bots play, use simulate."),
    "not-now": N_("“{0}” is not open now."),
    "over": N_("This game is over."),
    "stale": N_("The table changed before your move arrived, so it was not made."),
    "too-many-copies": N_("The card {0} is given too often: there can be only {1} of it."),
    "unknown-move": N_("“{0}” is not a move."),
    "unknown-player": N_("There is no player “{0}”. Choose from {1}."),
    "unknown-rule": N_("This table has no rule “{0}”. Choose from {1}."),
    "watching": N_("You are watching, and have no seat to move from."),
}

PROBLEMS = {
    "altered": N_("its moves do not match their checksum, so they were changed outside the game"),
    "bad-value": N_("it holds a value that cannot be ({detail})"),
    "beyond-repair": N_(
        "no move of this save is sound, so there is nothing to go back to; it was left as it is"
    ),
    "cards": N_("a card is missing or there twice"),
    "changed": N_("it was changed outside the game while it was open; leave the table and open it again"),
    "chips": N_("the chips do not add up"),
    "conflict": N_("this copy of a chapter holds moves that the save lacks ({detail} in all)"),
    "cut-short": N_("it is cut short, or moves are missing"),
    "impossible-move": N_("its move {detail} is impossible"),
    "locked": N_("this save is open elsewhere; leave it there first"),
    "missing": N_("this chapter is missing"),
    "newer-format": N_("it was saved by a newer Paizhuo (format {detail}); upgrade to open it"),
    "no-locks": N_(
        "its disk cannot lock files, so two windows could undo each other's moves; "
        "set PAIZHUO_HOME to a folder on another disk"
    ),
    "not-a-file": N_("it is not a plain file"),
    "not-toml": N_("it is not valid TOML ({detail})"),
    "out-of-place": N_("this chapter does not belong here"),
    "past-limits": N_("a key, a number, its nesting or its length is past the limits"),
    "position": N_("no game could reach this position"),
    "too-large": N_("it is larger than {kib} KiB"),
    "unknown-game": N_("it is of an unknown game ({detail})"),
    "unlinked": N_("it does not follow from {detail}; one of the two comes from another copy of this save"),
    "unreadable": N_("it cannot be read ({detail})"),
    "unwritable": N_("it cannot be written ({detail})"),
}

_SYSTEM = {
    "EACCES": N_("permission denied"),
    "EDQUOT": N_("the disk quota is used up"),
    "EFBIG": N_("the file would be too large"),
    "EIO": N_("the disk reported an error"),
    "ENOENT": N_("it or its folder is gone"),
    "ENOSPC": N_("the disk is full"),
    "EPERM": N_("permission denied"),
    "EROFS": N_("the disk is read-only"),
}


def refused(refusal: Refusal, own: Callable[[Refusal], str | None] = lambda _refusal: None) -> str:
    """`own` has the sentences of one game."""
    if refusal == Refusal("not-now"):
        return _("It is not your turn.")
    values = tuple(safe(clip(value, 200)) if isinstance(value, str) else value for value in refusal.values)
    if words := own(Refusal(refusal.code, values)):
        return words
    if refusal.code == "seat-count":
        low, high = values
        return _("The number of players must be {0}.").format(low if low == high else f"{low}..{high}")
    return _(REFUSALS[refusal.code]).format(*values)


def cause(problem: Problem) -> str:
    detail = problem.detail
    if detail in _SYSTEM:
        detail = _(_SYSTEM[detail])
    elif detail in errno.errorcode.values():
        detail = os.strerror(getattr(errno, detail))
    return _(PROBLEMS[problem.cause]).format(detail=safe(clip(detail, 160)), kib=MOST_BYTES // 1024)


def trouble(problem: Problem | BadSetting) -> str:
    """One line that names the file and the cause."""
    if isinstance(problem, Problem):
        path, why = problem.path, cause(problem)
    else:
        path, key = paths.settings(), safe(clip(problem.key, 40))
        choices = spelled(tuple(f'"{c}"' if isinstance(c, str) else c for c in problem.choices))
        why = _("{key} takes {choices}") if problem.choices else _("there is no setting “{key}”")
        if problem.no_key:
            why = _('{key} takes keys in quotes, such as "j" or "j f2"')
        why = why.format(key=key, choices=choices)
    return _("{path}: {cause}.").format(path=safe(str(path)), cause=why)


def repaired(repair: Repair | None) -> str:
    """What a repair kept, lost and set aside, a sentence to a line."""
    if repair is None:
        return _("This save opens as it is, so nothing was changed.")
    if not repair.maybe_more:
        lost = ngettext("{count} move was lost.", "{count} moves were lost.", repair.lost)
    else:
        lost = ngettext("At least {count} move was lost.", "At least {count} moves were lost.", repair.lost)
    if not repair.lost:
        lost = _("Any later moves were lost.") if repair.maybe_more else _("No move was lost.")
    kept = _("The save opens again at its last sound move: move {move}, in round {round}.")
    lines = [
        _("{file}: {cause}").format(file=safe(repair.problem.path.name), cause=cause(repair.problem)),
        kept.format(move=amount(repair.moves), round=amount(repair.round)),
        lost.format(count=amount(repair.lost)),
        *(_("The damaged file is kept as {path}").format(path=safe(str(path))) for path in repair.set_aside),
    ]
    return "\n".join(lines)
