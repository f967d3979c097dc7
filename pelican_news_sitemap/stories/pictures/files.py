"""What the choice of a picture needs to know of a site's files."""

from typing import Protocol

from .size import Measurement


class PictureFiles(Protocol):
    @property
    def base(self) -> str:
        """The site's address, with no last slash."""

    @property
    def content_folder(self) -> str: ...

    @property
    def main(self) -> "PictureFiles | None":
        """The main site's files, if these are a subsite's."""

    def static_file(self, source: str) -> tuple[str, str] | None:
        """Return the url and save_as of the static file that has this source."""

    def file_behind(self, name: str) -> str:
        """Return where to read a file that the output will have, or "" if it will have none."""

    def measure(self, file: str) -> Measurement:
        """Measure a picture's file. No file is read twice in a build."""

    def is_in_theme(self, name: str) -> bool:
        """Tell whether a name in the output belongs to the theme's static folder."""

    def files_ending_in(self, path: str) -> list[str]:
        """Return the place in the output of each static file whose path so ends, or a theme's."""
