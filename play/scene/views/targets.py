from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import acting, gm_or_404
from campaigns.pages import editor, posted
from characters.forms import ShiftForm
from play.chat import free_rolls
from play.models import Target
from play.party import at_the_table
from play.scene import targets
from play.scene.target_forms import FoeRollForm, TargetForm


def edit_target(
    request: HttpRequest, campaign_id: int, target_id: int | None = None, monster: bool = False
) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    target = (
        Target(shown=not monster)
        if target_id is None
        else get_object_or_404(gm.campaign.targets, pk=target_id)
    )
    form = TargetForm(posted(request), target, gm.campaign.rules)
    if monster or target.hit_points:
        form.fields["name"].help_text = "Such as “Goblin”. Several are numbered."

    def save() -> None:
        if target.pk:
            targets.edit_target(acting(request, gm), target_id=target.pk, edits=form.edits)
        else:
            count = form.cleaned_data["count"]
            targets.add_targets(acting(request, gm), edits=form.edits, count=count, monster=monster)

    return editor(
        request,
        gm,
        form,
        save,
        "play/target_editor.html",
        title=target.name or ("New monster or NPC" if monster else "New target"),
        target=target,
        monster=monster or target.hit_points,
    )


def shift_hit_points(request: HttpRequest, campaign_id: int, target_id: int) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    get_object_or_404(gm.campaign.targets, pk=target_id)
    form = ShiftForm(posted(request))
    return editor(
        request,
        gm,
        form,
        lambda: targets.shift_target(acting(request, gm), target_id=target_id, by=form.by),
        "characters/shift.html",
        less="Damage",
        more="Heal",
    )


def roll(request: HttpRequest, campaign_id: int, target_id: int, action_id: str) -> HttpResponse:
    gm = gm_or_404(request, campaign_id)
    foe = get_object_or_404(gm.campaign.targets, pk=target_id)
    action = free_rolls.foe_action(gm.campaign.rules, action_id)
    form = FoeRollForm(posted(request), action, at_the_table(gm.campaign))
    return editor(
        request,
        gm,
        form,
        lambda: free_rolls.roll_for_foe(
            acting(request, gm), target_id=target_id, action_id=action_id, **form.cleaned_data
        ),
        "play/foe_roll.html",
        title=f"{foe}: {action.words.name}",
        lead=foe.summary,
    )
