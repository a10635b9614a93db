from django import template

from characters.returning import left_behind

register = template.Library()
register.filter("left_behind", left_behind)
