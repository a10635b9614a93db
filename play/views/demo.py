from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from campaigns.access import starts_a_campaign
from play.demo import demo_for
from rules.catalogue import RULESETS


@require_POST
@starts_a_campaign
def load_demo(request: HttpRequest, user: User) -> HttpResponse:
    ruleset = request.POST.get("ruleset") or next(iter(RULESETS))
    if ruleset not in RULESETS:
        raise Http404
    return redirect(demo_for(user, ruleset))
