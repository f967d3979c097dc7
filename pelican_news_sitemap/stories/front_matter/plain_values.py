"""Whether a value is one that its field plainly takes. "Lang: Because we must." is prose."""

import re
import zoneinfo

from ...values import languages, rules, text
from ..addresses import CANONICAL_FIELDS
from ..exclusions import FLAG_FIELDS, ROBOTS_FIELDS, SECRET_FIELD
from ..fields import is_of_no_use
from ..settings import Settings
from .dates import is_whole_date

_ADDRESS_FIELDS = ("url", "save_as")  # The address is Pelican's, whatever they say.
_LINK = r"\S*(?:/|\.\w)\S*"
_WHOLE_ADDRESS = r"(?i)https?://|[{|]\w+[|}]"
_DIRECTIVE = r"[\w-]++(?: ?:.*)?"
_LONGEST_PASSPHRASE = 3  # Words.


def takes_plainly(name: str, value: str, settings: Settings) -> bool:
    """A field that has no form of its own takes any words."""
    if not value or name in _ADDRESS_FIELDS:
        return False
    if name == "status":
        return value.lower() == "published"  # One that withholds needs no second judgement.
    if name in ("date", "modified"):
        return is_whole_date(value)
    if name == "timezone":
        return _is_a_zone(value)
    if name in ("lang", "news_language"):
        return _is_a_language(value, settings)
    if name in FLAG_FIELDS:
        return text.flag(value) is not None
    if name in ROBOTS_FIELDS:
        return all(re.fullmatch(_DIRECTIVE, each) for each in text.items(value))
    if name in CANONICAL_FIELDS:
        return bool(re.fullmatch(_LINK, value))
    if name == SECRET_FIELD:
        return len(value.split()) <= _LONGEST_PASSPHRASE
    if name == "slug":
        return " " not in value
    if name in settings.image_fields and not name.startswith("news_"):
        return bool(re.search(_WHOLE_ADDRESS, value)) or rules.is_named_as_picture(value)
    return not is_of_no_use(name, value)


def _is_a_language(value: str, settings: Settings) -> bool:
    """In an interview with someone called Lang, "No", "Yes" and "Why" are codes too."""
    tag = languages.normal_tag(value)
    is_a_word = value.istitle() and (len(value) == len("Yes") or text.flag(value) is not None)
    return tag in settings.languages or bool(languages.news_code(tag) and not is_a_word)


def _is_a_zone(name: str) -> bool:
    try:
        zoneinfo.ZoneInfo(name)
    except (ValueError, KeyError, OSError):
        return False
    return True
