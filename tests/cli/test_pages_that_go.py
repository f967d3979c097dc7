"""What `explain --check --record` tells of pages that went or stayed. Real builds are the judge."""

import random
import re
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
from newsroom import EMBARGO, HAS_SKIP, SITE

OLD = {"date": "2020-01-01 08:00"}
AGES = ["2026-07-10 09:00", "2026-07-05 09:00", "2021-02-03"]
WITHDRAWALS = ["draft", "skip", "delete", "misspell", "move and withdraw"]
OTHER_EDITS = ["rename", "rename and correct", "move", "move and correct", "correct", "headline"]
OTHER_EDITS += ["slug", "postpone", "break"]
EDITS = WITHDRAWALS + OTHER_EDITS


def tell(site):
    result = site.command("explain", "--check", "--record", "told.json")
    assert result.status == bool(result.log), result.log
    return result.log


def addresses_in(mail):
    return Counter(re.findall(rf"{SITE}/([\w/-]+\.html)", mail))


@dataclass
class Story:
    name: str
    mark: str  # A word that only its page has.
    fields: dict
    text: str = ""
    is_withdrawn: bool = False

    def save(self, site):
        site.post(self.name, f"{self.mark} {self.text}", **self.fields)

    def edit(self, kind, site):
        (site.root / f"content/{self.name}.md").unlink()
        self.is_withdrawn = kind in WITHDRAWALS
        if "correct" in kind:
            self.text = "Corrected."
        if kind.startswith("move"):
            self.name = f"archive/{self.name}"
        if kind.startswith("rename"):
            self.name += "-renamed"
        self.fields |= {
            "draft": {"status": "draft"},
            "move and withdraw": {"status": "draft"},
            "skip": {"status": "skip" if HAS_SKIP else "draft"},
            "misspell": {"staus": "draft"},
            "headline": {"title": f"New {self.fields['title']}"},
            "slug": {"slug": f"new-{self.mark}"},
            "postpone": {"date": "2999-01-01"},
            "break": {"modified": "soon"},
        }.get(kind, {})
        if kind != "delete":
            self.save(site)


def pages_in(folder, stories):
    texts = {path.name: path.read_text() for path in folder.glob("*.html")}
    return {each.mark: {name for name in texts if each.mark in texts[name]} for each in stories}


def build(site, stories):
    """Return the pages that a build writes, and those that the output then holds."""
    shutil.rmtree(site.root / "alone", ignore_errors=True)
    assert site.run("-o", "alone").status == site.run().status == 0
    return pages_in(site.root / "alone", stories), pages_in(site.output, stories)


