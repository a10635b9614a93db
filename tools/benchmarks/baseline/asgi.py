import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")
from django.core.asgi import get_asgi_application

http = get_asgi_application()
from app.models import Table
from channels.auth import AuthMiddlewareStack
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.urls import path


class TableConsumer(AsyncWebsocketConsumer):
    group = None

    async def connect(self):
        table_id, user = self.scope["url_route"]["kwargs"]["table_id"], self.scope["user"]
        if not await Table.members.through.objects.filter(table_id=table_id, user_id=user.pk).aexists():
            return await self.close()
        self.group = f"table.{table_id}"
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def disconnect(self, code):
        if self.group:
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def roll(self, event):
        await self.send(text_data=event["html"])


application = ProtocolTypeRouter(
    {
        "http": http,
        "websocket": AllowedHostsOriginValidator(
            AuthMiddlewareStack(URLRouter([path("ws/<int:table_id>", TableConsumer.as_asgi())]))
        ),
    }
)
