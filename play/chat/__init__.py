"""Messages and free dice, and other rolls that are on no character's sheet."""
