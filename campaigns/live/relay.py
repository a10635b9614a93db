"""Word between processes, through Redis. It carries no event, only that there is one to read."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from uuid import uuid4

from django.utils.crypto import salted_hmac
from pydantic import ValidationError
from redis import RedisError
from redis.asyncio import Redis

from campaigns.live.words import Word

RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


def channel() -> str:
    """This installation's own. Pub/sub ignores the database number, so others on one Redis would hear."""
    return "tenfoot:feed:" + salted_hmac("live feed", "", algorithm="sha256").hexdigest()[:16]


def _is_cancelled() -> bool:
    """On Python 3.11, redis-py loses a cancellation that arrives just as a command has been sent."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())


class Relay:
    def __init__(self, url: str, hear: Callable[[Word], None]) -> None:
        self.name = uuid4().hex
        self.channel = channel()
        self.redis = Redis.from_url(url, socket_connect_timeout=5, health_check_interval=20)
        self.hear = hear
        self.unsent: asyncio.Queue[Word] = asyncio.Queue(10_000)
        self.failing = False
        self.is_alone = False
        self.words_heard = 0

    def say(self, word: Word) -> None:
        """Never waits. A lost word only delays an event until the next sweep."""
        # Another process speaks as soon as it subscribes, and that ends the solitude.
        if self.is_alone and word.number:
            return
        word.sender = self.name
        with suppress(asyncio.QueueFull):
            self.unsent.put_nowait(word)

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep(self._send))
                tasks.create_task(self._keep(self._listen))
        finally:
            await self.redis.aclose()

    async def _keep(self, work: Callable[[], Awaitable[None]]) -> None:
        while not _is_cancelled():
            try:
                await work()
            except (RedisError, OSError) as error:
                if not self.failing:
                    logger.warning("Redis does not answer (%s). Play goes on, and it will be retried.", error)
                self.failing = True
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                logger.exception("The relay failed, and will try again.")
                await asyncio.sleep(RETRY_SECONDS)

    async def _send(self) -> None:
        word = await self.unsent.get()
        heard = self.words_heard
        subscribers = await self.redis.publish(self.channel, word.model_dump_json(exclude_defaults=True))
        self.is_alone = subscribers == 1 and heard == self.words_heard and not self.failing

    async def _listen(self) -> None:
        async with self.redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(self.channel)
            self.failing = self.is_alone = False
            self.say(Word())
            while not _is_cancelled():
                # With a timeout of its own, a quiet channel is not taken for a dead connection.
                if message := await subscription.get_message(timeout=3):
                    with suppress(ValidationError):
                        word = Word.model_validate_json(message["data"])
                        if word.sender != self.name:
                            self.is_alone, self.words_heard = False, self.words_heard + 1
                            self.hear(word)
