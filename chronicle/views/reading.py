"""The pages that only read the index."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.access import seat_or_404
from campaigns.models import Member
from campaigns.pages import page
from chronicle import luck as luck_figures
from chronicle import progress as progress_figures
from chronicle import timeline as timeline_chapters
from chronicle.forms import SearchForm
from chronicle.index import catch_up
from chronicle.search import Query
from chronicle.search import search as find


def _reader(request: HttpRequest, campaign_id: int) -> Member:
    seat = seat_or_404(request, campaign_id)
    catch_up(seat.campaign)
    return seat


def timeline(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = _reader(request, campaign_id)
    newest_first = seat.campaign.sessions.as_played().reverse().defer("log", "gm_log")
    sessions = Paginator(newest_first, timeline_chapters.PAGE_SIZE).get_page(request.GET.get("page"))
    chapters = timeline_chapters.chapters_of(
        seat.campaign, list(sessions), with_prologue=not sessions.has_next()
    )
    return page(request, seat, "chronicle/timeline.html", sessions=sessions, chapters=chapters)


def progress(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = _reader(request, campaign_id)
    newest_first = seat.campaign.sessions.as_played().reverse().values_list("number", flat=True)
    sessions = Paginator(newest_first, progress_figures.PAGE_SIZE).get_page(request.GET.get("page"))
    chapters = [0] * (not sessions.has_next()) + list(sessions)[::-1]
    party = progress_figures.party_during(seat.campaign, chapters, is_latest=sessions.number == 1)
    chosen = [each for each in party if str(each.pk) == request.GET.get("character")]
    drawn = chosen or party[: progress_figures.MOST_CHARACTERS]
    return page(
        request,
        seat,
        "chronicle/progress.html",
        sessions=sessions,
        party=party,
        chosen=chosen,
        left_out=0 if chosen else len(party) - len(drawn),
        groups=progress_figures.progress_of(seat.campaign, drawn, chapters) if sessions else [],
    )


def luck(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = _reader(request, campaign_id)
    lucks = luck_figures.luck_at_the_table(seat)
    chart, fewest = luck_figures.chart_of(lucks), luck_figures.FEWEST_ROLLS
    return page(request, seat, "chronicle/luck.html", lucks=lucks, chart=chart, fewest=fewest)


def search(request: HttpRequest, campaign_id: int) -> HttpResponse:
    seat = _reader(request, campaign_id)
    form = SearchForm(request.GET, seat)
    results = find(seat, form.query) if form.is_valid() and form.query != Query() else None
    return page(request, seat, "chronicle/search.html", form=form, results=results)
