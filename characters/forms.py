from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import QueryDict

from campaigns.fields import DiceField, LongTextField, NameField, WholeNumberField
from campaigns.forms import EditForm, Form
from campaigns.models import Campaign, Member, Role
from characters.declared_fields import declared_fields
from characters.ledger import MOST_XP
from characters.models import Character, Holder, Item, Stash, Status
from characters.namesakes import character_choices
from characters.piles import MOST_OF_ONE_ITEM
from characters.sheet_edits import MOST_COINS, MOST_HIT_POINTS
from characters.stash import STASH
from rules.experience import quarters_from
from rules.ruleset import AnyRuleset

LONGEST_NOTES = 50_000


def player_field(campaign: Campaign, current: Member | None = None) -> forms.Field:
    players = list(campaign.members.seated().exclude(role=Role.SPECTATOR))
    if current and current not in players:
        players.append(current)
    choices = [("", "Nobody yet"), *((player.pk, str(player)) for player in players)]
    return forms.TypedChoiceField(
        label="Player", choices=choices, coerce=int, empty_value=None, required=False
    )


def _retainer_fields(campaign: Campaign, character: Character | None = None) -> dict[str, forms.Field]:
    if not campaign.rules.loyalty_check:
        return {}
    half = ", who gets half a share of XP" * (campaign.rules.tables.advancement == "classic")
    could_employ = Q(status=Status.ACTIVE, is_retainer=False, deleted_at=None)
    # Whatever has become of the present one, or saving any other field would dismiss the retainer.
    offered = could_employ | Q(pk=character and character.employer_id)
    employers = Character.with_deleted.filter(offered, campaign=campaign).exclude(
        pk=character.pk if character else 0
    )
    return {
        "is_retainer": forms.BooleanField(label=f"A retainer{half}", required=False),
        "employer_id": forms.TypedChoiceField(
            label="In the pay of",
            choices=[("", "Nobody in particular"), *character_choices(employers.only("name", "player"))],
            coerce=int,
            empty_value=None,
            required=False,
        ),
    }


