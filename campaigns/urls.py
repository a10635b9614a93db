from django.urls import include, path

from campaigns.seating import change_display
from campaigns.views import deleting, home, hosting, joining, manifest, people
from campaigns.views.taps import tap

in_campaign = [
    path("name/", home.rename_campaign, name="rename_campaign"),
    path("delete/", deleting.delete_campaign, name="delete_campaign"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("feed/before/<uuid:before>/", home.older_events, name="older_events"),
    path("sessions/<int:number>/before/<uuid:before>/", home.older_events, name="older_events"),
    path("people/", people.people, name="people"),
    path("people/<int:member_id>/", people.edit_member, name="edit_member"),
    path("people/<int:member_id>/remove/", people.remove_member, name="remove_member"),
    path("people/<int:member_id>/link/", people.issue_seat_links, name="issue_seat_links"),
    path("people/<int:member_id>/sit/", home.sit, name="sit"),
    path("invites/<slug:role>/renew/", people.change_invite, {"renew": True}, name="renew_invite"),
    path("invites/<slug:role>/revoke/", people.change_invite, {"renew": False}, name="revoke_invite"),
    path("display/renew/", tap, {"change": change_display, "renew": True}, name="renew_display"),
    path("display/revoke/", tap, {"change": change_display, "renew": False}, name="revoke_display"),
    path("seats/", people.seat_links, name="seat_links"),
    path("seats/issue/", people.issue_seat_links, name="issue_seat_links"),
    path("seats/unclaimed/", people.issue_unclaimed_links, name="issue_unclaimed_links"),
    path("seats/cancel/", people.cancel_seat_links, name="cancel_seat_links"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("new/", home.new_campaign, name="new_campaign"),
    path("deleted/<int:deleted_id>/restore/", deleting.restore_campaign, name="restore_campaign"),
    path("account/starters/", hosting.starters, name="starters"),
    path("account/starters/<int:account_id>/", hosting.allow_to_start, name="allow_to_start"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("seat/<slug:token>/", joining.take_seat, name="take_seat"),
    path("c/<int:campaign_id>/", include(in_campaign)),
]
