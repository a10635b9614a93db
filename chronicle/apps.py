from django.apps import AppConfig


class ChronicleConfig(AppConfig):
    name = "chronicle"

    def ready(self) -> None:
        from chronicle.index import catch_up_after_close
        from play.sessions.actions import session_closed

        session_closed.connect(catch_up_after_close)
