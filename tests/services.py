"""Stand-ins for IndexNow and Search Console, on loopback.

Each request to Search Console is held against Google's own description of its API.
"""

import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, unquote

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt

KEY = "0123456789abcdef0123456789abcdef"
TOKEN = "ya29.not-a-real-token"
_DOCUMENTS = Path(find_spec("googleapiclient").origin).with_name("discovery_cache") / "documents"
DISCOVERY = json.loads((_DOCUMENTS / "searchconsole.v1.json").read_bytes())


class Call(NamedTuple):
    name: str  # "indexnow", "token", or the last two words of the method's id.
    parameters: dict
    body: object
    headers: object = None


def google_error(message, reason=None, place="errors"):
    return {"error": {"code": 0, "message": message, place: [{"reason": reason}]}}


@cache
def _private_key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def _methods(resource):
    yield from resource.get("methods", {}).values()
    for child in resource.get("resources", {}).values():
        yield from _methods(child)


class Services:
    """`answers` maps a call's name to a list of answers, of which the last repeats.

    An answer may be a function of the call. None drops the connection.
    """

    def __init__(self, server, site_url):
        self.url, self.calls, self.scopes = server.url, [], None
        server.fallback = self._handle
        owner = {"siteUrl": f"{site_url}/", "permissionLevel": "siteOwner"}
        self.answers = {
            "indexnow": [(200, None)],
            "token": [(200, {"access_token": TOKEN, "expires_in": 3600})],
            "sites.list": [(200, {"siteEntry": [owner]})],
            "sitemaps.submit": [(204, None)],
            "sitemaps.get": [(200, {})],
            "index.inspect": [(200, {})],
        }

    @property
    def environment(self):
        return {
            "NEWS_SITEMAP_INDEXNOW_URL": f"{self.url}/indexnow",
            "NEWS_SITEMAP_SEARCH_CONSOLE_URL": self.url,
        }

    def named(self, name):
        return [call for call in self.calls if call.name == name]

    @property
    def told(self):
        return [url for call in self.named("indexnow") for url in call.body["urlList"]]

    @property
    def submitted(self):
        return [call.parameters["feedpath"] for call in self.named("sitemaps.submit")]

    def write_key_file(self, path):
        key = _private_key()
        pem = serialization.Encoding.PEM
        self.public_key = key.public_key().public_bytes(pem, serialization.PublicFormat.PKCS1)
        private = key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        info = {"type": "service_account", "client_email": "desk@example.com"}
        info |= {"private_key": private.decode(), "token_uri": f"{self.url}/token"}
        path.write_text(json.dumps(info))
        return path

    def _handle(self, request):
        data = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        call = self._read(request, data)  # A failed assertion drops the connection.
        self.calls.append(call._replace(headers=request.headers))
        answers = self.answers[call.name]
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        answer = answer(call) if callable(answer) else answer
        if answer is None:
            return
        status, body, *headers = answer
        if not isinstance(body, bytes):
            body = b"" if body is None else json.dumps(body).encode()
        request.reply(status, dict(*headers), body)

    def _read(self, request, data):
        if request.path == "/token" and b"refresh_token" in data:
            return Call("token", {}, parse_qs(data.decode()))
        if request.path == "/token":
            [assertion] = parse_qs(data.decode())["assertion"]
            claims = jwt.decode(assertion, certs=self.public_key, clock_skew_in_seconds=5)
            self.scopes = claims["scope"].split()
            return Call("token", {}, claims)
        if data:
            assert request.headers["Content-Type"] == "application/json; charset=utf-8"
        body = json.loads(data) if data else None
        if request.path == "/indexnow":
            assert (request.command, request.headers["Authorization"]) == ("POST", None)
            return Call("indexnow", {}, body)
        assert request.headers["Authorization"] == f"Bearer {TOKEN}"
        assert request.command == "GET" or "Content-Length" in request.headers
        return self._match_discovery(request, body)

    def _match_discovery(self, request, body):
        for method in _methods(DISCOVERY):
            pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[\\w%.~-]+)", method["path"])
            match = re.fullmatch(f"/{pattern}", request.path)
            if match and method["httpMethod"] == request.command:
                schema = DISCOVERY["schemas"].get(method.get("request", {}).get("$ref"), {})
                assert set(body or ()) <= set(schema.get("properties", ()))
                assert self.scopes is None or set(self.scopes) & set(method["scopes"])
                parameters = {name: unquote(value) for name, value in match.groupdict().items()}
                return Call(".".join(method["id"].split(".")[-2:]), parameters, body)
        raise AssertionError(f"The API has no {request.command} {request.path}")
