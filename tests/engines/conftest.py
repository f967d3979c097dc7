import pytest
from desk import Desk
from services import TOKEN, Services

from pelican_news_sitemap.engines import calls, waiting


@pytest.fixture
def web(tmp_path):
    (tmp_path / "web").mkdir()
    return tmp_path / "web"


@pytest.fixture
def live(serve, web):
    return serve(web)


@pytest.fixture
def services(serve, live, tmp_path, monkeypatch):
    services = Services(serve(tmp_path), live.url)
    for name, value in (services.environment | {"NEWS_SITEMAP_GOOGLE_TOKEN": TOKEN}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("GOOGLE_APPLICATION_CREDENTIALS", raising=False)
    monkeypatch.setattr(calls, "PAUSES", (0, 0, 0))
    monkeypatch.setattr(waiting, "FIRST_PAUSE", 0.01)
    return services


@pytest.fixture
def desk(tmp_path, web, live, services, cli):
    return Desk(tmp_path, web, live, services, cli)
