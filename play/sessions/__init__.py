"""A game session: who came, its logs, the XP awarded and the rolls to advance."""
