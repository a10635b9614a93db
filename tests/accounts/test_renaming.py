from django.urls import reverse

from tests.cast import PASSWORD
from tests.characters.pages import fresh, text


def rename(person, **typed):
    return person.client.post(reverse("rename_account"), typed, follow=True)


def test_an_account_and_a_guest_can_each_change_their_name(table):
    assert reverse("rename_account") in table.gm.client.get(reverse("account")).text

    assert "You are Margaret , and sign in as greta" in text(
        rename(table.gm, name="Margaret", username="Greta")
    )
    assert "You are Pablo" in text(rename(table.player, name="Pablo", username="pablo"))
    assert fresh(table.player.user).is_guest


def test_a_new_username_needs_the_password_and_must_be_free(table):
    assert "Give your password" in text(rename(table.gm, name="Greta", username="meg"))
    taken = rename(table.gm, name="Greta", username="Otto", current_password=PASSWORD)
    assert "already signs in with that name" in text(taken)
    assert fresh(table.gm.user).username == "greta"

    assert "sign in as meg" in text(rename(table.gm, name="Greta", username="Meg", current_password=PASSWORD))
