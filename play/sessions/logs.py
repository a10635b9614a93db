"""A session's two logs, which are saved again and again while they are typed."""

from dataclasses import replace

from campaigns.edits import Edits, fingerprint
from campaigns.events import readable_as
from campaigns.models import Event
from campaigns.writes import Write, existing, gm_change
from play.sessions.events import LogSaved


@gm_change
def save_log(write: Write, *, number: int, edits: Edits, editor: str = "", revision: int = 0) -> Event:
    """`editor` names one opening of the form, and `revision` rises with each change of its text.

    A save builds on that editor's last one, whether or not the browser ever heard that it had arrived.
    """
    session = existing(write.campaign.sessions.all(), "session", number=number)
    [(part, text)] = edits.typed.items()
    own = session.events.filter(actor=write.member, kind=LogSaved.kind, data__editor=editor, data__part=part)
    for event, last in readable_as(LogSaved, own.order_by("-number")[:1] if editor else ()):
        if revision <= last.revision:
            return event  # A repeat, or one that a later save overtook.
        edits = replace(edits, seen={part: last.fingerprint})
    changed = edits.apply(session)
    session.save(update_fields=list(changed))
    saved = LogSaved(
        part=part, changed=bool(changed), editor=editor, revision=revision, fingerprint=fingerprint(text)
    )
    return write.record(saved, session=session)
