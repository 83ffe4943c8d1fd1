"""The opponents: what they are called, and what they are like."""

from rules.game import HUMAN, NOBODY, Player
from tui.games.zhajinhua import _
from tui.text.seating import told_apart


def player_words(kind: str) -> tuple[str, str]:
    words = {
        "novice": (_("Novice"), _("{name} cannot wait to look, and pays to see how any picture card ends.")),
        "cautious": (_("Cautious"), _("{name} looks at once, folds most hands and never bluffs.")),
        "bold": (_("Bold"), _("{name} stays blind for laps, drives the stake up, and may hold nothing.")),
        "expert": (_("Expert"), _("{name} remembers how you play, weighs every pot, and sometimes bluffs.")),
        "master": (
            _("Master"),
            _("{name} has worked the game out, and takes risks only with winnings."),
        ),
    }
    if kind not in words:
        return _yardstick(kind), ""
    title, about = words[kind]
    return title, about.format(name=_family(kind)[0])


def _yardstick(kind: str) -> str:
    return {
        "caller": _("Caller"),
        "raiser": _("Raiser"),
        "random": _("Random"),
        "tight": _("Tight"),
        "rock": _("Rock"),
        "bluffer": _("Bluffer"),
        "limpet": _("Limpet"),
        "lurker": _("Lurker"),
    }.get(kind, kind)


def _family(kind: str) -> list[str]:
    """A name for each of the cast."""
    families = {
        "novice": _("Xiao Dou, Lele, Xiao Mi, Tangtang, Xiao Yu, Pangpang"),
        "cautious": _("Old Zhou, Aunt Wu, Uncle Qian, Granny Lin, Old Shen, Uncle Fu"),
        "bold": _("Tiger, Sister Hong, Big Lei, Dragon, Pepper, Iron Ox"),
        "expert": _("Mr Ye, Madam Su, Doctor Gu, Ninth Uncle, Teacher Bai, Boss Jin"),
        "master": _("Elder Yun, Madam Mo, Hermit Tao, Grandpa Shi, Lady Leng, Abbot Kong"),
    }
    return families.get(kind, _yardstick(kind)).split(", ")


def name_of(player: Player) -> str:
    """For one who has a name or a number, as all do who have come or gone."""
    if player.name or player.human:
        return player.name or _("Player {seat}").format(seat=player.number)
    family = _family(player.kind)
    return family[(player.number - 1) % len(family)]


def distinct(players: tuple[Player, ...], usual: tuple[str, ...]) -> tuple[str, ...]:
    """A bot with no number gets the first name of its kind that is free."""
    names = [
        name if player.kind in (HUMAN, NOBODY) else name_of(player) if player.name or player.number else ""
        for player, name in zip(players, usual, strict=True)
    ]
    for i, player in enumerate(players):
        if not names[i]:
            family = _family(player.kind)
            names[i] = next((name for name in family if name not in names), family[0])
    return told_apart(names)
