"""Help as it opens in the lobby: the lobby and its tables first, and then the game."""

from tui.screens.help import HelpScreen

_LOBBY = (
    ("Enter", "Open the table under the cursor: to sit, to play or to watch."),
    ("n", "Set up a new table."),
    ("c", "Challenge a player by name. A seat is kept for them."),
    ("i", "Join a private table by its invitation code."),
    ("r", "Results: recent games to replay, the ladder, and head to head."),
    ("m", "Solo play, your armies, the cards and your settings."),
    ("d", "Give up a seat, decline a challenge, or take a finished game off your list."),
    ("/", "Chat. Each line shows how long ago it was said."),
    ("p", "Your name, and how you log in."),
    ("q", "Quit. Your games wait for you."),
)
_TABLES = (
    ("", "The game begins when every seat has an army. With a short clock, everyone must also be "
         "at the table."),
    ("Rated", "It counts for the ladder, and has no hints. A table with a computer is casual."),
    ("Time limit", "For each decision. After it your time bank runs down."),
    ("Out of time", "An opponent may claim the win. At a casual live table with no bank, the "
                    "computer takes that one decision instead."),
    ("T", "In a game: offer or answer a draw, claim the win, abort before the first move, and see "
          "or mute the spectators."),
    ("A", "In a live game: play on without me."),
)  # fmt: skip
_SLOW = (
    ("", "A correspondence game needs nobody to be here at the same time. Each army deploys in "
         "one go, and the clock counts days for a whole move."),
    ("Q", "Queue your next activations, by playing them on a copy of the board. They are secret. "
          "Each is played in its turn if it is still legal and none of your units has been "
          "attacked since. Otherwise the game waits for you."),
    ("o", "Standing orders, which answer blows and upkeep while you are away. Choose there which "
          "blows should wait for you."),
    ("status", "Put it after your ssh command to hear whose move it is without coming in."),
)  # fmt: skip


class LobbyHelp(HelpScreen):
    first_topics = {"The lobby": _LOBBY, "Tables and clocks": _TABLES, "Slow games": _SLOW}
