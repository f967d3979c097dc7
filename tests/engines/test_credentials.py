import json

import pytest
from services import TOKEN

USER = {"type": "authorized_user", "client_id": "desk", "client_secret": "s3cret-a"}
USER |= {"refresh_token": "s3cret-b", "quota_project_id": "gazette-123"}


@pytest.fixture
def key_file(desk, monkeypatch, tmp_path):
    desk.post("a")
    desk.deploy()
    path = desk.services.write_key_file(tmp_path / "key.json")
    monkeypatch.delenv("NEWS_SITEMAP_GOOGLE_TOKEN")
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(path))
    # A user's file cannot name another address.
    endpoint = "google.oauth2.credentials._GOOGLE_OAUTH2_TOKEN_ENDPOINT"
    monkeypatch.setattr(endpoint, f"{desk.services.url}/token")
    return path


def test_only_a_users_calls_name_a_quota_project(desk, key_file):
    def projects():
        desk.record.unlink(missing_ok=True)
        assert desk.notify("--search-console")[0] == 0
        return {call.headers["x-goog-user-project"] for call in desk.services.calls[1:]}

    assert projects() == {None}
    key_file.write_text(json.dumps(USER), encoding="utf-8-sig")
    assert projects() == {"gazette-123"}


def test_no_secret_is_printed_and_nothing_else_is_hidden(desk, key_file):
    key_file.write_text(json.dumps(USER))
    echo = {"error": "invalid_grant", "error_description": "None of s3cret-a and s3cret-b"}
    desk.services.answers["token"] = [(400, echo)]
    assert desk.notify("--search-console")[0] == 1
    assert "None of (secret) and (secret)" in desk.result.err
    assert "Sign in again" in desk.result.err


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((502, b"<html>Bad gateway"), "no fault of the credentials"),
        ((503, {"error": "server_error"}), "no fault of the credentials"),
        (None, "Check the network"),
        ((400, {"error": "invalid_grant"}), "clock is right"),
        ((200, {"access_token": TOKEN, "expires_in": 10**30}), "no usable access token"),
        ((200, b"[" * 100_000), "no usable access token"),
        ((200, {"access_token": "two words"}), "no usable access token"),
    ],
    ids=range(7),
)
def test_a_failed_sign_in_names_its_own_fix(desk, key_file, answer, words):
    desk.services.answers["token"] = [answer]
    assert desk.notify() == (1, ["a"], [])
    assert words in desk.result.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"type": "external_account"}', "NEWS_SITEMAP_GOOGLE_TOKEN"),
        ("[" * 100_000, "not the JSON key"),
        ('{"type": "service_account", "token_uri": "https://example.com/"}', "lacks a field"),
        ('{"type": "service_account", "token_uri": "http://example.com/"}', "https address"),
        (json.dumps(USER | {"quota_project_id": "a\nb"}), "quota_project_id"),
        (None, "no readable file"),
    ],
    ids=range(6),
)
def test_credentials_that_cannot_be_used_do_not_stop_indexnow(desk, key_file, text, words):
    key_file.write_text(text) if text else key_file.unlink()
    assert desk.notify() == (2, ["a"], [])
    assert words in desk.result.err


def test_a_key_pasted_in_place_of_its_path_is_not_printed(desk, key_file, monkeypatch):
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", json.dumps(USER))
    assert desk.notify("--search-console")[0] == 2
    assert ("not its content" in desk.result.err, "s3cret" in desk.result.log) == (True, False)
