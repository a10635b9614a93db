"""Text without its case, its accents and the commas in its numbers.

It is done here because the two databases would each do it their way.
"""

import re
import unicodedata

from campaigns.fields import same_name

# Letters that Unicode does not take apart.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "−": "-"}
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


def fold(text: str) -> str:
    text = _THOUSANDS.sub("", text)
    if text.isascii():
        return " ".join(text.lower().split())
    apart = unicodedata.normalize("NFD", same_name(text))
    return "".join(letter for letter in apart if not unicodedata.combining(letter)).translate(_PLAIN)
