"""Stand-ins for the signs that a terminal or an encoding may lack."""

# Each sign gives way to one character, so nothing moves. People's own letters are left alone.
_STAND_INS = {
    "♠": "s",
    "♥": "h",
    "♦": "d",
    "♣": "c",
    "─━═╌┄—–−▔▁": "-",
    "│┃║╎┆▏▕▎▊▌▐": "|",
    "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛╔╗╚╝": "+",
    "█▉▇▆▅▓▀▄▃▂": "#",
    "░▒": ":",
    "▶▸›→»": ">",
    "◀◂‹←«": "<",
    "▲▴↑": "^",
    "▼▾↓": "v",
    "●★✦◆•": "*",
    "○◇✧": "o",
    "·…": ".",
    "×╳✗": "x",
    "✓": "v",
    "±≈": "~",
    "╱": "/",
    "╲": "\\",
    "“”": '"',
    "‘’": "'",
    "\ufffd": "?",
}
TO_ASCII = {ord(sign): plain for signs, plain in _STAND_INS.items() for sign in signs}
