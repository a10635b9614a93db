from django.urls import include, path

from campaigns.views.taps import tap
from characters.gear import drop_item, equip, use_one
from characters.ledger import undo_entry
from characters.levels import take_level
from characters.marks import end_state
from characters.returning import give_back
from characters.saved_rolls import forget_roll
from characters.spells import cast_spell, forget_spell, prepare_spell
from characters.stash import STASH, discard_from_stash, share_out
from characters.views import creation, fields, gear, ledger, saved_rolls, spells, stash

on_a_sheet = [
    path("identity/", fields.identity, name="edit_identity"),
    path("traits/", fields.traits, name="edit_traits"),
    path("notes/", fields.notes, name="edit_notes"),
    path("gm-notes/", fields.gm_notes, name="edit_gm_notes"),
    path("hit-points/", fields.hit_points, name="edit_hit_points"),
    path("hit-points/shift/", fields.shift_hit_points, name="shift_hit_points"),
    path("coins/", fields.coins, name="edit_coins"),
    path("coins/shift/", fields.shift_coins, name="shift_coins"),
    path("coins/give/", stash.give_coins, name="give_coins"),
    path("gear/<int:item_id>/give/", stash.give_item, name="give_item"),
    path("saved-rolls/new/", saved_rolls.edit, name="edit_saved_roll"),
    path("saved-rolls/<int:saved_id>/", saved_rolls.edit, name="edit_saved_roll"),
    path("saved-rolls/<int:saved_id>/forget/", tap, {"change": forget_roll}, name="forget_saved_roll"),
    path("spells/<int:spell_id>/cast/", tap, {"change": cast_spell}, name="cast_spell"),
    path("shop/", gear.shop, name="shop"),
    path("gear/new/<slug:kind>/", gear.add_item, name="add_item"),
    path("gear/<int:item_id>/", gear.edit_item, name="edit_item"),
    path("gear/<int:item_id>/equip/", tap, {"change": equip, "equipped": True}, name="equip"),
    path("gear/<int:item_id>/stow/", tap, {"change": equip, "equipped": False}, name="unequip"),
    path("gear/<int:item_id>/drop/", tap, {"change": drop_item}, name="drop_item"),
    path("gear/<int:item_id>/use/", tap, {"change": use_one}, name="use_item"),
    path("states/<slug:key>/end/", tap, {"change": end_state}, name="end_state"),
    path("counters/<int:index>/", fields.counter, name="edit_counter"),
    path("spells/", spells.spell_list, name="spell_list"),
    path("spells/new/", spells.learn, name="learn_spell"),
    path("spells/<int:spell_id>/forget/", tap, {"change": forget_spell}, name="forget_spell"),
    path("spells/<int:spell_id>/prepare/", tap, {"change": prepare_spell, "by": 1}, name="prepare_spell"),
    path(
        "spells/<int:spell_id>/unprepare/", tap, {"change": prepare_spell, "by": -1}, name="unprepare_spell"
    ),
    path("ledger/", ledger.whole_ledger, name="ledger"),
    path("ledger/adjust/", ledger.adjust, {"skill_points": False}, name="adjust_xp"),
    path("ledger/skill-points/", ledger.adjust, {"skill_points": True}, name="give_skill_points"),
    path("ledger/train/", ledger.train, name="train"),
    path("ledger/level/<int:level>/", tap, {"change": take_level}, name="take_level"),
    path("ledger/grant/", ledger.change_level, {"gain": True}, name="grant_level"),
    path("ledger/drain/", ledger.change_level, {"gain": False}, name="drain_level"),
    path("ledger/<int:entry_id>/undo/", tap, {"change": undo_entry}, name="undo_entry"),
]

in_the_stash = [
    path("", stash.stash, name="stash"),
    path("coins/", stash.shift_coins, name="shift_stash_coins"),
    path("coins/give/", stash.give_coins, {"character_id": STASH}, name="take_coins"),
    path("coins/share/", tap, {"change": share_out}, name="share_coins"),
    path("gear/new/<slug:kind>/", stash.add_item, name="add_to_stash"),
    path("gear/<int:item_id>/", stash.edit_item, name="edit_in_stash"),
    path("gear/<int:item_id>/give/", stash.give_item, {"character_id": STASH}, name="take_item"),
    path("gear/<int:item_id>/drop/", tap, {"change": discard_from_stash}, name="discard_from_stash"),
]

urlpatterns = [
    path("c/<int:campaign_id>/stash/", include(in_the_stash)),
    path(
        "c/<int:campaign_id>/people/<int:member_id>/give-back/", tap, {"change": give_back}, name="give_back"
    ),
    path("c/<int:campaign_id>/characters/new/", creation.new_character, name="new_character"),
    path("c/<int:campaign_id>/characters/new/scores/", creation.roll_scores, name="roll_scores"),
    path("c/<int:campaign_id>/characters/<int:character_id>/", include(on_a_sheet)),
]
