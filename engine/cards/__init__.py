"""Card types, the ability vocabulary and army rules."""
