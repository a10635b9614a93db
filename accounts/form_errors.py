"""Django's own messages for a form's errors, in the words that the rest of Tenfoot uses."""

from django import forms

_MESSAGES = {
    "invalid_choice": "That is not one of the choices now. Choose again.",
    "max_length": "That is %(show_value)d characters, and the most is %(limit_value)d.",
    "min_value": "Enter %(limit_value)s or more.",
    "max_value": "Enter %(limit_value)s or less.",
    "null_characters_not_allowed": "That has a hidden character in it. Type it again.",
}


def _if_left_out(field: forms.Field) -> str:
    match field:
        case forms.BooleanField():
            return "Tick this to go on."
        case forms.MultipleChoiceField():
            return "Tick at least one."
        case forms.ChoiceField():
            return "Choose one."
        case forms.FileField():
            return "Choose a file."
        case forms.IntegerField():
            return "Enter a number."
    return "Fill this in."


def reword_errors(field: forms.Field) -> None:
    # A message that the field was given stays. Those are plain strings, where Django's are lazy translations.
    given = {code: message for code, message in field.error_messages.items() if isinstance(message, str)}
    ours = _MESSAGES | {"required": _if_left_out(field)}
    if isinstance(field, forms.FileField):
        del ours["max_length"]  # There it is the file's name, and has other parameters.
    field.error_messages = {**field.error_messages, **ours, **given}


class PlainErrors(forms.BaseForm):
    def full_clean(self) -> None:
        # Not in __init__, since many forms add their fields after that.
        for field in self.fields.values() if self.is_bound else ():
            reword_errors(field)
        super().full_clean()
