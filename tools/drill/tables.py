"""What a table does, and who should learn of it. This is the drill's own idea of the rules of secrecy."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from datetime import date
from itertools import cycle
from random import Random

from tools.drill.browsers import Browser, Network, until
from tools.drill.records import Action, Seating, new_marker

THINKING_SECONDS = 0.3
"""At most. It keeps a seat under its 600 changes a minute."""
CLUMSY_SHARE = 0.1

Move = Callable[[Browser], Awaitable[object]]


class Table:
    def __init__(self, network: Network, seating: Seating, seed: int) -> None:
        self.seating = seating
        home = f"/c/{seating.campaign_id}/"
        self.browsers = [
            Browser(network, home, each, Random(f"{seed}{home}{each.name}")) for each in seating.seats
        ]
        self.gm, *self.players, self.spectator = self.browsers
        self.actions: list[Action] = []
        self.rolls: list[str] = []
        self.quarters: Counter[int | None] = Counter()
        self.damage: Counter[int | None] = Counter()
        self.session = 1
        self._withheld: list[tuple[str, str]] = []
        # Kept apart from the browsers' own dice, whose use depends on how often they have to retry.
        self._choices = {each: Random(f"{seed}{home}{each.name} chooses") for each in self.browsers}
        for_players: list[Move] = [self.open_roll] * 3 + [
            self.blind_roll,
            self.free_dice,
            self.aside,
            self.wound,
        ]
        for_gm: list[Move] = [self.gms_roll, self.unseen_roll, self.release, self.whisper, self.give_xp]
        self._moves = {each: self._deck(each, for_players) for each in self.players}
        self._moves[self.gm] = self._deck(self.gm, [*for_gm * 4, self.end_session])

    def _deck(self, browser: Browser, moves: list[Move]) -> Iterator[Move]:
        return cycle(self._choices[browser].sample(moves, len(moves)))

    async def play(self, goes_on: Callable[[], bool]) -> None:
        async def play_as(browser: Browser, moves: Iterator[Move]) -> None:
            while goes_on():
                await next(moves)(browser)
                await asyncio.sleep(self._choices[browser].uniform(0, THINKING_SECONDS))

        async with asyncio.TaskGroup() as seats:
            for browser, moves in self._moves.items():
                seats.create_task(play_as(browser, moves))

    async def _tap(self, browser: Browser, action: Action) -> None:
        self.actions.append(action)
        await browser.tap(action, clumsily=self._choices[browser].random() < CLUMSY_SHARE)

    def _everyone(self, *markers: str) -> dict[str, set[str]]:
        return {each.name: set(markers) for each in self.browsers}

    def _someone(self) -> Browser:
        return self._choices[self.gm].choice(self.players)

    def _roll(self, what: str, player: Browser, skill: str, **form: str | int) -> tuple[Action, str]:
        self.rolls.append(subject := new_marker())
        path = f"{_sheet(player)}roll/{skill}/options/"
        return Action(what, path, form | {"subject": subject}, self._everyone(subject)), subject

    async def open_roll(self, player: Browser) -> None:
        action, subject = self._roll("open roll", player, "open_locks", lock_size="medium")
        action.posted = subject
        await self._tap(player, action)

    async def blind_roll(self, player: Browser) -> None:
        action, _ = self._roll("blind roll", player, "hear_noise")
        action.shown_dice = action.shown_outcome = {self.gm.name}
        await self._tap(player, action)

    async def gms_roll(self, gm: Browser, visibility: str = "blind") -> None:
        secret = new_marker()
        ruling: dict[str, str | int] = {
            "visibility": visibility,
            "hidden_modifier": 1,
            "hidden_reason": secret,
        }
        action, subject = self._roll(f"{visibility} roll", self._someone(), "move_silently", **ruling)
        action.told = (action.told if visibility == "blind" else {}) | {gm.name: {subject, secret}}
        action.shown_dice = action.shown_outcome = {gm.name}
        await self._tap(gm, action)
        self._withheld.append((subject, secret))

    async def unseen_roll(self, gm: Browser) -> None:
        await self.gms_roll(gm, "unseen")

    async def release(self, gm: Browser) -> None:
        """The table learns the outcome, and still neither the dice nor the GM's reason."""
        if arrived := [each for each in self._withheld if each[0] in gm.cards]:
            subject, secret = chosen = self._choices[gm].choice(arrived)
            self._withheld.remove(chosen)
            told = self._everyone(subject) | {gm.name: {subject, secret}}
            path = f"rolls/{gm.cards[subject]}/release/"
            await self._tap(gm, Action("release", path, {}, told, {gm.name}, set(told), posted=subject))

    async def free_dice(self, browser: Browser, dice: str = "3d6") -> str:
        label = new_marker()
        form: dict[str, str | int] = {"line": f"{dice} # {label}"}
        await self._tap(browser, Action("free dice", "say/", form, self._everyone(label), posted=label))
        return label

    async def aside(self, player: Browser) -> None:
        word = new_marker()
        told = {player.name: {word}, self.gm.name: {word}}
        await self._tap(
            player, Action("roll for the GM alone", "say/", {"line": f"/gmroll d20 # {word}"}, told)
        )

    async def whisper(self, gm: Browser) -> None:
        word, listener = new_marker(), self._someone()
        path, told = f"people/{listener.seat.member_id}/whisper/", {listener.name: {word}, gm.name: {word}}
        await self._tap(gm, Action("whisper", path, {"text": word}, told))

    async def wound(self, player: Browser) -> None:
        path = f"{_sheet(player)}hit-points/shift/"
        await self._tap(player, Action("wound", path, {"amount": 1, "sign": -1}, self._everyone()))
        self.damage[player.seat.character_id] += 1

    async def give_xp(self, gm: Browser) -> None:
        reason, player, quarters = new_marker(), self._someone(), self._choices[gm].randint(1, 8)
        form: dict[str, str | int] = {"amount": str(quarters / 4), "sign": 1, "reason": reason}
        await self._tap(gm, Action("XP", f"{_sheet(player)}ledger/adjust/", form, self._everyone(reason)))
        self.quarters[player.seat.character_id] += quarters

    async def end_session(self, gm: Browser) -> None:
        awards = {each.seat.character_id: self._choices[gm].randint(0, 4) for each in self.players}
        form: dict[str, str | int] = {f"award_{pk}": quarters for pk, quarters in awards.items()}
        await self._tap(gm, Action("close", f"sessions/{self.session}/close/", form, self._everyone()))
        self.quarters.update(awards)
        await asyncio.gather(*map(self._advance, self.players))
        form = {"played_on": date.today().isoformat()}
        await self._tap(gm, Action("start", "sessions/start/", form, self._everyone()))
        self.session += 1

    async def _advance(self, player: Browser) -> None:
        """Presses the first button that the page offers: to roll, and then to spend."""
        button = re.compile(r'hx-post="[^"]*/(advancement/\d+/(roll|spend)/)">(?:Spend (\d+))?')
        while offered := button.search(await player.fetch("table/")):
            await self._tap(player, Action(f"advancement {offered[2]}", offered[1], {}, self._everyone()))
            self.quarters[player.seat.character_id] -= 4 * int(offered[3] or 0)

    async def call_the_roll(self) -> str:
        """An open roll, waited for on every socket. Whatever came before it should have arrived too."""
        awake = [each for each in self.browsers if each.awake.is_set()]
        await until(lambda: all(each.is_live for each in awake), "every socket to connect")
        label = await self.free_dice(self.gm, "d20")
        await until(lambda: all(label in each.cards for each in awake), "a roll to reach every seat")
        return label


def _sheet(player: Browser) -> str:
    return f"characters/{player.seat.character_id}/"
