"""The originals of translations. Pelican does not link a pair of which one is withheld."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from pelican.contents import Article

from ...values import languages, text
from . import dates, internals
from .runs import Run


class Originals:
    """The main site's originals. A subsite makes drafts of the stories in other languages."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._language = _language(run.pelican_settings["DEFAULT_LANG"])
        translation_id = run.pelican_settings["ARTICLE_TRANSLATION_ID"]
        self._shared_names = list(map(str, text.leaves(translation_id or None)))

    def story_of(self, content: Any) -> str:
        """Return what all of a story's languages have in common."""
        return "\n".join([str(getattr(content, name, "")) for name in self._shared_names])

    def withheld_for(self, content: Any, story: str) -> Any:
        """Return the original of a translation, if that is not published."""
        for other in self._withheld.get(story, ()):
            if self._translates(content, other) and not self._has_published(story, other):
                return other
        return None

    def published_for(self, content: Any) -> Any:
        """Return the original of a translation, if Pelican has linked the two."""
        return next(
            (each for each in content.translations if self._translates(content, each)), None
        )

    def has_other_language(self, content: Any) -> bool:
        """Tell whether a story would share the window with another of its languages."""
        window = self._run.settings.window(0)
        own = dates.published(content)
        for other in self._read.get(self.story_of(content), ()):
            theirs = dates.published(other)
            overlaps = own.start < window.leaves(theirs) and theirs.start < window.leaves(own)
            is_other = other.source_path != content.source_path and other.lang != content.lang
            if overlaps and is_other:
                return True
        return False

    def _translates(self, content: Any, other: Any) -> bool:
        if _is_marked(other) or _language(content.lang) == _language(other.lang):
            return False
        return _is_marked(content) or _language(other.lang) == self._language

    def _has_published(self, story: str, original: Any) -> bool:
        """A draft may be only the next version of a published original."""
        return (story, _language(original.lang)) in self._published

    @cached_property
    def _withheld(self) -> dict[str, list[Any]]:
        return self._by_story(self._run.unpublished)

    @cached_property
    def _published(self) -> set[tuple[str, str]]:
        published = (each for each in self._run.contents if each.status == "published")
        return {(self.story_of(each), _language(each.lang)) for each in published}

    @cached_property
    def _read(self) -> dict[str, list[Any]]:
        """The published stories, also those that the main site leaves to a subsite."""
        read = internals.what_was_read(self._run.generator).values()
        articles = (each for each in read if isinstance(each, Article))
        return self._by_story(each for each in articles if each.status == "published")

    def _by_story(self, contents: Iterable[Any]) -> dict[str, list[Any]]:
        by_story: dict[str, list[Any]] = {}
        for content in contents if self._shared_names else ():
            by_story.setdefault(self.story_of(content), []).append(content)
        return by_story


def _is_marked(content: Any) -> bool:
    """Tell whether the article calls itself a translation."""
    return bool(text.flag(content.metadata.get("translation")))


def _language(typed: object) -> str:
    return languages.normal_tag(languages.typed_tag(typed))
