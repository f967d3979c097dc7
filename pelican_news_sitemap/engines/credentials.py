"""An access token for Search Console. No message here ever holds a secret."""

import json
import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ..values import urls
from ..values.errors import CannotRun
from ..web.client import Client, RequestFailed
from .calls import Caller, Refused, field, is_stand_in, its_words, when_to_return

_TOKEN_VARIABLE = "NEWS_SITEMAP_GOOGLE_TOKEN"
_FILE_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS"
_SECRET_FIELDS = ("private_key", "client_secret", "refresh_token")
# The kinds of file that are taken, each with what to do if Google refuses it.
_FIXES = {
    "service_account": "Check that the key still exists, and that this machine's clock is right.",
    "authorized_user": "The sign-in may have been revoked or run out. Sign in again.",
}


class _Answer(NamedTuple):
    """A response, as google-auth wants it."""

    status: int
    headers: Mapping[str, str]
    data: bytes


class Credentials(NamedTuple):
    get_token: Callable[[], str]  # It signs in, so it is called only once a token is needed.
    quota_project: str = ""  # The Cloud project that a user's calls count against.


def find_credentials(scope: str, on_retry: Callable[[str], None]) -> Credentials:
    if token := os.environ.get(_TOKEN_VARIABLE, "").strip():
        if not _is_one_word(token):
            raise CannotRun(f"{_TOKEN_VARIABLE} is no access token. Set it to the token alone.")
        return Credentials(lambda: token)
    if path := os.environ.get(_FILE_VARIABLE):
        info = _read_file(path)
        project = info.get("quota_project_id") or ""
        if project and not _is_one_word(project):
            raise CannotRun(f"{path}: quota_project_id is no project's ID. Correct or remove it.")
        sign_in = partial(_exchange, _credentials(info, path, scope), info, on_retry)
        return Credentials(sign_in, project)
    # google.auth.default() would look further, and ask a cloud's metadata address.
    raise CannotRun(
        f"Search Console needs credentials. Set {_FILE_VARIABLE} to a service account's key "
        f"file, or {_TOKEN_VARIABLE} to an access token."
    )


def client_for_secrets(url: str, setting: str, timeout: float | None = None) -> Client:
    """Return a client for an address that a secret may go to, or refuse the address."""
    try:
        parts = urlsplit(url)
        is_loopback = urls.is_loopback(url)
        if parts.hostname and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback)):
            # A proxy could read plain http.
            return Client(use_proxy=not is_loopback, timeout=timeout)
    except ValueError:
        pass
    raise CannotRun(f"{setting} must be an https address, since a secret goes there.")


def _is_one_word(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(r"[!-~]+", text))


def _read_file(path: str) -> dict[str, Any]:
    if "{" in path or "\n" in path:
        raise CannotRun(f"{_FILE_VARIABLE} must be the key file's path, not its content.")
    try:
        info = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise CannotRun(f"{_FILE_VARIABLE} names no readable file: {error.strerror}.") from None
    except (ValueError, RecursionError):
        info = None
    if str(field(info, "type")) not in _FIXES:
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
    except (ValueError, LookupError, TypeError, AttributeError):  # These may quote the key.
        raise CannotRun(f"{path} lacks a field, or its key is damaged. Download it anew.") from None


def _exchange(credentials: Any, info: dict[str, Any], on_retry: Callable[[str], None]) -> str:
    from google.auth.exceptions import RefreshError

    no_token = "Signing in gave no usable access token. Check token_uri in the key file."
    try:
        credentials.refresh(partial(_send, on_retry=on_retry))
    except Refused:
        raise
    except RequestFailed as error:
        raise Refused(f"Signing in failed. {error}. Check the network, then run again.") from None
    except RefreshError as error:
        words = its_words(_without_secrets(str(error.args[0]), info))
        raise Refused(f"Google refuses the credentials. {_FIXES[info['type']]}{words}") from None
    except Exception:  # google-auth trusts the answer's JSON, and fails on it in many ways.
        raise Refused(no_token) from None
    if not _is_one_word(credentials.token):
        raise Refused(no_token)
    return str(credentials.token)


def _without_secrets(words: str, info: dict[str, Any]) -> str:
    for name in _SECRET_FIELDS:
        if secret := info.get(name):
            words = words.replace(str(secret), "(secret)")
    return words


def _send(
    url: str,
    method: str = "GET",
    body: bytes | None = None,
    headers: Mapping[str, str] | None = None,
    *,
    on_retry: Callable[[str], None],
    **unused: object,
) -> _Answer:
    """Make google-auth's request with our client, and so within its limits."""
    with client_for_secrets(url, "The token's address") as client:
        request = partial(client.send, method, url, headers or {}, body)
        caller = Caller("Signing in", client, on_retry)
        response = caller.repeat(request, [])
    if response.is_busy or is_stand_in(response):
        fix = when_to_return(response) if response.is_busy else "Check any proxy."
        fault = f"Signing in failed. {response.describe()}. That is no fault of the credentials."
        raise Refused(f"{fault} {fix}", caller.kind_of(response))
    return _Answer(response.status, response.headers, response.body)
