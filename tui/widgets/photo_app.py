"""The app's part in showing photos at the terminal's full resolution: knowing which are in sight."""

from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget

from saves import decks
from tui.graphics.tiles import Tile
from tui.internals import GuardedApp, in_sight
from tui.live.profile import Profile


class Repaint(Message, bubble=False):
    """To every widget: something that painters go by has changed, though their arguments have not."""


class PhotoApp(GuardedApp, inherit_bindings=False):
    profile: Profile

    def __init__(self) -> None:
        #: The widgets that have photos, and the tiles of those by their places in the widget.
        self.photos: dict[Widget, dict[Region, Tile]] = {}
        super().__init__()

    def picture_setting(self) -> str:
        settings = self.profile.settings
        return "cells" if settings.ascii or self.no_color else settings.pictures

    def expects_pictures(self) -> bool:
        return decks.chosen() is not None

    def tiles(self) -> dict[Region, Tile]:
        """Under a dialog that dims the page there are none, since only cells can be dimmed."""
        return {
            area: tile
            for widget, tiles in self.photos.items()
            if widget.is_attached
            for part, tile in tiles.items()
            if in_sight(widget, area := part.translate(widget.region.offset))
        }

    def repaint(self) -> None:
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget):
                widget.post_message(Repaint())
