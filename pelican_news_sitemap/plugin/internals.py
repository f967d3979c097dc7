"""All that the plugin relies on in Pelican for which Pelican has no setting, signal or document.

Each function has a test of its own name in tests/plugin/test_internals.py.
"""

import traceback
from collections.abc import Callable, Mapping
from typing import Any

import pelican


def is_autoreloading() -> bool:
    frames = (frame for frame, _ in traceback.walk_stack(None))
    return any(frame.f_code is pelican.autoreload.__code__ for frame in frames)


def has_own_paths(content: Any) -> bool:
    return hasattr(content, "override_url") or hasattr(content, "override_save_as")


def own_save_as(content: Any) -> str:
    return str(getattr(content, "override_save_as", "") or "")


def what_was_read(generator: Any) -> Mapping[str, object]:
    """Map each source that Pelican tried, by its path from PATH, to its content or to None."""
    outcomes: Mapping[str, object] = generator.context["generated_content"]
    return outcomes


def static_files(generator: Any) -> list[Any]:
    return list(generator.context["staticfiles"])


def replace_writing(generator: Any, instead: Callable[[], None]) -> None:
    generator.generate_output = lambda writer: instead()
