"""BattleScribe data as a card pack, and rosters as armies."""
