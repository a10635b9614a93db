from django.db import models
from django.db.models import F, Q

from campaigns.models import Campaign
from characters.models.character import Character
from database.precompiled import precompiled
from rules.gear_names import is_plain
from rules.sheets import Gear, Sheet


class Stash(models.Model):
    """What the party holds in common. It weighs on nobody."""

    name = "The party stash"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="stash")
    coins = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


Holder = Character | Stash


class Item(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    stash = models.ForeignKey(Stash, models.CASCADE, null=True, related_name="items")
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=20)
    quantity = models.PositiveIntegerField(default=1)
    equipped = models.BooleanField(default=False)
    stats = models.JSONField(default=dict)
    tag = models.CharField(max_length=40, blank=True)
    notes = models.CharField(max_length=200, blank=True)
    paid = models.JSONField(
        default=list, help_text="The price of each lot in it that came from the shop, and so can be put back."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=Q(character=None) ^ Q(stash=None), name="item_has_one_holder")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def holder(self) -> Holder:
        holder = self.character or self.stash
        assert holder, "A constraint sees to it."
        return holder

    def as_gear(self) -> Gear:
        return Gear(self.name, self.kind, self.quantity, self.equipped, self.stats, self.tag, self.pk)

    @property
    def summary(self) -> str:
        gear = self.as_gear()
        return self.holder.campaign.rules.describe_gear(gear) or ("plain gear" if is_plain(gear) else "")

    @property
    def is_counted(self) -> bool:
        """So are rations, say, down to the last one."""
        ware = self.holder.campaign.rules.wares().get(self.tag)
        return self.quantity > 1 or bool(ware and ware.gear.quantity > 1)

    @property
    def word_for_in_use(self) -> str:
        return self.holder.campaign.rules.gear_kinds[self.kind].in_use


@precompiled
def items_of(character_id: int) -> models.QuerySet[Item]:
    return Item.objects.filter(character=character_id)


def sheet_with_gear(character: Character) -> Sheet:
    """With its gear as it is stored now."""
    return character.as_sheet(items_of(character.pk))


class Spell(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="spells")
    name = models.CharField(max_length=80)
    level = models.PositiveSmallIntegerField()
    prepared = models.PositiveSmallIntegerField(default=0)
    spent = models.PositiveSmallIntegerField(default=0, help_text="Of those prepared, until the next rest.")

    class Meta:
        ordering = ["level", "name"]
        constraints = [
            models.UniqueConstraint(fields=["character", "level", "name"], name="spell_known_once"),
            models.CheckConstraint(condition=Q(spent__lte=F("prepared")), name="only_prepared_is_spent"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def left(self) -> int:
        return self.prepared - self.spent


@precompiled
def spells_of(character_id: int) -> models.QuerySet[Spell]:
    return Spell.objects.filter(character=character_id)


class SavedRoll(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="saved_rolls")
    name = models.CharField(max_length=60)
    expression = models.CharField(max_length=200)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
