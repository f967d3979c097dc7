"""All that the plugin relies on in Pelican for which Pelican has no setting, signal or document.

Each function has a test of its own name in tests/plugin/test_internals.py.
"""

import copy
import traceback
from collections.abc import Callable, Mapping
from typing import Any

import pelican
from pelican.contents import Article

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


def what_was_read(generator: Any) -> Mapping[str, object]:
    """Map each source that Pelican tried, by its path from PATH, to its content or to None."""
    outcomes: Mapping[str, object] = generator.context["generated_content"]
    return outcomes


def static_files(generator: Any) -> list[Any]:
    return list(generator.context["staticfiles"])


def linked_files(generator: Any) -> set[str]:
    """Return what texts link to with {static}. Pelican copies those whatever the settings say."""
    return set(generator.context["static_links"])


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


def _is_pelicans(function: object) -> bool:
    # A wrapper may copy a function's name and module, but not its file.
    code = getattr(function, "__code__", None)
    return code is not None and code.co_filename == pelican.contents.__file__
