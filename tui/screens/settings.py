"""Settings, each applied as it is changed."""

from functools import partial

from textual.geometry import Region

from saves import paths, settings
from tui.paint.canvas import Canvas
from tui.paint.cards import MEDIUM, draw_card, fan
from tui.screens.menu_page import MenuPage
from tui.text import messages
from tui.text.language import LANGUAGES, _, pgettext
from tui.text.layout import Row, lay_out
from tui.widgets.menu import Item, neighbour


class SettingsPage(MenuPage):
    def headline(self) -> tuple[str, str, str]:
        return _("Settings"), "", ""

    def prompt(self) -> Row:
        return Row(_("Kept in {path}").format(path=paths.settings()), "dim")

    def items(self) -> list[Item]:
        texts = {
            "language": (_("Language"), _("Automatic follows the language of your system.")),
            "theme": (_("Theme"), _("Dark felt, a light room, or the strongest contrast.")),
            "four_colour": (_("Four-colour suits"), _("Blue diamonds and green clubs, to tell suits apart.")),
            "ascii": (
                _("ASCII only"),
                _("For terminals where suits or lines come out too wide, or not at all."),
            ),
            "animation": (_("Animation"), _("How quickly cards are dealt and turned. Any key skips ahead.")),
        }
        values: dict[str | bool, str] = {
            "auto": _("Automatic"),
            "dark": _("Dark felt"),
            "light": _("Light"),
            "contrast": _("High contrast"),
            "slow": _("Slow"),
            "normal": _("Normal"),
            "fast": _("Fast"),
            "none": pgettext("animation", "None"),
            True: _("On"),
            False: _("Off"),
        }
        values.update(LANGUAGES.items())
        return [
            Item(label, values[getattr(self.room.settings, key)], about, step=partial(self._step, key))
            for key, (label, about) in texts.items()
        ]

    def _step(self, key: str, by: int) -> None:
        self.room.change_setting(key, neighbour(settings.choices(key), getattr(self.room.settings, key), by))

    def paint_side(self, canvas: Canvas) -> None:
        area = canvas.area.shrink((1, 2, 0, 2))
        cards = ("As", "Qh", "7d", "Kc", None)
        places = fan(len(cards), area) if canvas.height > 28 else fan(len(cards), area, [MEDIUM])
        for place, card in zip(places, cards, strict=True):
            draw_card(canvas, place, card)
        rows = [Row(self.menu.current.about)]
        for fault in self.room.settings_faults[:8]:
            rows += [Row(), Row(messages.trouble(fault), "bad")]
        top = places[0].bottom + 1
        canvas.rows(Region(area.x, top, area.width, area.bottom - top), lay_out(rows, area.width))


SCREEN = SettingsPage
