"""Pelican's own writing, done in a scratch folder. It goes on past a failure, and notes each."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

from pelican.generators import (
    ArticlesGenerator,
    PagesGenerator,
    StaticGenerator,
    TemplatePagesGenerator,
)
from pelican.writers import Writer

from ...reading import internals
from ...reading.names import content_name
from ...reading.runs import Run

Step = Literal["template", "render", "write", "feed", "copy", "generate"]
Theme = Literal["all", "text files", "nothing"]  # What is rendered. All other pages stay blank.


class Maker(NamedTuple):
    """What a file is written for."""

    name: str
    content: Any = None  # The article or page, unless the file is a list or a template's.
    listed: Sequence[Any] = ()
    has_label: bool = False  # It lists a category, a tag or an author.
    period: Sequence[int] = ()  # The year, the month or the day that it is the archive of.


class Failure(NamedTuple):
    step: Step
    error: Exception
    maker: Maker
    file: str = ""


class ScratchWriter(Writer):  # type: ignore[misc]  # Pelican has no types.
    """The writer of one site."""

    def __init__(self, run: Run, main: "ScratchWriter | None", theme: Callable[[], Theme]) -> None:
        super().__init__(run.pelican_settings["OUTPUT_PATH"], run.pelican_settings)
        self.run = run
        self.makers: dict[str, list[Maker]] = defaultdict(list)  # By their file.
        self.failures: list[Failure] = []
        self.main = main  # The main site's, if this is a subsite's.
        self._theme = theme
        self._file = ""  # The one that is being written.

    def take_over(self, generator: Any) -> None:
        """Have one of Pelican's generators write here, and any other write nothing."""
        instead: Callable[[], None] = _do_nothing
        if isinstance(generator, ArticlesGenerator | PagesGenerator | TemplatePagesGenerator):
            instead = partial(self._generate, generator, generator.generate_output)
        elif isinstance(generator, StaticGenerator):
            instead = partial(self._copy_missing_files, generator)
        internals.replace_writing(generator, instead)

    def will_keep(self, path: Path) -> bool:
        """Tell whether a file that is in the real output would outlast the start of a build."""
        if self.main and not self.main.will_keep(path):
            return False
        output = self.run.settings.output
        holds_sources = Path(self.settings["PATH"]).resolve().is_relative_to(output.resolve())
        if holds_sources or not self.settings["DELETE_OUTPUT_DIRECTORY"]:
            return True
        top, *_ = Path(os.path.relpath(path, output)).parts or [""]
        return top == ".." or top in self.settings["OUTPUT_RETENTION"]

    def leaves(self, name: str) -> bool:
        """Tell whether the real output has this file now, and a build would not delete it."""
        path = self.run.settings.output / name
        return os.path.isfile(path) and self.will_keep(path)

    def write_file(self, name: Any, template: Any, context: Any, *args: Any, **more: Any) -> None:
        content = more.get("article") or more.get("page")
        label = next((more[kind] for kind in ("tag", "category", "author") if kind in more), None)
        if content:
            maker = Maker(content_name(content), content)
        else:
            listed, period = more.get("articles", ()), internals.period_of_list(context)
            maker = Maker(_list_name(label, template), None, listed, bool(label), period)
        self._file = str(name)
        noted = SimpleNamespace(render=partial(self._render, template, maker))
        try:
            super().write_file(name, noted, context, *args, **more)
        except Exception as error:
            if content or not (label and internals.is_passed_over(label, error)):
                self.failures.append(Failure("write", error, maker, self._file))

    def write_feed(
        self, elements: Any, context: Any, path: Any = None, *args: Any, **more: Any
    ) -> Any:
        title = internals.title_of_feed(more)
        maker = Maker(f'the feed of "{title}"' if title else "a feed", None, elements, bool(title))
        file = os.path.normpath(path or "")
        self.makers[file].append(maker)
        try:
            return super().write_feed(elements, context, path, *args, **more)
        except Exception as error:
            in_feed = elements[: self.settings["FEED_MAX_ITEMS"]]
            refused = [story for story in in_feed if not self._fits_a_feed(story, context)]
            if not refused:
                self.failures.append(Failure("write", error, maker, file))
            return None

    def _render(self, template: Any, maker: Maker, context: Mapping[str, Any]) -> str:
        """Pelican calls this for each page of a paginated list."""
        self._file = os.path.normpath(context["output_file"])
        self.makers[self._file].append(maker)
        is_text_file = self._file.endswith(".txt")  # A decision may turn on robots.txt.
        try:
            if self._theme() == "all" or (self._theme() == "text files" and is_text_file):
                return str(template.render(context))
            if maker.content:  # A file that is linked with {attach} gets its address now.
                maker.content.get_content(self.run.link_root)
        except Exception as error:
            self.failures.append(Failure("render", error, maker, self._file))
        return ""

    def _generate(self, generator: Any, write: Callable[[Writer], None]) -> None:
        if self._theme() == "nothing":
            internals.load_no_templates(generator)
        for content in _contents_of(generator, self.run):
            # One from the cache has the settings of a real build, and a plugin may write there.
            content.settings["OUTPUT_PATH"] = self.output_path
            self._load_template(content, generator)
        try:
            write(self)
        except Exception as error:
            self.failures.append(Failure("generate", error, Maker(type(generator).__name__)))

    def _load_template(self, content: Any, generator: Any) -> None:
        """Pelican loads it outside the writer, where a failure would hide every later one."""
        template = str(content.template)
        try:
            internals.load_own_template(generator, content)
        except Exception as error:
            maker = Maker(content_name(content), content)
            self.failures.append(Failure("template", error, maker, template))

    def _fits_a_feed(self, story: Any, context: Any) -> bool:
        try:
            Writer(self.output_path, self.settings).write_feed([story], context, ".one-story-feed")
        except Exception as error:
            self.failures.append(Failure("feed", error, Maker(content_name(story), story)))
            return False
        return True

    def _copy_missing_files(self, generator: Any) -> None:
        """Only a missing file can stop Pelican's copying, and the others may be gigabytes."""
        for static in internals.static_files(generator):
            if os.path.exists(static.source_path) or ".." in Path(static.save_as).parts:
                continue
            try:
                if self.leaves(static.save_as):
                    earlier_copy = Path(self.output_path, static.save_as)
                    earlier_copy.parent.mkdir(parents=True, exist_ok=True)
                    earlier_copy.touch()
                internals.copy_alone(generator, static)
            except OSError as error:
                self.failures.append(Failure("copy", error, Maker(content_name(static))))


def _do_nothing() -> None:
    pass


def _contents_of(generator: Any, run: Run) -> list[Any]:
    if isinstance(generator, ArticlesGenerator):
        return run.contents
    return run.pages if isinstance(generator, PagesGenerator) else []


def _list_name(label: Any, template: Any) -> str:
    if label:
        return f'the page of the {type(label).__name__.lower()} "{label}"'
    return f"the template {getattr(template, 'name', '')}"
