"""The figures in docs/speed.md come from here."""
