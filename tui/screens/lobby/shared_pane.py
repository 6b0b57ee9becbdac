"""Panes that look the same to most people in the lobby, and so are framed once for them all."""

from textual.cache import LRUCache
from textual.geometry import Region
from textual.strip import Strip

from tui.widgets.pane import Pane

_framed: LRUCache[object, list[Strip]] = LRUCache(32)


class SharedPane(Pane):
    """With a title. It takes its lines from any other player's pane that shows the same."""

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self._strips or (self._strips[0].cell_length, len(self._strips)) != self.size:
            self._draw_strips()
        frame = self.app.look, self.styles.border_top, self._labels
        key = frame, crop, *map(tuple, self._strips)
        if (lines := _framed.get(key)) is None:
            lines = _framed[key] = super().render_lines(crop)
        return lines
