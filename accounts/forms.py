from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm

from accounts.form_errors import PlainErrors
from accounts.models import NAME_LENGTH, Installation, User

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "username", "spellcheck": "false"}


class SignInForm(PlainErrors, AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }


class AccountForm(PlainErrors, forms.ModelForm[User]):
    """Makes an account, or gives a guest's a username and a password."""

    username = forms.CharField(
        max_length=NAME_LENGTH, help_text="What you will sign in with.", widget=forms.TextInput(_AS_TYPED)
    )
    new_password = forms.CharField(
        label="Password",
        strip=False,
        max_length=200,
        help_text="Eight characters or more.",
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    class Meta:
        model = User
        fields = ["name", "username"]
        help_texts = {"name": "What the table will call you."}

    def clean_username(self) -> Any:
        return User.normalize_username(self.cleaned_data["username"])

    def save(self, commit: bool = True) -> User:
        self.instance.set_password(self.cleaned_data["new_password"])
        return super().save(commit)


class PasswordForm(PlainErrors, PasswordChangeForm):
    pass


class InstallationForm(forms.ModelForm[Installation]):
    class Meta:
        model = Installation
        fields = ["open_sign_up"]
