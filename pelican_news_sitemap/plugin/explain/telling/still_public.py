"""A story that is public against its editor's will, as Pelican did not read its Status."""

from collections.abc import Iterator

from ....stories.addresses import address_of
from ....stories.decisions import LISTABLE_STATUSES
from ....stories.front_matter.losses import PAGE_STAYS, problem_of
from ....stories.front_matter.lost_fields import lost_fields
from ....stories.records import Decision
from .. import keys
from ..messages import Message, message_on


def still_public(decision: Decision) -> Iterator[Message]:
    """It is a fault at any age. So it is for a waiting story, while there is time to mend it."""
    article = decision.without_clock.article  # A waiting story has the paths that it will get.
    gets_a_page = article.status in (*LISTABLE_STATUSES, "hidden") and article.save_as
    if not gets_a_page or article.is_copy or article.overwritten_by:
        return
    lost = lost_fields(article, article.content.head(), decision.settings)
    for field in (each for each in lost if each.withholds and not each.may_be_text):
        message = message_on(article, "warning", problem_of(field, PAGE_STAYS))
        address, _ = address_of(article, decision.settings)
        if article.status == "waiting":
            text = f"will be public when it is due, at {address}: {message.text}"
            yield message._replace(text=text, key=keys.before_it_is_due(message.key))
        else:
            yield message.as_still_public(address)
