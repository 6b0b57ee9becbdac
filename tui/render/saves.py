"""A saved game in a few words."""

from datetime import datetime

from saves.games import SaveInfo
from tui.render.text import fitted


def progress(save: SaveInfo) -> str:
    if save.over:
        return "finished"
    return f"turn {save.turn}/{save.turns}" if save.turn else "deploying"


def opponents(save: SaveInfo) -> str:
    return " v ".join(player.name for player in save.players)


def when(moment: datetime) -> str:
    local, today = moment.astimezone(), datetime.now().date()
    if local.date() == today:
        return f"today {local:%H:%M}"
    return f"{local:%b %d %H:%M}" if local.year == today.year else f"{local:%Y-%m-%d}"


def save_summary(save: SaveInfo) -> str:
    return f"{fitted(opponents(save), 40, pad=False)}, {progress(save)}, {when(save.saved)}"
