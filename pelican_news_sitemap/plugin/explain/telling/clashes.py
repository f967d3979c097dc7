"""A file that Pelican would write twice, with the stories behind that and the fix."""

from collections.abc import Iterable, Sequence, Set
from operator import attrgetter

from ....values.problems import joined
from ...reading.names import content_name, source_of
from .. import keys
from ..messages import MOST_NAMES, Message
from ..running.scratch_writer import Maker, ScratchWriter


def clash(file: str, writer: ScratchWriter, waiting: Set[str]) -> Message:
    makers = writer.makers[file]
    if makers[0].period and all(each.period == makers[0].period for each in makers):
        return _split_period(file, writer, waiting)
    names = _few(sorted(each.name for each in makers))
    text = f"{names} are {'both' if len(makers) == 2 else 'all'} saved as {file}"
    text += ", which stops the build."
    # The shortest list is the likeliest to be the slip. One of all stories is no story's doing.
    lists = sorted((each.listed for each in makers if each.has_label or each.period), key=len)
    if listed := list(dict.fromkeys(content_name(each) for ones in lists for each in ones)):
        text += f" That comes from {_few(listed)}."

    fix = "Give each a path of its own in the settings."
    if any(each.content for each in makers):
        fix = "Give one another Slug or Save_as, or a Lang if it is a translation."
    elif any(each.has_label for each in makers):
        fix = "Rename the category, tag or author, or give each a path of its own in the settings."
    source = source_behind(makers, waiting)
    if writer.main and (original := _original_without_lang(makers)):
        language = writer.main.run.pelican_settings["DEFAULT_LANG"]
        cause = f"{original.name} has no Lang, so each subsite takes it for its own"
        fix = f"{cause}; add Lang: {language} to it."
        source = source if source in waiting else source_of(original.content)
    return Message("error", f"{text} {fix}", keys.clash(file), source)


def source_behind(makers: Iterable[Maker], waiting: Set[str]) -> str:
    """Choose a source without which one of these files would not be written."""
    groups = [{*map(source_of, each.listed or filter(None, [each.content]))} for each in makers]
    only_waiting = [group for group in groups if group and group <= waiting]
    alone = [group for group in groups if len(group) == 1]
    return max((min(group) for group in only_waiting or alone), default="")


def _split_period(file: str, writer: ScratchWriter, waiting: Set[str]) -> Message:
    """Pelican sorts by instant, and groups by the day as typed. So another day can part a day."""
    parts = [each.listed for each in writer.makers[file]]
    by_date = attrgetter("date")
    first = min((max(each, key=by_date) for each in parts), key=by_date)
    last = max((min(each, key=by_date) for each in parts), key=by_date)
    articles = writer.run.generator.context["articles"]
    between = (each for each in articles if first.date <= each.date <= last.date)
    stories = list(dict.fromkeys((first, last, *between)))
    names = _few([f"{content_name(each)} ({each.date.isoformat()[-6:]})" for each in stories])
    text = (
        f"Pelican writes {file} twice, which stops the build, as the dates of {names} have "
        "different offsets. Write each Date in the same offset."
    )
    sources = list(map(source_of, stories))
    source = next((each for each in sources if each in waiting), sources[0])
    return Message("error", text, keys.clash(file), source)


def _few(names: list[str]) -> str:
    if len(names) > MOST_NAMES + 1:
        names = [*names[:MOST_NAMES], f"{len(names) - MOST_NAMES:,} more"]
    return joined(names)


def _original_without_lang(makers: Sequence[Maker]) -> Maker | None:
    """Of a story and its translation, return the one that names no language."""
    slugs = {getattr(each.content, "slug", None) for each in makers}
    if len(slugs) > 1 or None in slugs:
        return None
    lacking = [each for each in makers if "lang" not in each.content.metadata]
    return lacking[0] if len(lacking) == 1 else None