@pytest.mark.parametrize("seed", range(2 * len(EDITS)))
def test_each_page_that_went_or_stayed_unwanted_is_told_once_and_no_other(site, seed):
    """Each edit comes once where builds empty the output, and once where they do not."""
    dice = random.Random(seed)
    site.configure(
        **EMBARGO,
        DELETE_OUTPUT_DIRECTORY=bool(seed % 2),
        SLUGIFY_SOURCE=dice.choice(["basename", "title"]),
    )
    site.post("untouched")
    stories = []
    for number in range(5):
        fields = {"title": f"Headline {number}", "date": dice.choice(AGES)}
        fields |= dice.choice([{}, {}, {"slug": f"own{number}"}, {"status": "hidden"}])
        stories.append(Story(f"story{number}", f"zebra{number}", fields))
        stories[-1].save(site)
    written, _ = build(site, stories)
    assert tell(site) == ""

    kinds = [EDITS[seed // 2], *dice.choices(EDITS, k=3)]
    for edited, its_kinds in ((stories[:2], kinds[:2]), (stories[2:4], kinds[2:])):
        for story, kind in zip(edited, its_kinds, strict=True):
            story.edit(kind, site)
        is_told_first = dice.random() < 0.5
        mail = tell(site) if is_told_first else ""
        earlier, (written, held) = written, build(site, stories)
        mail += tell(site)

        expected = set()
        for story in edited:
            if story.is_withdrawn:
                expected |= held[story.mark]
            else:
                expected |= earlier[story.mark] ^ written[story.mark]
        assert addresses_in(mail) == Counter(expected), (kinds, mail)
        assert bool(mail) == bool(expected), (kinds, mail)


def test_the_slug_that_is_advised_brings_the_address_back(site):
    site.post("other")
    site.post("ferry", title="Ferry stops", **OLD)
    site.build(SLUGIFY_SOURCE="title", DELETE_OUTPUT_DIRECTORY=True)
    assert tell(site) == ""
    site.post("ferry", title="Ferry runs", **OLD)
    mail = tell(site)
    assert f"{SITE}/ferry-stops.html is dead" in mail
    site.post("ferry", title="Ferry runs", slug=re.search(r"Slug: ([\w-]+)", mail)[1], **OLD)
    site.build()
    assert ((site.output / "ferry-stops.html").exists(), tell(site)) == (True, "")


def test_no_slug_is_advised_where_it_would_not_keep_the_address(site):
    site.post("a", category="Town")
    site.configure(**dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{category}/{slug}.html"))
    assert tell(site) == ""
    site.post("a", category="Sport")
    mail = tell(site)
    assert (f"{SITE}/town/a.html is dead" in mail, "Slug" in mail) == (True, False)


def test_many_pages_that_move_at_once_get_a_few_names_and_a_count(site):
    for number in range(12):
        site.post(f"s{number}", **OLD)
    site.configure()
    assert tell(site) == ""
    site.configure(SITEURL="https://example.org")
    assert tell(site) == ""
    site.configure(**dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "news/{slug}.html"))
    mail = tell(site)
    assert (mail.count("is dead"), "7 more articles" in mail, tell(site)) == (5, True, "")


@pytest.mark.parametrize("fields", [{"date": "2999-01-01"}, {"modified": "soon"}])
def test_a_page_that_is_down_is_said_to_be_gone_and_its_return_is_no_news(site, fields):
    site.post("other")
    site.post("a", **OLD)
    site.build(**EMBARGO, DELETE_OUTPUT_DIRECTORY=True)
    assert tell(site) == ""
    site.post("a", **(OLD | fields))
    assert f"its page at {SITE}/a.html is gone" in tell(site)
    site.post("a", **OLD)
    assert tell(site) == ""


def test_a_page_that_an_earlier_build_left_is_told_with_the_file_to_delete(site):
    site.post("other")
    names = ("kept", "redirected", "deleted")
    for name in names:
        site.post(name, "A zebra.", **OLD)
    site.build(**EMBARGO)
    assert tell(site) == ""
    for name in names:
        site.post(name, "A zebra.", status="draft", **OLD)
    (site.root / "content/deleted.md").unlink()
    (site.output / "redirected.html").write_text("Moved.")
    mail = tell(site)
    assert addresses_in(mail) == {"kept.html": 1, "deleted.html": 1}
    assert [line.split()[0] for line in mail.splitlines() if "content/kept.md" in line] == ["live"]
    for path in re.findall(r"delete (\S+),", mail):
        (site.root / path).unlink()
    site.build()
    assert [path for path in site.output.glob("*.html") if "zebra" in path.read_text()] == []


@pytest.mark.parametrize("how", ["draft", "deleted"])
def test_a_language_that_stays_is_told_with_its_address(site, how):
    site.post("other")
    site.post("a", **OLD)
    site.post("a-fr", slug="a", lang="fr", **OLD)
    site.build(**EMBARGO, DELETE_OUTPUT_DIRECTORY=True)
    assert tell(site) == ""
    site.post("a", status="draft", **OLD)
    if how == "deleted":
        (site.root / "content/a.md").unlink()
    mail = tell(site)
    [row] = [line for line in mail.splitlines() if "still public" in line]
    assert (Path(row.split()[1]).stem, addresses_in(mail)) == ("a-fr", {"a-fr.html": 1})
    assert tell(site) == ""


def test_a_failed_withdrawal_reads_as_one_and_stays_a_fault(site):
    site.post("other")
    site.post("a", **OLD)
    site.configure()
    assert tell(site) == ""
    site.post("a", "Status: draft\n\nText.", **OLD)
    for said in (tell(site), *(site.command("explain", *each).out for each in ([], ["--check"]))):
        [row] = [line for line in said.splitlines() if "content/a.md" in line]
        assert re.match(rf"live .* ! still public at {SITE}/a.html: ", row), row
        assert "too old" not in row
    assert (tell(site), site.command("explain", "--check").status) == ("", 1)


def test_a_move_that_is_undone_and_made_again_is_told_again(site):
    site.configure(SLUGIFY_SOURCE="title", DELETE_OUTPUT_DIRECTORY=True)
    is_told = []
    for title in ("One", "Two", "One", "Two", "One"):
        site.post("a", title=title)
        is_told.append(f"{SITE}/one.html is dead" in (mail := tell(site)))
        assert bool(mail) == is_told[-1]
    assert is_told == [False, True, False, True, False]


def test_an_embargoed_story_that_takes_anothers_place_leaves_no_name_in_the_record(site):
    site.post("other", "Another text.")
    site.post("a", "A zebra.", **OLD)
    site.configure(**EMBARGO, DELETE_OUTPUT_DIRECTORY=True)
    assert tell(site) == ""
    (site.root / "content/a.md").unlink()
    site.post("merger", "A zebra.", date="2999-01-01")
    assert (addresses_in(tell(site)), tell(site)) == ({"a.html": 1}, "")
    assert "merger" not in (site.root / "told.json").read_text()


STOPS = {
    "clash": ({"slug": "other"}, {}),
    "theme": ({"template": "gone"}, {}),
    "crash": ({"translation": "yes\ntranslation: no"}, {}),
    "strict": ({"news_access": "paid"}, {"strict": True}),
}


@pytest.mark.parametrize("stop", STOPS)
def test_while_the_build_is_stopped_only_a_withdrawal_is_news(site, stop):
    fields, settings = STOPS[stop]
    for name in ("other", "retracted", "deleted", "mistyped", "renamed", "down"):
        site.post(name, f"The text of {name}.", **OLD)
    site.build(**EMBARGO, **settings, DELETE_OUTPUT_DIRECTORY=True)
    assert tell(site) == ""
    site.post("down", date="2999-01-01")
    assert addresses_in(tell(site)) == {"down.html": 1}

    content = site.root / "content"
    site.post("slip", **fields)
    site.post("retracted", status="draft", **OLD)
    site.post("mistyped", modified="soon", **OLD)
    (content / "deleted.md").unlink()
    (content / "renamed.md").rename(content / "second.md")
    assert site.run("-o", "alone").status
    mail = tell(site)
    assert addresses_in(mail) == {"retracted.html": 1, "deleted.html": 1}
    assert (mail.count("still public at"), "is gone" in mail, tell(site)) == (2, False, "")

    (content / "slip.md").unlink()
    assert addresses_in(tell(site)) == {"mistyped.html": 1, "renamed.html": 1, "second.html": 1}
    assert tell(site) == ""


def test_a_page_that_was_down_already_is_not_said_to_be_public(site):
    site.post("other")
    site.post("a", **OLD)
    site.configure(**EMBARGO, DELETE_OUTPUT_DIRECTORY=True)
    assert tell(site) == ""
    site.post("a", modified="soon", **OLD)
    assert "is gone" in tell(site)
    site.post("a", status="draft", **OLD)
    site.post("slip", slug="other")
    assert (addresses_in(tell(site)), tell(site)) == ({}, "")


@pytest.mark.parametrize(
    "own", [{"ARTICLE_PATHS": ["fr"]}, {"PATH": "content/fr", "ARTICLE_PATHS": [""]}]
)
def test_in_a_crash_a_story_in_a_subsites_own_folder_is_not_withdrawn(site, own):
    site.post("en/a", lang="en")
    for name in ("stays", "goes"):
        site.post(f"fr/{name}", lang="fr", **OLD)
    plugins = ["i18n_subsites", "news_sitemap"]
    site.configure(PLUGINS=plugins, ARTICLE_PATHS=["en"], I18N_SUBSITES={"fr": own}, **EMBARGO)
    assert tell(site) == ""
    site.post("en/slip", lang="en", **STOPS["crash"][0])
    site.post("fr/goes", lang="fr", status="draft", **OLD)
    assert addresses_in(tell(site)) == {"fr/goes.html": 1}
