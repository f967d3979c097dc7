"""The names and addresses of a sitemap's files."""

from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from ..values import rules, urls

_INDEX_ENDING = "-index"


@dataclass(frozen=True, eq=False, repr=False)
class Layout:
    """Where one index and its parts are, on disk and on the web."""

    first_part: Path
    folder_url: str
    max_urls: int = rules.MAX_ENTRIES
    stylesheet: str = ""  # What the xml-stylesheet instruction says.

    @property
    def folder(self) -> Path:
        return self.first_part.parent

    @property
    def index(self) -> Path:
        return self.first_part.with_stem(self.first_part.stem + _INDEX_ENDING)

    @property
    def index_url(self) -> str:
        return self.url(self.index)

    @property
    def css(self) -> Path:
        return self.first_part.with_suffix(".css")

    def part(self, number: int) -> Path:
        if number == 1:
            return self.first_part
        return self.first_part.with_stem(f"{self.first_part.stem}-{number}")

    def files(self, part_count: int) -> list[Path]:
        return [self.index, *map(self.part, range(1, part_count + 1))]

    def later_part_number(self, name: str) -> int:
        """Return the number of the second or later part that has this name, or 0."""
        digits = name.removeprefix(f"{self.first_part.stem}-").removesuffix(self.first_part.suffix)
        if digits.isdecimal() and self.part(int(digits)).name == name:
            return int(digits)
        return 0

    def url(self, path: Path) -> str:
        return self.folder_url + urls.escape_name(path.name)

    def path(self, url: str) -> Path:
        """Return the file that has this address in the sitemap's folder."""
        return self.folder / unquote(url.rpartition("/")[2], errors="surrogateescape")

    def with_css(self) -> "Layout":
        href = urls.escape_name(self.css.name).replace("&", "%26")
        return replace(self, stylesheet=f'type="text/css" href="./{href}"')


def is_index_name(name: str) -> bool:
    return name.lower().endswith(f"{_INDEX_ENDING}.xml")


def layout_of_index(index: Path, first_part_url: str) -> Layout | None:
    """Return the layout that has this index and this first part, if there is one."""
    stem = index.stem.removesuffix(_INDEX_ENDING)
    if stem in ("", index.stem):
        return None
    layout = Layout(index.with_stem(stem), urls.folder(first_part_url))
    return layout if layout.url(layout.first_part) == first_part_url else None
