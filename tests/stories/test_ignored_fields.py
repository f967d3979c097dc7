"""Fields that were typed, but that Pelican did not read."""

import json
from pathlib import Path

import pytest
from newsroom import SITE

YAML = {"PLUGINS": ["yaml_metadata", "news_sitemap"]}
OLD = "2020-01-01 08:00"
PICTURE = ".. image:: https://example.org/a.jpg\n   :alt: The court\n\n"


def problems(site, *flags):
    result = site.command("explain", "--json", *flags)
    articles = json.loads(result.out)["articles"]
    return {Path(each["source"]).stem: " ".join(each["problems"]) for each in articles}


def test_a_second_value_fails_a_check_at_any_age_and_a_build_only_if_it_withholds(site):
    sources = {  # Each source, the value that is ignored, and the one that counts.
        "a.md": (
            f"Title: A\nDate: {OLD}\nStatus: published\n  STATUS: draft\n\nText.",
            "draft",
            "published",
        ),
        "b.md": (f"Title: B\nDate: {OLD}\nDate: 2021-02-03\n\nText.", "2021-02-03", OLD),
        "c.md": (
            "---\nstatus: draft\ntitle: C\n\nstatus: published\n---\nText.",
            "draft",
            "published",
        ),
        "d.rst": ("D: a\n====\n\n:news_sitemap: no\n\n:news_sitemap: yes\n\nText.", "no", "yes"),
        "e.md": ("Title: E\nStatus: draft\nStatus: published\n\nText.", "published", "draft"),
        "f.md": (
            f"Title: F\nDate: {OLD}\nNews_sitemap: yes\nNews_sitemap: no\n\nText.",
            "no",
            "yes",
        ),
        "g.md": ("Title: G\nStatus:\nStatus: draft\n\nText.", "draft", ""),
    }
    for name, (text, *_) in sources.items():
        site.write(name, text)
    site.write("same.md", "Title: S\nDate: 2020-01-01\nDate: 1 January 2020\n\nText.")
    site.write("nested.md", "---\ntitle: N\nstatus: published\nbill:\n  status: draft\n---\nText.")
    site.post("inline", summary="The bill, status: draft", status="published")
    site.post("quoted", "Write:\n\n```\nStatus: published\nStatus: draft\n```", status="published")
    build = site.build(warns=True, **YAML)
    ours = [each for each in build.warnings if "Duplicate definition" not in each]
    assert [each.partition(":")[0] for each in ours] == ["content/c.md", "content/g.md"]
    assert {"/c.html", "/g.html"}.isdisjoint(site.paths())
    assert "remark" not in build.summary

    found = problems(site, "--check")
    assert found.keys() == {name[0] for name in sources}
    for name, (_, ignored, counts) in sources.items():
        assert f'"{ignored}" is ignored' in found[name[0]]
        assert (
            f'"{counts}", and {"neither" if name[0] in "fg" else "only that"} counts'
            in found[name[0]]
        )