class CharacterForm(Form):
    name = NameField(label="Character’s name", max_length=60)
    level = WholeNumberField(min_value=1, max_value=100, initial=1)
    hit_points = WholeNumberField(min_value=1, max_value=MOST_HIT_POINTS, required=False)
    money = WholeNumberField(min_value=0, max_value=MOST_COINS, required=False)

    def __init__(self, data: QueryDict | None, seat: Member, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        rules = seat.campaign.rules
        self.trait_keys = list(rules.traits.declared())
        self.fields |= declared_fields(rules.traits, self.trait_keys, rules.tables)
        self.fields["money"].label = rules.coins[rules.main_coin]
        if rules.tables.advancement == "granted":
            self.fields["hit_points"].required = True
        else:
            for name in ("hit_points", "money"):
                self.fields[name].widget.attrs["placeholder"] = "Roll"
        self.fields |= _retainer_fields(seat.campaign)
        if seat.is_gm:
            self.fields["player_id"] = player_field(seat.campaign)

    @property
    def character(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        traits = {key: given.pop(key) for key in self.trait_keys}
        return given | {"traits": traits}


class IdentityForm(EditForm):
    name = NameField(max_length=60)
    status = forms.ChoiceField(
        choices=Status.choices,
        widget=forms.RadioSelect,
        help_text="The retired and the dead keep their sheets.",
    )

    def __init__(self, data: QueryDict | None, character: Character, seat: Member) -> None:
        fields = {"player_id": player_field(seat.campaign, character.player)} if seat.is_gm else {}
        fields |= _retainer_fields(seat.campaign, character)
        if seat.is_gm and character.is_retainer:
            fields["loyalty"] = WholeNumberField(
                min_value=2, max_value=12, required=False, help_text="Blank goes by the employer’s Charisma."
            )
        super().__init__(data, vars(character), fields)


class HitPointsForm(EditForm):
    hit_points = WholeNumberField(label="Now", min_value=-MOST_HIT_POINTS, max_value=MOST_HIT_POINTS)
    max_hit_points = WholeNumberField(label="Maximum", min_value=1, max_value=MOST_HIT_POINTS)


class NotesForm(EditForm):
    notes = LongTextField(required=False, max_length=LONGEST_NOTES, help_text="Markdown works.")


class GMNotesForm(EditForm):
    gm_notes = LongTextField(
        label="The GM’s notes", required=False, max_length=LONGEST_NOTES, help_text="Markdown works."
    )


class ShiftForm(Form):
    """An amount, and whichever of two buttons was pressed."""

    amount = WholeNumberField(min_value=1, max_value=MOST_COINS)
    sign = forms.TypedChoiceField(choices=[(1, "more"), (-1, "less")], coerce=int)

    @property
    def by(self) -> int:
        return int(self.cleaned_data["amount"] * self.cleaned_data["sign"])


class CoinShiftForm(ShiftForm):
    def __init__(self, data: QueryDict | None, rules: AnyRuleset) -> None:
        super().__init__(data)
        self.fields["coin"] = coin_field(rules)


def coin_fields(rules: AnyRuleset) -> dict[str, forms.Field]:
    return {
        coin: WholeNumberField(label=label, min_value=0, max_value=MOST_COINS)
        for coin, label in rules.coins.items()
    }


class SavedRollForm(Form):
    name = NameField(max_length=60, help_text="Such as “Fireball” or “Flaming oil”.")
    expression = DiceField(label="Dice", help_text="Such as 6d6, or 1d8+1.")


def holder_field(giver: Holder, seat: Member) -> forms.Field:
    """What is taken from the stash goes to one's own character, unless another is chosen."""
    party = giver.campaign.characters.filter(status=Status.ACTIVE).only("name", "player", "campaign")
    if isinstance(giver, Character):
        choices, own = [*character_choices(party.exclude(pk=giver.pk)), (STASH, Stash.name)], None
    else:
        choices = character_choices(party)
        own = party.filter(player=seat).order_by("is_retainer", "pk").values_list("pk", flat=True).first()
    return forms.TypedChoiceField(
        label="To",
        choices=choices,
        coerce=int,
        initial=choices[0][0] if len(choices) == 1 else own,
        widget=forms.RadioSelect,
        error_messages={
            "required": "Choose who gets it." if choices else "There is nobody in the party to take it.",
            "invalid_choice": "They are no longer in the party. Choose someone else.",
        },
    )


class GiveItemForm(Form):
    def __init__(self, data: QueryDict | None, item: Item, seat: Member) -> None:
        super().__init__(data)
        self.fields["to"] = holder_field(item.holder, seat)
        # A hidden count still says how many were meant, should the pile have grown since.
        self.fields["count"] = WholeNumberField(
            label=f"How many, of {item.quantity:,}",
            min_value=1,
            max_value=MOST_OF_ONE_ITEM,
            initial=item.quantity,
            widget=forms.HiddenInput if item.quantity == 1 else None,
        )


def coin_field(rules: AnyRuleset) -> forms.Field:
    choices = [(coin, coin) for coin in rules.coins]
    return forms.ChoiceField(choices=choices, initial=rules.main_coin, widget=forms.RadioSelect)


class GiveCoinsForm(Form):
    amount = WholeNumberField(min_value=1, max_value=MOST_COINS)

    def __init__(self, data: QueryDict | None, giver: Holder, seat: Member) -> None:
        super().__init__(data)
        self.fields |= {"coin": coin_field(giver.campaign.rules), "to": holder_field(giver, seat)}


class SpellForm(Form):
    name = NameField(label="Spell’s name", max_length=80)
    level = WholeNumberField(min_value=1, max_value=9, initial=1)


class QuartersField(forms.Field):
    def to_python(self, value: Any) -> int | None:
        if not (value or "").strip():
            return None
        if quarters := quarters_from(value):
            return quarters
        raise ValidationError("Enter XP in quarters, such as ¼, 1 1/2 or 2.75.")


class ReasonForm(Form):
    reason = NameField(max_length=120, help_text="The table sees this, in the feed and in the ledger.")


class GrantForm(ReasonForm):
    hit_points = WholeNumberField(label="Hit points gained", min_value=0, max_value=1000, initial=0)
    skill_points = WholeNumberField(min_value=0, max_value=1000, initial=0)


def xp_field(rules: AnyRuleset, label: str = "XP") -> forms.Field:
    if rules.tables.advancement == "roll":
        return QuartersField(label=label)
    return WholeNumberField(label=label, min_value=1, max_value=MOST_XP)


class AdjustForm(ShiftForm, ReasonForm):
    field_order = ["amount", "reason"]

    def __init__(self, data: QueryDict | None, rules: AnyRuleset, *, skill_points: bool) -> None:
        super().__init__(data)
        points = WholeNumberField(label="Skill points", min_value=1, max_value=1000)
        self.fields["amount"] = points if skill_points else xp_field(rules)


class TrainForm(Form):
    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data)
        rules = character.campaign.rules
        skills = [
            (key, rules.traits.in_words(key, character.traits[key], rules.tables)) for key in rules.trainable
        ]
        self.fields["trait"] = forms.ChoiceField(label="Skill", choices=skills)
        self.fields["amount"] = WholeNumberField(label="Points", min_value=1, max_value=1000, initial=1)
