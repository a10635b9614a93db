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


class NameForm(PlainErrors, forms.ModelForm[User]):
    username = AccountForm.base_fields["username"]
    # Or anyone who picked up the phone could lock its owner out.
    current_password = forms.CharField(
        label="Password",
        required=False,
        strip=False,
        max_length=200,
        help_text="Needed only to change your username.",
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    class Meta:
        model = User
        fields = ["name", "username"]
        help_texts = {"name": "For new tables. At one where you already sit, change it on the People page."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.is_guest:
            del self.fields["username"], self.fields["current_password"]

    def clean_username(self) -> Any:
        return User.normalize_username(self.cleaned_data["username"])

    def clean_current_password(self) -> None:
        is_new = self.cleaned_data.get("username") not in (None, self.instance.username)
        if is_new and not self.instance.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError("Give your password to change your username.")


class PasswordForm(PlainErrors, PasswordChangeForm):
    pass


class InstallationForm(forms.ModelForm[Installation]):
    class Meta:
        model = Installation
        fields = ["open_sign_up"]
