"""What `explain` tells of a story's picture."""

from typing import NamedTuple

from ..values import rules
from ..values.picture_size import Size, read_size
from .records import Picture, Site
from .text_pictures import local_file


class PictureFacts(NamedTuple):
    picture: Picture
    is_remote: bool
    size: Size | None  # Of its file; for a remote one, in its tag.

    @property
    def is_too_small(self) -> bool:
        """For a large preview."""
        return self.size is not None and self.size.width < rules.LARGE_PREVIEW_WIDTH


def facts_of(picture: Picture, site: Site) -> PictureFacts:
    file = local_file(picture.address, site)
    if not file:
        return PictureFacts(picture, True, picture.size_in_tag)
    return PictureFacts(picture, False, read_size(file))
