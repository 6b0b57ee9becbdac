"""A member's keys in words, for the screen and the plain lobby alike."""

from engine.text import counted
from saves.server.records import DAY_MINUTES, Member, now


def key_lines(member: Member, using: str) -> dict[str, str]:
    """By fingerprint. `using` is the one that this connection logged in with."""
    return {
        key: f"{key} {'this key' if key == using else _last_use(member, key)}"
        for key in member.keys
    }


def _last_use(member: Member, key: str) -> str:
    if (day := member.keys_used.get(key.lower())) is None:
        return "not used yet"
    days = (now() - day) // DAY_MINUTES
    return f"{counted(days, 'day')} ago" if days else "used today"
