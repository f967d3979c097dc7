"""All that the plugin relies on in Pelican for which Pelican has no setting, signal or document.

Each function has a test of its own name in tests/plugin/test_internals.py.
"""

import copy
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from types import SimpleNamespace
from typing import Any

import pelican
from pelican.contents import Article
from pelican.readers import (
    DUPLICATES_DEFINITIONS_ALLOWED,
    BaseReader,
    MarkdownReader,
    parse_path_metadata,
)
from pelican.settings import read_settings
from pelican.utils import get_date

# What an article's url and save_as are made by.
_PATH_MAKERS = ("url", "save_as", "url_format", "get_url_setting", "_expand_settings")


def is_autoreloading() -> bool:
    frames = (frame for frame, _ in traceback.walk_stack(None))
    return any(frame.f_code is pelican.autoreload.__code__ for frame in frames)


def has_own_paths(content: Any) -> bool:
    return hasattr(content, "override_url") or hasattr(content, "override_save_as")


def has_pelicans_paths(kind: type) -> bool:
    """Tell whether a class of articles makes its paths with Pelican's own code alone."""
    makers = [vars(each).get(name) for each in kind.__mro__ for name in _PATH_MAKERS]
    functions = [getattr(maker, "fget", maker) for maker in makers if maker is not None]
    return kind is Article and all(map(_is_pelicans, functions))


def is_patched(content: Any) -> bool:
    """Tell whether this one article has been given other code for its paths."""
    return not vars(content).keys().isdisjoint(_PATH_MAKERS)


def own_save_as(content: Any) -> str:
    return str(getattr(content, "override_save_as", "") or "")


def html_as_read(content: Any) -> str:
    """Return a text with its links as typed. To make them whole may log a warning."""
    return str(content._content or "")


def has_yaml_reader(metadata: Mapping[str, object]) -> bool:
    """Tell whether pelican-yaml-metadata had a source, even if it left that to Markdown."""
    return metadata.get("reader") == "yamlmetadata"


def what_was_read(generator: Any) -> Mapping[str, object]:
    """Map each source that Pelican tried, by its path from PATH, to its content or to None."""
    outcomes: Mapping[str, object] = generator.context["generated_content"]
    return outcomes


def files_in(generator: Any, paths: Sequence[str], excluded: Sequence[str]) -> set[str]:
    """Return the files of any ending that Pelican finds there, by their paths from PATH."""
    return set(generator.get_files(paths, exclude=excluded, extensions=False))


def readable_endings(generator: Any) -> set[str]:
    return set(generator.readers.extensions)


def markdown_endings() -> set[str]:
    """Return those that Pelican would read, even if Markdown is not installed."""
    return set(MarkdownReader.file_extensions)


def fields_in_path(content: Any, settings: Mapping[str, Any]) -> Mapping[str, str]:
    """Return the fields that Pelican finds in the names of an article's file and folders."""
    path = content.relative_source_path
    return dict(parse_path_metadata(path, settings)) if path else {}


def read_fields(typed: Mapping[str, Sequence[str]], settings: Any) -> dict[str, Any]:
    """Read each field's lines as Pelican does in Markdown, but none that an article cannot hold."""
    fields = {}
    for name, lines in typed.items():
        is_pelicans_own = name == "settings" or hasattr(Article, name)
        if is_pelicans_own and name not in ("status", "url", "save_as"):
            continue
        is_list = len(lines) > 1 and DUPLICATES_DEFINITIONS_ALLOWED.get(name, True)
        value = BaseReader(settings).process_metadata(name, list(lines) if is_list else lines[0])
        if type(value) is not object:  # That is Pelican's mark for an empty field.
            fields[name] = value
    return fields


def made_anew(content: Any, more: Mapping[str, object], settings: Any) -> Any:
    """Have Pelican make an article again, with more fields. It sends content_object_init."""
    # A date's format may name a locale, which Pelican would set for the whole process.
    metadata = {**content.metadata, **more, "date_format": ""}
    return Article("", metadata, settings, content.source_path)


def console() -> Any:
    """Return the rich console on which Pelican prints its "Done"."""
    return pelican.log.console


def static_files(generator: Any) -> list[Any]:
    return list(generator.context["staticfiles"])


def linked_files(generator: Any) -> set[str]:
    """Return what texts link to with {static}. Pelican copies those whatever the settings say."""
    return set(generator.context["static_links"])


# Only `explain` needs the rest.


def settings_from(file: str, overrides: Sequence[str]) -> dict[str, Any]:
    """Read settings as `pelican -s FILE -e OVERRIDES` does."""
    arguments = pelican.parse_arguments(["-e", *overrides])
    settings: dict[str, Any] = read_settings(file, pelican.get_config(arguments))
    return settings


