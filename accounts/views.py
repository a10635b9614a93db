from typing import Any

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST

from accounts.forms import AccountForm, InstallationForm, NameForm, PasswordForm, SignInForm
from accounts.models import Installation, User
from accounts.rates import SIGN_INS
from accounts.signing_in import sessions_ended, setup_path, sign_in, signed_in_user


@method_decorator(SIGN_INS.for_each_address, "dispatch")
class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            awaiting_setup=bool(setup_path()), open_sign_up=Installation.current().open_sign_up, **kwargs
        )


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    logout(request)
    if user:
        sessions_ended.send(User, user_id=user.pk)
    return redirect("home")


def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, setup_path() or ""):
        return render(request, "accounts/setup_gone.html", status=404)
    return _new_account(request, User(is_host=True))


@SIGN_INS.for_each_address
def sign_up(request: HttpRequest) -> HttpResponse:
    if not Installation.current().open_sign_up:
        raise Http404
    if request.user.is_authenticated:
        # A second account would sign a guest out of their seats for good.
        return redirect("account")
    return _new_account(request, User())


def _new_account(request: HttpRequest, user: User) -> HttpResponse:
    form = AccountForm(request.POST or None, instance=user)
    if _saved(form):
        sign_in(request, user)
        return redirect("home")
    return render(request, "accounts/new_account.html", {"form": form, "first": user.is_host})


def _saved(form: AccountForm | NameForm | PasswordForm) -> bool:
    if not form.is_valid():
        return False
    try:
        with transaction.atomic():
            form.save()
    except IntegrityError:
        form.add_error(None, "Someone made that account a moment ago. If it was you, sign in.")
    return not form.errors


@login_required
@SIGN_INS.for_each_address
def account(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused form leaves the signed-in user as they were.
    user = User.objects.get(pk=request.user.pk or 0)
    form: AccountForm | PasswordForm
    if user.is_guest:
        form = AccountForm(request.POST or None, instance=user)
    else:
        form = PasswordForm(user, request.POST or None)
        form.fields["new_password1"].help_text = AccountForm.base_fields["new_password"].help_text
        form.fields["new_password2"].help_text = ""
    if _saved(form):
        update_session_auth_hash(request, user)
        sessions_ended.send(User, user_id=user.pk)
        messages.success(request, f"Saved. You can sign in anywhere as {user.username}.")
        return redirect("home")
    hosting = InstallationForm(instance=Installation.current()) if user.is_host else None
    return render(request, "accounts/account.html", {"form": form, "hosting": hosting})


@login_required
@SIGN_INS.for_each_address
def rename_account(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST or None, instance=User.objects.get(pk=request.user.pk or 0))
    if _saved(form):
        messages.success(request, "Saved.")
        return redirect("account")
    return render(request, "accounts/rename.html", {"form": form})


@require_POST
def hosting(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not (user and user.is_host):
        raise Http404
    chosen = InstallationForm(request.POST, instance=Installation.current()).save()
    messages.success(request, "Sign-up is open." if chosen.open_sign_up else "Sign-up is by invitation.")
    return redirect("account")
