"""A build's outcome in Pelican's log."""

import logging

from ..reading import internals  # Pelican comes before the logger, or --fatal would not apply.
from .outcome import Outcome

logger = logging.getLogger("pelican.plugins.news_sitemap")


def tell(outcome: Outcome) -> None:
    """Log every message, even though --fatal makes the first of them raise."""
    # In Pelican 4.9, --fatal does not apply to logger.log().
    messages = [(logger.error, message) for message in outcome.errors]
    messages += [(logger.warning, message) for message in outcome.warnings]
    if outcome.why_build_fails:
        messages.append((logger.error, outcome.why_build_fails))
    is_quiet = not logger.isEnabledFor(logging.ERROR)

    fatal = None
    for log, message in messages:
        try:
            log("%s", _encodable(message))
        except RuntimeError as error:
            fatal = error
        if is_quiet and (log == logger.error or outcome.why_build_fails or fatal):
            # -q lets only this level through, and --fatal ignores it.
            logger.critical("%s", _encodable(message))
    if outcome.summary and logger.isEnabledFor(logging.WARNING):
        internals.console().out(_encodable(outcome.summary), highlight=False)
    if fatal:
        raise fatal


def _encodable(message: str) -> str:
    encoding = internals.console().encoding
    return message.encode(encoding, "backslashreplace").decode(encoding)
