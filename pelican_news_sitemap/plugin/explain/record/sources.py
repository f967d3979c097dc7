"""The published sources as the record keeps them, and what has changed since the last run."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ....stories.records import Article, Decision
from ....stories.typed import read_text


class Source(NamedTuple):
    text: str  # A digest.
    story: str  # A digest of what its languages have in common, if the site ties them.
    language: str


Sources = Mapping[str, Source]  # By their names.


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class Changes:
    """With no earlier sources, as on a first run, nothing has changed."""

    def __init__(self, earlier: Sources | None, decisions: Iterable[Decision]) -> None:
        self.published = _published(decisions, earlier or {})
        self._has_earlier = earlier is not None
        self._earlier = self.published if earlier is None else earlier
        self._earlier_texts = {each.text for each in self._earlier.values()}
        self._withdrawn = _withdrawn(self._earlier, self.published)

    def is_changed(self, article: Article) -> bool:
        source = self.published.get(article.name)
        return source.text not in self._earlier_texts if source else article.name in self._earlier

    def is_unchanged(self, article: Article) -> bool:
        """On a first run, a story is not known to be either."""
        return self._has_earlier and not self.is_changed(article)

    def is_new(self, article: Article) -> bool:
        return self.is_changed(article) and article.name not in self._earlier

    def withdrawn_languages_of(self, article: Article) -> list[str]:
        """Name the sources of a published story's other languages that have just been withdrawn."""
        source = self.published.get(article.name)
        if not (source and source.story and article.status == "published"):
            return []
        return self._withdrawn.get(source.story, [])


def _published(decisions: Iterable[Decision], earlier: Sources) -> Sources:
    sources = {}
    for decision in decisions:
        article = decision.article
        if article.status == "published" and article.source and not article.is_copy:
            text = digest(read_text(article.source))
            sources[article.name] = Source(
                text, article.story and digest(article.story), article.language
            )
        elif decision.reason == "unreadable" and article.name in earlier:
            sources[article.name] = earlier[article.name]  # A typo withdraws and renews nothing.
    return sources


def _withdrawn(earlier: Sources, published: Sources) -> dict[str, list[str]]:
    """Group by story those that are gone. One that was renamed has its text or its place still."""
    texts = {each.text for each in published.values()}
    places = {(each.story, each.language) for each in published.values()}
    by_story: dict[str, list[str]] = {}
    for name, (text, story, language) in sorted(earlier.items()):
        if name not in published and text not in texts and (story, language) not in places:
            by_story.setdefault(story, []).append(name)
    return by_story
