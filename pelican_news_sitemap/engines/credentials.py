"""An access token for Search Console. No message here ever holds a secret."""

import ipaddress
import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ..values.errors import CannotRun
from ..web.client import Client, RequestFailed
from .calls import Refused, field, its_words

_TOKEN_VARIABLE = "NEWS_SITEMAP_GOOGLE_TOKEN"
_FILE_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS"
_SECRET_FIELDS = ("private_key", "client_secret", "refresh_token")


class _Answer(NamedTuple):
    """A response, as google-auth wants it."""

    status: int
    headers: Mapping[str, str]
    data: bytes


def token_source(scope: str) -> Callable[[], str]:
    """Check the credentials now, and return what gets the token once it is needed."""
    if token := os.environ.get(_TOKEN_VARIABLE, "").strip():
        if not _is_token(token):
            raise CannotRun(f"{_TOKEN_VARIABLE} is no access token. Set it to the token alone.")
        return lambda: token
    if path := os.environ.get(_FILE_VARIABLE):
        info = _read_file(path)
        credentials = _credentials(info, path, scope)
        return lambda: _exchange(credentials, info)
    # google.auth.default() would look further, and ask a cloud's metadata address.
    raise CannotRun(
        f"Search Console needs credentials. Set {_FILE_VARIABLE} to a service account's key "
        f"file, or {_TOKEN_VARIABLE} to an access token."
    )


def client_for_secrets(url: str, setting: str) -> Client:
    """Return a client for an address that a secret may go to, or refuse the address."""
    try:
        parts = urlsplit(url)
        is_loopback = _is_loopback(parts.hostname or "")
        if parts.hostname and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback)):
            return Client(use_proxy=not is_loopback)  # A proxy could read plain http.
    except ValueError:
        pass
    raise CannotRun(f"{setting} must be an https address, since a secret goes there.")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_token(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(r"[!-~]+", text))


def _read_file(path: str) -> dict[str, Any]:
    if "{" in path or "\n" in path:
        raise CannotRun(f"{_FILE_VARIABLE} must be the key file's path, not its content.")
    try:
        info = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise CannotRun(f"{_FILE_VARIABLE} names no readable file: {error.strerror}.") from None
    except ValueError:
        info = None
    if field(info, "type") not in ("service_account", "authorized_user"):
        raise CannotRun(
            f"{path} is not the JSON key of a service account or of a user. Download a key, "
            f"or put an access token in {_TOKEN_VARIABLE}."
        )
    return dict(info)


def _credentials(info: dict[str, Any], path: str, scope: str) -> Any:
    try:
        from google.oauth2 import credentials, service_account
    except ImportError:
        raise CannotRun(
            f"{_FILE_VARIABLE} needs google-auth, which is an extra: pip install google-auth"
        ) from None
    try:
        if info["type"] == "service_account":
            client_for_secrets(str(info["token_uri"]), f"token_uri in {path}")
            return service_account.Credentials.from_service_account_info(info, scopes=[scope])
        return credentials.Credentials.from_authorized_user_info(info)
    except (ValueError, LookupError, TypeError):  # Their messages may quote the key.
        raise CannotRun(f"{path} lacks a field, or its key is damaged. Download it anew.") from None


def _exchange(credentials: Any, info: dict[str, Any]) -> str:
    from google.auth.exceptions import GoogleAuthError

    try:
        credentials.refresh(_send)
    except RequestFailed as error:
        raise Refused(f"Signing in failed. {error}. Check the network, then run again.") from None
    except (GoogleAuthError, ValueError, TypeError) as error:
        words = str(error.args[0]) if error.args else ""
        for name in _SECRET_FIELDS:
            words = words.replace(str(info.get(name)), "(secret)")
        fix = "Check that the key has not been deleted, and that this machine's clock is right."
        raise Refused(f"Google refuses the credentials. {fix}{its_words(words)}") from None
    if not _is_token(credentials.token):
        raise Refused("Signing in gave no access token. Check token_uri in the key file.")
    return str(credentials.token)


def _send(
    url: str,
    method: str = "GET",
    body: bytes | None = None,
    headers: Mapping[str, str] | None = None,
    **unused: object,
) -> _Answer:
    """Make google-auth's request with our client, and so within its limits."""
    with client_for_secrets(url, "The token's address") as client:
        response = client.send(method, url, headers or {}, body)
    return _Answer(response.status, response.headers, response.body)
