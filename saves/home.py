"""Where a player's data lives."""

import os
from pathlib import Path


def data_folder() -> Path:
    """It holds saves/, armies/, packs/, maps/ and config.toml, each made when first written."""
    if chosen := os.environ.get("ANIMA_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("anima-tactics", appauthor=False)
