import secrets

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseForbidden
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.http import require_POST

from .models import Roll, Table


@require_POST
@login_required
def roll(request):
    table_id = int(request.POST["table"])
    if not Table.members.through.objects.filter(table_id=table_id, user=request.user).exists():
        return HttpResponseForbidden()
    dice = [secrets.randbelow(6) + 1 for _ in range(2)]
    row = Roll.objects.create(
        table_id=table_id, user=request.user, label=request.POST["label"][:80], dice=dice, total=sum(dice) + 1
    )  # autocommit: durable before the broadcast
    html = render_to_string("roll.html", {"roll": row})
    async_to_sync(get_channel_layer().group_send)(f"table.{table_id}", {"type": "roll", "html": html})
    return HttpResponse(status=204)


urlpatterns = [path("roll", roll), path("ping", lambda request: HttpResponse("ok"))]
