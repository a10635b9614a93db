"""The lists on Roll20's sheets. Each section and field is named as in its sheet's HTML, in lower case."""

from collections.abc import Iterable, Iterator
from html import escape

from exchange.imports.readers import limits, lists
from exchange.imports.readers.equipment import BONUSES, add_descriptions, item_name, set_damage
from exchange.imports.readers.names import squashed
from exchange.imports.readers.readings import Item, Reading, Spell
from exchange.imports.readers.roll20_attributes import Attributes, Row
from exchange.imports.readers.values import decimal, place, quoted
from rules.errors import Refused
from rules.measures import DESCENDING, Measures

_NOT_CARRIED = {"inventtab3": "On a mount or wagon", "inventtab4": "Stored elsewhere"}


class Lists:
    def __init__(self, reading: Reading, attributes: Attributes, armour_scale: Measures) -> None:
        self.reading, self.attributes, self.armour_scale = reading, attributes, armour_scale
        self.described: dict[str, str] = {}

    def read(self) -> None:
        typed = self.attributes.first("equipment")
        self._add(typed.read("Equipment", lambda value: lists.gear_in(self.reading, value)))
        rows = (item for section in ("items", "inventtab1", "inventtab2") for item in self._gear(section))
        self._add(each for item in rows for each in lists.counted_by_name(self.reading, item))
        self._add(self._attacks("rangedattacks", "range"))
        self._add(self._attacks("meleeattacks", "melee"))
        self._add(self._weapons())
        self._add(self._armour())
        for section, heading in _NOT_CARRIED.items():
            self.reading.add_note(", ".join(map(_with_count, self._gear(section))), heading)
        self.attributes.first("spells").read("Spells", lambda value: lists.add_spells(self.reading, value))
        self.reading.spells += self._spells()
        self.reading.add_note(", ".join(self._abilities()), "Abilities")
        add_descriptions(self.reading, self.described)

    def _add(self, items: Iterable[Item]) -> None:
        """A dagger may be in the lists of gear and of both kinds of attack. The last list says what it is."""
        earlier = {squashed(item.name).removesuffix("s"): item for item in self.reading.items}
        for item in items:
            if same := earlier.pop(squashed(item.name).removesuffix("s"), None):
                vars(same).update(vars(item), quantity=same.quantity, stats=same.stats | item.stats)
            else:
                self.reading.items.append(item)

    def _named(self, section: str, name_field: str, *descriptions: str) -> Iterator[tuple[str, Row]]:
        for row in self.attributes.rows(section):
            if name := item_name(self.reading, row(name_field)):
                if description := row(*descriptions).text(quoted(name)):
                    self.described[name] = escape(description).replace("\n", "<br>")
                yield name, row

    def _weapons(self) -> Iterator[Item]:
        """Basic Fantasy's `weaponab` is the whole attack bonus, so it says nothing of magic."""
        for name, row in self._named("weapons", "weaponname", "weapondescription", "weaponnotes"):
            with place(quoted(name)):
                weapon = self._weighed(Item(name, "weapon"), row, "weaponweight")
                damage = row("weapondamagedie", "weapondamage").line("Damage")
                to_hit = row("weaponattackbonus").whole("Attack bonus", BONUSES) or 0
                to_damage = row("weapondamagebonus").whole("Damage bonus", BONUSES) or 0
                set_damage(weapon, damage, to_hit if to_hit == to_damage else 0, self.reading.warnings)
                if row("attacktype").line("Type").casefold() == "ranged":
                    weapon.stats["melee"] = False
            if to_hit != to_damage:
                bonuses = f"{to_hit:+} to hit and {to_damage:+} damage"
                weapon.notes = ", ".join(filter(None, (weapon.notes, bonuses)))
                self.reading.warnings.append(
                    f"{name} has {bonuses}, which is not one magic bonus. That is noted beside it."
                )
            yield weapon

    def _attacks(self, section: str, kind: str) -> Iterator[Item]:
        for name, row in self._named(section, f"{kind}weaponname"):
            with place(quoted(name)):
                weapon = Item(name, "weapon", stats={"melee": kind == "melee"})
                magic = row(f"{kind}magic").whole("Magic bonus", BONUSES) or 0
                set_damage(weapon, row(f"{kind}dmg").line("Damage"), magic, self.reading.warnings)
            yield weapon

    def _armour(self) -> Iterator[Item]:
        """The sheet adds up these rows, so a suit holds its armour class and anything else its bonus."""
        scale = self.armour_scale
        for name, row in self._named("armor", "armorname"):
            with place(quoted(name)):
                is_worn = not row("armorworn") or row("armorworn").is_true
                item = self._weighed(Item(name, equipped=is_worn), row, "armorweight")
                value = row("armorvalue").whole("Armour class", limits.ARMOUR_CLASSES)
            if "shield" in name.casefold():
                item.kind = "shield"
                item.stats |= {"magic": abs(value) - 1} if value else {}
            elif value and value >= (scale.unarmoured if scale.ascending else 0):
                item.kind = "armour"
                item.stats["armour_class"] = DESCENDING.armour_class(scale.protection(value))
            elif value:
                item.kind = "ward"
                item.stats["magic"] = value if scale.ascending else -value
            yield item

    def _gear(self, section: str) -> Iterator[Item]:
        for name, row in self._named(section, "itemname", "itemdescription", "itemdesc"):
            with place(quoted(name)):
                quantity = row("itemquantity").whole("Quantity", limits.QUANTITIES)
            yield self._weighed(Item(name, quantity=1 if quantity is None else quantity), row, "itemweight")

    def _weighed(self, item: Item, row: Row, field: str) -> Item:
        try:
            if weight := row(field).read("Weight", decimal):
                item.stats["weight"] = weight
        except Refused:
            self.reading.left_out.append(f"The weight of {item.name}, which is not a number.")
        return item

    def _spells(self) -> Iterator[Spell]:
        for name, row in self._named("spells", "spellname", "spelldescription"):
            with place(quoted(name)):
                level = row("spelllevel").whole("Level", range(limits.SPELL_LEVELS.stop))
                prepared = row("spellmemorized").whole("Memorized", limits.TIMES_PREPARED)
            yield Spell(name, level or None, prepared or 0)
        for level in range(limits.SPELL_LEVELS.stop):
            for name, _ in self._named(f"spellbooklvl{level}", "spellname", "spelldescription"):
                yield Spell(name, level or None)

    def _abilities(self) -> Iterator[str]:
        """The older Old-School Essentials sheet has two to a row."""
        for column in ("", "1", "2"):
            for name, _ in self._named("abilities", f"abilityname{column}", f"abilitydescription{column}"):
                yield name


def _with_count(item: Item) -> str:
    return item.name if item.quantity == 1 else f"{item.name} × {item.quantity:,}"