def with_settings(instance: Any, settings: dict[str, Any]) -> Any:
    """Return a Pelican that runs with other settings, without loading the plugins again."""
    other = copy.copy(instance)
    other.settings = settings
    other.output_path = settings["OUTPUT_PATH"]
    return other


def on_subsite(generator: Any, overrides: Mapping[str, object]) -> Any:
    """Return a copy of a generator that finds the files of a subsite with these settings."""
    other = copy.copy(generator)
    other.settings = generator.settings | overrides
    other.path = other.settings["PATH"]
    vars(other).pop("get_files", None)  # One that was replaced is tied to the original.
    return other


def knows_skip(kind: type = Article) -> bool:
    return "skip" in getattr(kind, "allowed_statuses", ())


def read_date(typed: str) -> datetime:
    """Read a Date as Pelican's readers do, or raise ValueError or ArithmeticError."""
    moment: datetime = get_date(typed.replace("_", " "))
    return moment


def read_alone(generator: Any, source: str) -> tuple[str, dict[str, Any]]:
    """Return a source's text and fields as Pelican reads them, with no word to any plugin."""
    texts = [""]
    fields: dict[str, Any] = {}

    def keep_text(content: str, **unused: object) -> None:
        texts.append(content or "")

    keep_fields = SimpleNamespace(name="", send=lambda sender, metadata: fields.update(metadata))
    readers = generator.readers  # Their own read_file may have been replaced.
    type(readers).read_file(readers, generator.path, source, keep_text, context_signal=keep_fields)
    return texts[-1], fields


def watch_reading(generator: Any, watcher: Callable[[Any], None]) -> None:
    """Show the watcher each sound article or page as it is read, or taken from the cache.

    Pelican then reads in the order of the paths, so that each run fails on the same source.
    """
    get_files, add_source_path = generator.get_files, generator.add_source_path

    def add(content: Any, *args: object, **more: object) -> None:
        watcher(content)
        add_source_path(content, *args, **more)

    generator.get_files = lambda *args, **more: _InOrder(get_files(*args, **more))
    generator.add_source_path = add


def replace_reading(generator: Any, earlier: Any, contents: Mapping[str, Any]) -> None:
    """Have a generator take these contents of an earlier one, by their paths, and read no file."""
    get_files = generator.get_files

    def files(paths: object, exclude: object = None, extensions: object = None) -> Any:
        return list(contents) if extensions is None else get_files(paths, exclude, extensions)

    for content in contents.values():
        content.settings, content._context = generator.settings, generator.context
    generator.get_files = files
    generator.get_cached_data = lambda path, default: None
    generator.readers = copy.copy(earlier.readers)
    generator.readers.read_file = lambda base_path, path, **unused: contents[path]


def load_own_template(generator: Any, content: Any) -> None:
    """Raise what Pelican will for a story's Template, and then give the story the usual one."""
    if content.template != content.default_template:
        own, content.template = content.template, content.default_template
        generator.get_template(own)
        content.template = own


def load_no_templates(generator: Any) -> None:
    """Leave only their names. One that uses a plugin's filter would not load without it."""
    generator.env.get_template = lambda name: SimpleNamespace(name=name)


def title_of_feed(arguments: Mapping[str, object]) -> object:
    """Return the category, tag or author that a call of write_feed is for, if there is one."""
    return arguments.get("feed_title")


def period_of_list(context: Mapping[str, Any]) -> tuple[int, ...]:
    """Return the year, month and day that a call of write_file is for, as far as it has them."""
    return tuple(context.get("period_num", ()))


def with_static_files_of(generator: Any, other: Any) -> Any:
    """Return a copy of a generator that also has another run's static files."""
    both = copy.copy(generator)
    both.context = generator.context | {
        "staticfiles": static_files(generator) + static_files(other)
    }
    return both


def copy_alone(generator: Any, static: Any) -> None:
    """Have Pelican's StaticGenerator copy or link one file, and none of the theme's."""
    alone = copy.copy(generator)
    alone.context = {"staticfiles": [static]}
    alone.settings = generator.settings | {"THEME_STATIC_PATHS": []}
    type(generator).generate_output(alone, None)


def replace_writing(generator: Any, instead: Callable[[], None]) -> None:
    generator.generate_output = lambda writer: instead()


def is_passed_over(label: Any, error: Exception) -> bool:
    """Since 4.12, Pelican goes on if a tag, category or author with no slug has a taken page."""
    return not label.slug and type(error).__name__ == "FileOverwriteFailedError"


class _InOrder(set[str]):
    """It stays a set, since a plugin may call get_files too."""

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(super().__iter__()))


def _is_pelicans(function: object) -> bool:
    # A wrapper may copy a function's name and module, but not its file.
    code = getattr(function, "__code__", None)
    return code is not None and code.co_filename == pelican.contents.__file__
