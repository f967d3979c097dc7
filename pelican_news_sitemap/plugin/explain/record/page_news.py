"""The changes to pages, in an editor's words."""

from collections.abc import Sequence

from ....stories.remarks.surprises import IN_EACH_LANGUAGE
from ....values.problems import Remark, counted, joined, short_path
from .. import keys
from ..messages import MOST_NAMES, Message, message_on
from ..telling.explanation import Explanation
from .comparison import Change, Comparison
from .pages import whole_address


def message_of(change: Change, comparison: Comparison, explanation: Explanation) -> Message:
    address = whole_address(change.page, explanation)
    key = keys.of_page(change.page.address, change.event)
    decision = comparison.decisions.get(change.name)
    source = decision.article.source if decision else ""
    paths = [short_path(comparison.output.path(file)) for file in change.left]
    delete = f"delete {joined(paths)}, and any list or feed that held only this story"

    def changed(text: str) -> Message:
        return Message("warning", text, key, source, page="changed")

    def live(text: str) -> Message:
        return Message("warning", text, key, source).as_still_public(address)

    if not decision:
        fault = f"an earlier build left the page of {change.name}, which is now deleted or ignored"
        return live(f"{fault}; {delete}.")
    match change.event:
        case "left":
            return live(f"an earlier build left its page; {delete}.")
        case "other language":
            fault = f"{change.withdrawn} has been withdrawn or deleted, but this language has not"
            return live(f"{fault}. {IN_EACH_LANGUAGE}")
        case "moved":
            return changed(_moved(change, paths, comparison, explanation))
        case "down" if decision.reason == "unreadable":
            state = "stays as an earlier build left it" if paths else "is gone"
            return changed(f"its page at {address} {state}, until it is mended.")
        case "down" if paths:
            fault = "its Date is now to come, but an earlier build left its page"
            return live(f"{fault}. Correct the Date, or else {delete}.")
        case "down":
            fault = f"its page at {address} is gone, as its Date is now to come"
            return changed(f"{fault}. If it is only corrected, put Date back.")
        case _:  # It is late.
            sentence = (
                f"is too old for the sitemap, although the story is newly published, at {address}, "
                "so Google News will not hear of it. If it is news, set Date to the time of "
                "publication."
            )
            remark = Remark("date", decision.article.date.text, sentence)
            return message_on(decision.article, "remark", remark)._replace(key=key)


def still_deployed(
    change: Change, comparison: Comparison | None, explanation: Explanation
) -> Message:
    """Word a withdrawal that the stopped build holds up."""
    decision = comparison.decisions.get(change.name) if comparison else None
    source = decision.article.source if decision else ""
    fault = f"{change.name} is withdrawn, but no page changes while the build is stopped"
    key = keys.of_page(change.page.address, change.event)
    message = Message("warning", f"{fault}. Mend what stops it.", key, source)
    return message.as_still_public(whole_address(change.page, explanation))


def few_of_each_kind(news: Sequence[tuple[Change, Message]]) -> list[tuple[Change, Message]]:
    """Where one thing has happened to many pages, the last that is named counts the rest."""
    shown = []
    for event in dict.fromkeys(change.event for change, _ in news):
        alike = [each for each in news if each[0].event == event]
        shown += alike[:MOST_NAMES]
        if rest := alike[MOST_NAMES:]:
            change, message = shown.pop()
            more = f" The same holds for {counted(len(rest), 'more article')}."
            more += " DELETE_OUTPUT_DIRECTORY = True removes them all." if event == "left" else ""
            shown.append((change, message._replace(text=message.text + more)))
    return shown


def _moved(
    change: Change, paths: Sequence[str], comparison: Comparison, explanation: Explanation
) -> str:
    old = change.page
    old_address = whole_address(old, explanation)
    new_address = whole_address(comparison.pages[change.name], explanation)
    words = f"has moved to {new_address}, so {old_address} is dead."
    if paths:
        words = (
            f"has moved to {new_address}, so the page at {old_address} gets no more corrections."
        )
    with_old_slug = comparison.output.page_with_slug(comparison.decisions[change.name], old.slug)
    if with_old_slug == old.own_file:
        words += f" To keep that address, give it Slug: {old.slug}"
    else:
        words += " To keep that address, undo the change"
    return words + (f"; or else delete {joined(paths)}." if paths else "; or else redirect it.")
