from django.urls import reverse

from accounts.models import Installation, User
from campaigns import seating
from tests.campaigns.steps import edit_seat, opened
from tests.cast import PASSWORD, Person, account

TOMB = {"name": "The Tomb", "ruleset": "bx"}


def test_a_founder_is_the_gm_and_is_shown_the_invite(table):
    response = table.outsider.client.post(reverse("new_campaign"), TOMB, follow=True)

    seat = table.outsider.user.seats.get()
    assert (seat.is_gm, seat.campaign.name) == (True, "The Tomb")
    assert seat.campaign.invites.get().token in response.text


def add_password(person):
    chosen = {"name": person.user.name, "username": person.user.name, "new_password": PASSWORD}
    assert person.client.post(reverse("account"), chosen).status_code == 302


def may_start(person):
    """The home page and every way to a new campaign must agree."""
    offered = "Start a campaign" in person.client.get("/").text
    statuses = [
        person.client.get(reverse(route)).status_code for route in ("new_campaign", "import_campaign")
    ]
    statuses.append(person.client.post(reverse("load_demo"), {"ruleset": "unknown"}).status_code)
    assert statuses == ([200, 200, 404] if offered else [403] * 3)
    return offered


def test_a_removed_guest_who_adds_a_password_starts_nothing_unless_sign_up_is_open(table):
    table.gm.post("remove_member", table.player.member.pk)
    add_password(table.player)

    assert not may_start(table.player)
    assert table.player.client.post(reverse("new_campaign"), TOMB).status_code == 403
    Installation.objects.create(id=1, open_sign_up=True)
    assert may_start(table.player)


def test_the_host_allows_someone_and_withdraws_it(table):
    host = Person(None, account("Hana", is_host=True, allowed_to_start=False))
    add_password(table.player)
    button = reverse("allow_to_start", args=[table.player.user.pk])

    assert may_start(host)
    assert reverse("starters") in host.client.get(reverse("account")).text
    assert "Allow paul" in host.client.get(reverse("starters")).text
    assert "Withdraw from paul" in host.client.post(button, {"allow": ""}, follow=True).text
    assert may_start(table.player)
    host.client.post(button)
    assert not may_start(table.player)


def test_a_gm_may_start_another_for_as_long_as_they_are_one(table):
    User.objects.update(allowed_to_start=False)
    add_password(table.player)
    seating.found_campaign(user=table.player.user, name="A demo", ruleset="bx", is_demo=True)

    edit_seat(table.gm, table.player, role="gm")
    assert may_start(table.player)
    edit_seat(table.gm, table.player, role="player")
    assert not may_start(table.player)
    table.gm.post("delete_campaign", data={"name": "The Keep"})
    assert may_start(table.gm)


def test_a_guest_adds_a_password_before_founding_a_campaign(table):
    edit_seat(table.gm, table.player, role="gm")

    assert table.player.client.post(reverse("new_campaign"), TOMB).url == reverse("account")
    assert table.player.user.seats.count() == 1


def test_the_home_page_lists_only_the_campaigns_where_one_has_a_seat(table):
    table.gm.post("remove_member", table.other_player.member.pk)

    assert "The Keep" in table.player.client.get("/").text
    assert "The Keep" not in table.other_player.client.get("/").text
    assert "The Keep" not in table.outsider.client.get("/").text


def test_the_table_is_told_of_a_new_name(table):
    table.gm.post("rename_campaign", data=opened(table.gm, "rename_campaign") | {"name": "The Tomb"})

    assert "now called <b>The Tomb</b>" in table.player.get("table").text


def test_saving_the_name_unchanged_tells_the_table_nothing(table):
    assert table.gm.post("rename_campaign", data=opened(table.gm, "rename_campaign")).status_code == 204
    assert "now called" not in table.gm.get("table").text
