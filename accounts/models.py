from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models import Q

NAME_LENGTH = 40


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=User.normalize_username(username or ""))

    def create_guest(self, name: str) -> "User":
        guest = User(name=name)
        guest.set_unusable_password()
        guest.save()
        return guest


class User(AbstractBaseUser):
    """A person. A guest has no username or password, and is known only by their browser's cookie."""

    name = models.CharField("your name", max_length=NAME_LENGTH)
    username = models.CharField(  # noqa: DJ001 (guests have none, and nulls never collide)
        max_length=NAME_LENGTH,
        unique=True,
        null=True,
        error_messages={"unique": "Someone here already signs in with that name. Choose another."},
    )
    is_host = models.BooleanField(default=False)
    allowed_to_start = models.BooleanField(default=False, help_text="The host lets them start campaigns.")

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["is_host"], condition=Q(is_host=True), name="one_host")
        ]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Phones capitalise the first letter of whatever is typed.
        return username and super().normalize_username(username).strip().lower()

    @property
    def is_guest(self) -> bool:
        return self.username is None


class Installation(models.Model):
    """The host's choices. There is one row at most."""

    open_sign_up = models.BooleanField("anyone who can reach this server may make an account", default=False)
    former_hosts = models.PositiveIntegerField(default=0, help_text="Each voids the link that made them.")

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_installation")]

    def __str__(self) -> str:
        return "This installation"

    @classmethod
    def current(cls) -> "Installation":
        return cls.objects.first() or cls(id=1)
