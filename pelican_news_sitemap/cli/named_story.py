"""What `explain` adds for a story that was named: its entry and its pictures."""

from ..sitemap.entry import NewsEntry, as_dict
from ..stories.pictures.in_text import Verdict
from ..stories.pictures.report import PictureReport
from ..stories.records import Decision, Picture
from ..values.problems import counted, quoted
from .terminal import say
from .wording import picture_detail, picture_size

_OTHERS_SHOWN = 10


def entry_as_json(entry: NewsEntry, report: PictureReport) -> dict[str, object]:
    picture = None
    if report.chosen:
        first = report.chosen[0]
        picture = _place_and_size(first) | {"field": first.field, "detail": picture_detail(first)}
    return {
        "entry": as_dict(entry),
        "picture": picture,
        "other_pictures": [
            _place_and_size(each.picture) | {"verdict": _label(each), "reason": each.reason}
            for each in report.others[:_OTHERS_SHOWN]
        ],
        "other_pictures_total": len(report.others),
    }


def print_entry(decision: Decision, entry: NewsEntry, report: PictureReport) -> None:
    verb = "is" if decision.entry else "would be"
    say(f"The entry of {decision.article.name} {verb}:")
    for name, value in as_dict(entry._replace(images=(), alternates=())).items():
        _print_row(name, str(value))
    for code, address in entry.alternates:
        _print_row("alternate", f"{code} {address}")
    _print_pictures(report)
    print()


def _print_pictures(report: PictureReport) -> None:
    for picture in report.chosen:
        _print_row("image", picture.address)
        _print_row("picture", picture_detail(picture))
    if not report.chosen:
        _print_row("picture", picture_detail(None))
    if report.why_second_choice:
        _print_row("", f"a second choice, as {report.why_second_choice}; the text has no good one")
    for each in report.others[:_OTHERS_SHOWN]:
        picture = each.picture
        words = f"{quoted(picture.address)} ({picture_size(picture)}): {each.reason}"
        _print_row(_label(each), words)
    if rest := report.others[_OTHERS_SHOWN:]:
        _print_row("", f"and {counted(len(rest), 'more picture')} of the text")


def _label(verdict: Verdict) -> str:
    return "lost" if verdict.rank == "good" else verdict.rank


def _place_and_size(picture: Picture) -> dict[str, object]:
    width, height = picture.size or (None, None)
    return {"url": picture.address, "width": width, "height": height}


def _print_row(name: str, value: str) -> None:
    say(f"  {name:<14}{value}")
