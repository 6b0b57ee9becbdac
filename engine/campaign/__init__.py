"""The rules of a campaign: a band, a branching route of battles, and the camps between them."""
