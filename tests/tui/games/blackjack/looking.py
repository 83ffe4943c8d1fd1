"""Parts of a blackjack screen as text, and the way to an item of a menu."""


def felt_of(you):
    return "\n".join("".join(cell[0] for cell in row) for row in you.screen.felt.canvas.cells)


def panel_of(you):
    """The panel as one line, so that wrapping does not matter."""
    return " ".join("".join(cell[0] for row in you.screen.panel.canvas.cells for cell in row).split())


async def go_to(you, label):
    for _ in range(30):
        if you.screen.menu.current.label == label:
            return
        await you.press("down")
    raise LookupError(label)
