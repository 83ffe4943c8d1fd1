"""The pictures on playing cards. `r` is the suit's colour; the other letters are in COURT_COLOURS."""

COURT_COLOURS = {
    "g": "#d9a520",
    "s": "#f2c9a0",
    "k": "#2a2028",
    "h": "#8a4b20",
    "w": "#b4b4bc",
    "b": "#2d59a8",
    "m": "#d0505a",
}

SUITS = {
    "s": "...r... ..rrr.. .rrrrr. rrrrrrr rrrrrrr .r.r.r. ..rrr..",
    "h": ".rr.rr. rrrrrrr rrrrrrr rrrrrrr .rrrrr. ..rrr.. ...r...",
    "d": "...r... ..rrr.. .rrrrr. rrrrrrr .rrrrr. ..rrr.. ...r...",
    "c": "..rrr.. ..rrr.. rr.r.rr rrrrrrr rr.r.rr ...r... ..rrr..",
}

COURTS = {
    "J": """
        .....g.
        .rrrrg.
        rrrrrr.
        .hsssh.
        .sksks.
        .sssss.
        ..sss..
        .bbgbb.
        rbbgbbr
    """,
    "Q": """
        ..g.g..
        ..ggg..
        .hhhhh.
        hsksksh
        hsssssh
        hssmssh
        h.sss.h
        .rrgrr.
        rrrgrrr
    """,
    "K": """
        .g.g.g.
        .ggggg.
        .sssss.
        .sksks.
        .sssss.
        .wwmww.
        rrwwwrr
        rgrwrgr
        rgrrrgr
    """,
}

LARGE_COURTS = {
    "J": """
        ......gg.
        ..rrrrg..
        .rrrrrrr.
        .hhssshh.
        .hsksksh.
        .hsssssh.
        ..ssmss..
        ...sss...
        .rbgggbr.
        rrbbgbbrr
        rrbbbbbrr
        rrgggggrr
        ssbbbbbss
    """,
    "Q": """
        ..g.g.g..
        ..ggmgg..
        .hhhhhhh.
        .hsssssh.
        .hsksksh.
        hhssssshh
        hhssmsshh
        hh.sss.hh
        hrrgsgrrh
        rrrrgrrrr
        rrbrrrbrr
        rrbbgbbrr
        rssbgbssr
    """,
    "K": """
        .g..g..g.
        .gg.g.gg.
        .gggmggg.
        .wsssssw.
        .wsksksw.
        .wsssssw.
        .wwwmwww.
        rrwwwwwrr
        rgrwwwrgr
        rgrrwrrgr
        rrgrrrgrr
        rrrgbgrrr
        ssrrgrrss
    """,
}

# The pips of a large card, as (column, row): columns -1, 0 and 1, and rows 1 to 7.
_CORNERS = ((-1, 1), (1, 1), (-1, 7), (1, 7))
_SIX = (*_CORNERS, (-1, 4), (1, 4))
_EIGHT = (*_CORNERS, (-1, 3), (1, 3), (-1, 5), (1, 5))
PIPS = {
    "A": ((0, 4),),
    "2": ((0, 1), (0, 7)),
    "3": ((0, 1), (0, 4), (0, 7)),
    "4": _CORNERS,
    "5": (*_CORNERS, (0, 4)),
    "6": _SIX,
    "7": (*_SIX, (0, 2)),
    "8": (*_SIX, (0, 2), (0, 6)),
    "9": (*_EIGHT, (0, 4)),
    "T": (*_EIGHT, (0, 2), (0, 6)),
}
