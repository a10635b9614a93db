from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from campaigns.models import Campaign
from exchange.archives.exporting import export_campaign
from exchange.archives.format import SUFFIX
from exchange.destinations import destination
from rules.errors import Refused


class Command(BaseCommand):
    help = "Write one campaign to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", type=int, help="the number after /c/ in its address")
        parser.add_argument("to", metavar="file", help="a new file, or a folder")

    def handle(self, *args: Any, campaign: int, to: str, **options: Any) -> None:
        if not Campaign.objects.filter(pk=campaign, deleted_at=None).exists():
            raise CommandError(f"There is no campaign {campaign}. Its number is after /c/ in its address.")
        try:
            file = destination(to, f"campaign-{campaign}-{timezone.now():%Y-%m-%d-%H%M%S}{SUFFIX}")
            file.touch(mode=0o600, exist_ok=False)
        except Refused as refusal:
            raise CommandError(refusal) from refusal
        except OSError as error:
            raise CommandError(f"Cannot make {error.filename}: {error.strerror}.") from error
        try:
            export_campaign(campaign, file)
        except (OSError, Refused) as error:
            file.unlink()
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {file}. It holds the GM’s secrets.")
