"""All that is read or written: games, packs, armies, scenarios, settings. Internal."""
