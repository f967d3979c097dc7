"""Pelican's own writing, done with blank pages in a scratch folder, to see what would stop it."""

import copy
import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pelican.generators import ArticlesGenerator, PagesGenerator, TemplatePagesGenerator
from pelican.writers import Writer

from . import internals
from .collect import is_scheduled
from .names import content_name, source_of
from .runs import Run, Stop

_WRITING_GENERATORS = (ArticlesGenerator, PagesGenerator, TemplatePagesGenerator)
_CLASH_FIX = "Give one another Slug or Save_as, or a Lang if it is a translation."


class _BlankPage:
    """Stands in for a template, and notes the file that it is rendered for."""

    file = ""

    def render(self, context: Mapping[str, Any]) -> str:
        self.file = os.path.normpath(context["output_file"])
        return ""


class Rehearsal(Writer):  # type: ignore[misc]  # Pelican has no types.
    """A writer that adds each failure to its run's stops, and goes on."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.pelican_settings["OUTPUT_PATH"], run.pelican_settings)
        self._run = run
        self._has_feeds = False

    def take_over(self, generator: Any) -> None:
        """Have one of Pelican's generators write here, and any other write nothing."""
        if isinstance(generator, _WRITING_GENERATORS):
            rehearse = partial(self._rehearse, generator, generator.generate_output)
            internals.replace_writing(generator, rehearse)
        else:
            internals.replace_writing(generator, lambda: None)

    def release_embargoes(self) -> None:
        """Write what each scheduled story will add when it is due."""
        generator = self._run.generator
        known = {
            "category": set(dict(generator.categories)),
            "tag": set(generator.tags),
            "author": set(dict(generator.authors)),
        }
        for draft in filter(is_scheduled, self._run.unpublished):
            story = copy.copy(draft)
            story.status = "published"
            if not internals.own_save_as(story):  # That file is written already.
                self.write_file(story.save_as, None, generator.context, article=story)
            if self._has_feeds:
                self._try_in_feed(story, generator.context)
            for kind, label in _labels_of(story) if story.in_default_lang else ():
                if label not in known[kind]:
                    known[kind].add(label)
                    self.write_file(label.save_as, None, generator.context, **{kind: label})

    def write_file(self, name: Any, template: Any, context: Any, *args: Any, **more: Any) -> None:
        content = more.get("article") or more.get("page")
        label = next((more[kind] for kind in ("tag", "category", "author") if kind in more), None)
        maker = content_name(content) if content else _page_name(label, template)
        page = _BlankPage()
        try:
            if content:  # A file that is linked with {attach} gets its address now.
                content.get_content(self._run.link_root)
            super().write_file(name, page, context, *args, **more)
        except Exception as error:
            if content or not (label and internals.is_passed_over(label, error)):
                self._stop(maker, source_of(content) if content else "", page.file, error)
        if page.file:
            self._run.rehearsed.setdefault(page.file, maker)

    def write_feed(
        self, elements: Any, context: Any, path: Any = None, *args: Any, **more: Any
    ) -> Any:
        self._has_feeds = True
        name = os.path.normpath(path or "")
        try:
            feed = super().write_feed(elements, context, path, *args, **more)
        except Exception as error:
            in_feed = elements[: self.settings["FEED_MAX_ITEMS"]]
            refused = [story for story in in_feed if not self._try_in_feed(story, context)]
            if not refused:
                self._stop("a feed", "", name, error)
            return None
        self._run.rehearsed.setdefault(name, "a feed")
        return feed

    def _rehearse(self, generator: Any, write: Callable[[Writer], None]) -> None:
        for content in _contents_of(generator, self._run):
            self._check_template(content, generator)
        try:
            write(self)
        except Exception as error:
            text = f"Pelican would stop as it writes the site: {_words(error)}"
            self._run.stops.append(Stop(text, (text,)))

    def _check_template(self, content: Any, generator: Any) -> None:
        """Pelican's own error names no source, and would hide every later one."""
        if content.template == content.default_template:
            return
        try:
            generator.get_template(content.template)
        except Exception:
            name = content_name(content)
            fault = f'The theme cannot load "{content.template}", the Template of {name}'
            text = f"{fault}, which stops the build. Correct that field, or remove it."
            self._run.stops.append(Stop(text, (text,), source_of(content)))
            content.template = content.default_template

    def _try_in_feed(self, story: Any, context: Any) -> bool:
        try:
            Writer(self.output_path, self.settings).write_feed([story], context, ".trial-feed")
        except Exception as error:
            fault = f"Pelican cannot put {content_name(story)} in a feed, which stops the build"
            text = f"{fault}: {_words(error)}"
            self._run.stops.append(Stop(text, (fault,), source_of(story)))
            return False
        return True

    def _stop(self, maker: str, source: str, file: str, error: Exception) -> None:
        if other := self._run.rehearsed.get(file):
            both = sorted((maker, other))
            fault = f"{both[0]} and {both[1]} are both saved as {file}, which stops the build."
            self._run.stops.append(Stop(f"{fault} {_CLASH_FIX}", ("one file", *both), source))
        else:
            fault = f"Pelican cannot write {file or 'the page'} for {maker}, which stops the build"
            fix = " Give it another Slug or Save_as." if isinstance(error, OSError) else ""
            self._run.stops.append(Stop(f"{fault}: {_words(error)}{fix}", (fault,), source))


def _contents_of(generator: Any, run: Run) -> list[Any]:
    if isinstance(generator, ArticlesGenerator):
        return run.contents
    return run.pages if isinstance(generator, PagesGenerator) else []


def _labels_of(story: Any) -> list[tuple[str, Any]]:
    labels = [("category", story.category)] if hasattr(story, "category") else []
    labels += [("tag", tag) for tag in getattr(story, "tags", ())]
    return labels + [("author", author) for author in getattr(story, "authors", ())]


def _page_name(label: Any, template: Any) -> str:
    if label:
        return f'the page of the {type(label).__name__.lower()} "{label}"'
    return f"the template {getattr(template, 'name', '')}"


def _words(error: Exception) -> str:
    """An OSError's own text would name the scratch folder."""
    words = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
    return f"{words.rstrip('.')}."
