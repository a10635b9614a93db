"""A character's roll: preparing it, throwing it, what it changes, and the GM's rulings on it."""
