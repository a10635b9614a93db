"""Django imports this as it starts, and so every kind of event in this app is registered."""

import play.chat.events
import play.rolls.events
import play.scene.events
import play.sessions.events  # noqa: F401
