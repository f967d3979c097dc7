"""Records of `explain --check` that earlier releases wrote."""

import json
import shutil
from pathlib import Path

OLD = {"date": "2020-01-01 08:00"}
SILENT = (0, "")


def tell(site):
    result = site.command("explain", "--check", "--record", "told.json")
    return result.status, result.log


def write_the_site_of_format_6(site):
    site.post("a", title="A **big** win", news_genres="Opinon")
    site.post("b", modified="soon")
    site.post("pages/broken", modified="soon")
    site.post("one", slug="clash")
    site.post("two", slug="clash", **OLD)
    site.post("theme", template="gone")
    site.post("own", status="draft", save_as="own.html", url="own.html")
    site.post("twice", status="published\nstatus: draft", **OLD)
    site.post("below", "Status: draft\n\nText.")
    site.post("hidden", status="hidden", **OLD)
    site.post("renamed", **OLD)
    site.post("pair", **OLD)
    site.post("pair-fr", slug="pair", lang="fr", **OLD)
    site.configure(exclude_tags="advret", DRAFT_SAVE_AS="")


def take_record(site, folder):
    shutil.copy(Path(__file__).with_name(folder) / "told.json", site.root)
    return json.loads((site.root / "told.json").read_text())


def test_a_record_of_format_6_opens_whole(site):
    write_the_site_of_format_6(site)
    earlier = take_record(site, "format_6")
    assert tell(site) == tell(site) == SILENT
    later = json.loads((site.root / "told.json").read_text())
    assert (later["version"], later["found"]) == (1, earlier["found"])
