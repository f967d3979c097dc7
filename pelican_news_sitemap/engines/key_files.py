"""IndexNow's key files: in the output, and on the live site."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..sitemap.atomic import read_if_possible
from ..values import rules, urls
from ..values.errors import CannotRun
from ..values.problems import short_path
from ..web.client import BOT_WALL_FIX, RequestFailed
from .calls import Caller

_KEY_FILE_BYTES = 1024
_DEPLOY_IT = "Set NEWS_SITEMAP_INDEXNOW_KEY to this key, then build and deploy."
_TRY_AGAIN = "Check the site, then run again."


class KeyFile(NamedTuple):
    key: str
    url: str

    def covers(self, address: str) -> bool:
        return address.startswith(urls.folder(self.url))


def keys_beside(index: Path) -> list[str]:
    """Return the keys whose files lie beside an index, newest first. An old key leaves its file."""
    found = []
    for path in index.parent.glob("*.txt"):
        with suppress(ValueError):
            key = rules.indexnow_key(path.stem)
            if rules.holds_key(read_if_possible(path, _KEY_FILE_BYTES), key):
                found.append((path.stat().st_mtime, key))
    if not found:
        raise CannotRun(
            f"--indexnow finds no key file beside {short_path(index)}. "
            "Set NEWS_SITEMAP_INDEXNOW_KEY and build again, or give --indexnow-key KEY."
        )
    return [key for _, key in sorted(found, reverse=True)]


def places(keys: Sequence[str], index_url: str) -> list[KeyFile]:
    """Return where a key file may be: beside the index, or at the root."""
    folders = (urls.folder(index_url), urls.root(index_url))
    return [KeyFile(key, f"{folder}{key}.txt") for key in keys for folder in folders]


class LiveKeys:
    def __init__(self, site: Caller) -> None:
        self._site = site
        self.why_not_live = cache(self._ask)

    def _ask(self, file: KeyFile) -> str:
        """Say why the key is not live there, with the fix, or nothing."""
        try:
            response = self._site.get(file.url, urls.root(file.url), _KEY_FILE_BYTES)
        except RequestFailed as error:
            return f"{error}. {_TRY_AGAIN}"
        if response.is_bot_wall:
            return f"{response.describe()}. {BOT_WALL_FIX}"
        if not response.is_success:
            return f"{response.describe()}. {_TRY_AGAIN if response.is_busy else _DEPLOY_IT}"
        if not rules.holds_key(response.body, file.key):
            return f"The file holds other text. {_DEPLOY_IT}"
        return ""
