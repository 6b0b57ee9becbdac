"""What a letter key would have typed without Caps Lock, or on a Latin keyboard layout."""

_LATIN = dict(
    zip(
        "йцукенгшщзфывапролдячсмитьі" "ςερτυθιοπασδφγηξκλζχψωβνμ" "קראטוןםפשדגכעיחלךזסבהנמצ",
        "qwertyuiopasdfghjklzxcvbnms" "wertyuiopasdfghjklzxcvbnm" "ertyuiopasdfghjklzxcvbnm",
        strict=True,
    )
)  # fmt: skip
"""The usual Cyrillic, Greek and Hebrew layouts, key by key."""


def other_readings(letter: str) -> list[str]:
    """The letters to try, in order, when no action is on the one typed."""
    small = _LATIN.get(letter.lower(), letter.lower())
    tried = (small.upper(), small) if letter.isupper() else (small,)
    return [each for each in tried if each != letter and len(each) == 1]
