from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        from characters.ledger import corrected
        from play.sessions.advancement import follow_correction

        corrected.connect(follow_correction)
