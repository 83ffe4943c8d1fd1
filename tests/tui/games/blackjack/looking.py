"""Parts of a blackjack screen."""


def view_of(you):
    return you.screen.controls.view


def felt_of(you):
    return "\n".join("".join(cell[0] for cell in row) for row in you.screen.felt.canvas.cells)


def panel_of(you):
    """What is on show beside the felt, as one line, so that wrapping does not matter."""
    felt = you.screen.felt.region
    with you.app._context():
        strips = you.screen._compositor.render_strips()[felt.y : felt.bottom]
    return " ".join(" ".join(strip.crop(felt.right).text for strip in strips).split())
