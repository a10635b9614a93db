from campaigns.models.campaign import (
    UNDO_PERIOD,
    Campaign,
    Deletable,
    GameSession,
    RulesVersion,
    purged_tomorrow,
    undo_horizon,
)
from campaigns.models.log import Audience, Event, EventQuerySet
from campaigns.models.seats import DisplayLink, Invite, Member, Role, SeatLink

__all__ = [
    "UNDO_PERIOD",
    "Audience",
    "Campaign",
    "Deletable",
    "DisplayLink",
    "Event",
    "EventQuerySet",
    "GameSession",
    "Invite",
    "Member",
    "Role",
    "RulesVersion",
    "SeatLink",
    "purged_tomorrow",
    "undo_horizon",
]