@pytest.mark.parametrize("typogrify", [False, True])
def test_a_status_in_the_text_fails_a_check_unless_the_story_quotes_it(site, typogrify):
    slips = {
        "first.md": "Title: A\n\nSTATUS: Draft\nText.",
        "last.md": "Title: A\n\nText.[^1]\n\n[^1]: A note.\n\nStatus: hidden\n\n",
        "glued.md": "Title: A\r\n\r\n- An item\r\nStatus: draft\r\n",
        "long.md": "Title: A\n\n" + "Word" * 5000 + "\n\nStatus: skip",
        "yaml.md": "---\ntitle: A\n---\nstatus: draft\n\nText.",
        "advert.md": "Title: A\nNews_sitemap: false\n\nText.\n\nStatus: draft",
        "wrapped.md": "Title: A\nPrivate: yes\nSummary: One\ntwo\nStatus: draft\n\nText.",
        "hidden.md": "Title: A\nStatus: hidden\n\nText.\n\nStatus: draft",
        "picture.rst": f"A\n=\n\n{PICTURE}:status: draft\n\nText.",
        "end.rst": "A\n=\n\nText.\n\n:status: draft\n",
        "run-on.rst": "A\n=\n\nText.\n:status: draft\n",
        "opt-out.rst": "A\n=\n\nText.\n\n:news_sitemap: false\n\nMore.",
    }
    quotes = {
        "middle.md": "Title: A\n\nOne.\n\nStatus: draft\n\nTwo.",
        "code.md": "Title: A\n\n`Status: draft`\n\n    Status: draft",
        "fence.md": "Title: A\n\n> Status: draft\n\n```\nStatus: draft\n```",
        "open.md": "Title: A\n\nStatus: open\n\nStatus: draft of the bill",
        "agrees.md": "Title: A\nStatus: hidden\n\nStatus: hidden",
        "literal.rst": "A\n=\n\nWrite::\n\n    :status: draft\n",
        "directive.rst": "A\n=\n\nWrite:\n\n.. code:: rst\n\n   :status: draft\n",
        "note.rst": "A\n=\n\nText.\n\n.. note::\n\n   :status: draft\n",
        "caption.md": "Title: A\n\n![Bill](https://example.org/a.jpg)\n\nStatus: draft\n\nText.",
        "lead-in.md": "Title: A\n\nHe wrote:\nStatus: draft\n\nText.",
        "facts.rst": "A\n=\n\nText.\n\n:place: Quay\n:status: published\n",
    }
    for name, text in (slips | quotes).items():
        site.write(name, text)
    build = site.build(warns=True, TYPOGRIFY=typogrify, **YAML)
    out_anyway = {"advert.md", "wrapped.md", "hidden.md"}
    warned = {each.partition(":")[0].removeprefix("content/") for each in build.warnings}
    assert warned == slips.keys() - out_anyway - {"opt-out.rst"}
    assert "4 remarks" in build.summary
    listed = {Path(name).stem for name in (*quotes, "opt-out")} - {"agrees"}
    assert site.values("title").keys() == listed
    told = {name for name, words in problems(site).items() if words}
    assert told == {Path(name).stem for name in slips}
    faults = problems(site, "--check")
    assert faults.keys() == told - {"opt-out"}
    for name, words in faults.items():
        assert words.startswith(f"still public at {SITE}/{name}.html: status: ")


def test_a_misspelled_status_fails_a_check_at_any_age_only_if_its_value_withholds(site):
    site.post("slip", date=OLD, staus="Draft")
    site.post("waiting", date="2999-01-01", stauts="skip")
    site.post("gone", date=OLD, staus="draft", status="draft")
    site.post("sound", status_id="4", stats="42", staus="published")
    build = site.build(WITH_FUTURE_DATES=False, DRAFT_SAVE_AS="")
    assert "remark" not in build.summary
    for flags in ((), ("--check",)):
        told = {name: words for name, words in problems(site, *flags).items() if words}
        assert {name: words.partition(".html: ")[0] for name, words in told.items()} == {
            "slip": f"still public at {SITE}/slip",
            "waiting": f"will be public when it is due, at {SITE}/waiting",
        }


def test_a_second_date_in_another_zone_is_another_value(site):
    dates = {"zone": "2020-01-01 08:00+02:00", "same": "2020-01-01T09:00+01:00"}
    for name, second in dates.items():
        site.write(f"{name}.md", f"Title: A\nDate: {OLD}+00:00\nDate: {second}\n\nText.")
    site.configure()
    assert list(problems(site, "--check")) == ["zone"]


def test_the_true_cause_of_lost_rest_fields_is_named(site):
    date = ":date: 2026-07-10 08:00\n\n"
    causes = {
        "second top heading": f"A\n=\n\n{date}Text.\n\nB\n=\n\nMore.",
        "straight below": f"A\n=\n\n{PICTURE}{date}Text.\n\nB\n-\n\nMore.\n\nC\n-\n\nEnd.",
        "does not begin with a heading": f"{PICTURE}A\n=\n\n{date}Text.",
    }
    for number, text in enumerate(causes.values()):
        site.write(f"s{number}.rst", text)
    articles = site.explain(DEFAULT_DATE=None)
    for number, cause in enumerate(causes):
        assert cause in articles[f"s{number}"]["detail"]
        assert "add Date" not in articles[f"s{number}"]["detail"]


def test_a_story_with_no_page_is_told_of_its_empty_url_too(site):
    site.post("a", save_as="", url="")
    site.post("b", save_as="")
    assert {name: "URL" in each["detail"] for name, each in site.explain().items()} == {
        "a": True,
        "b": False,
    }


def test_the_search_resolves_no_link_and_fails_on_no_text(site):
    site.post("a")
    site.post("no-page", "[Status]({filename}gone.md)", save_as="")
    site.post("comment", "<!-- field-list -->")
    site.build(CATEGORY_SAVE_AS="")
    assert site.paths() == ["/a.html", "/comment.html"]
