"""A live site. No sitemap is asked for outside the folder of the address that the user gave."""

from ..sitemap.reading import unpack
from ..values import urls
from ..values.errors import Unreadable
from ..web.client import BadRedirect, Client, RedirectNotFollowed, RequestFailed, Response


class Website:
    def __init__(self, url: str, client: Client) -> None:
        """Fetch the first file, whose address sets the folder."""
        self._client = client
        response = self._get(url, urls.folder(url))
        self.url = response.url
        self.first = _file_in(response)

    def read(self, url: str) -> bytes:
        return _file_in(self._get(url, urls.folder(self.url)))

    def name(self, url: str) -> str:
        return url

    def robots_txt(self) -> bytes:
        root = urls.root(self.url)
        response = self._get(f"{root}robots.txt", root)
        # To Google, every 4xx but 429 means that there is no robots.txt.
        is_absent = 400 <= response.status < 500 and response.status != 429
        return b"" if is_absent else _file_in(response)

    def lacks_page(self, url: str) -> bool:
        return False  # Articles are not fetched.

    def _get(self, url: str, scope: str) -> Response:
        try:
            return self._client.get(url, scope)
        except (BadRedirect, RedirectNotFollowed) as error:
            raise Unreadable("redirect", str(error)) from None
        except RequestFailed as error:
            raise Unreadable("unreachable", str(error)) from None


def _file_in(response: Response) -> bytes:
    if not response.is_success:
        raise Unreadable("http-error", response.describe())
    return unpack(response.body)
