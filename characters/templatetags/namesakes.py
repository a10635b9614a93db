from collections.abc import ItemsView, Iterable

from django import template

from characters import namesakes
from characters.models import Character

register = template.Library()


@register.filter
def told_apart(characters: Iterable[Character]) -> ItemsView[Character, str]:
    return namesakes.told_apart(characters).items()
