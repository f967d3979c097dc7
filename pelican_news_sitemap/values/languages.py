"""A site's language tags as Google's news codes and as hreflang codes."""

import re
from functools import cache
from itertools import takewhile

from . import rules, text

# Importing langcodes takes longer than all else that the plugin does in most builds, so
# it is asked only about tags that do not begin with a current ISO 639-1 code.
_ISO_639_1 = frozenset(
    """aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy
    da de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu
    hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb
    lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om
    or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw
    ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
    """.split()  # noqa: SIM905
)
_TAG = re.compile(r"([a-z]{2,3})((?:-[a-z0-9]{1,8})*)")
_LOCALE_SUFFIX = re.compile(r"[.@][\w-]+$")
_NO_LANGUAGE = re.compile("und|mul|mis|zxx|q[a-t][a-z]")
_TRADITIONAL = {"hant", "cht", "tw", "hk", "mo"}
_SIMPLIFIED = {"hans", "chs"}  # A script outweighs a region.
_RESERVED_REGION = re.compile("AA|EU|EZ|UN|ZZ|Q[M-Z]|X[A-Z]|[0-9]+")


def typed_tag(value: object) -> str:
    """Read a language field. YAML turns Norwegian's `no` into False."""
    if value is False:
        return "no"
    return text.word(value) if value else ""


@cache
def normal_tag(tag: str) -> str:
    """Spell a tag or a locale's name, such as `pt_BR.UTF-8`, in one way."""
    return _LOCALE_SUFFIX.sub("", tag.strip().lower()).replace("_", "-")


@cache
def news_code(tag: str) -> str:
    """Return Google's code for a tag, `zh` if its script is in doubt, or "" for no language."""
    if not (match := _TAG.fullmatch(normal_tag(tag))):
        return ""
    language = _current_code(match[1])
    if language != "zh" or not match[2]:
        return language
    subtags = set(match[2].split("-"))
    simplified, traditional = rules.CHINESE
    return traditional if subtags & _TRADITIONAL and not subtags & _SIMPLIFIED else simplified


def is_news_code(code: str) -> bool:
    return code in rules.CHINESE or bool(re.fullmatch("[a-z]{2,3}", code) and news_code(code))


def is_hreflang_code(code: str) -> bool:
    is_short = 0 < len(code) <= len("zh-Hant-TW")
    return is_short and code.lower() in ("x-default", hreflang_code(code).lower())


def _current_code(language: str) -> str:
    if language in _ISO_639_1:
        return language
    import langcodes

    if _NO_LANGUAGE.fullmatch(language) or not langcodes.tag_is_valid(language):
        return ""
    return "zh" if language == "cmn" else langcodes.Language.get(language).language or ""


def hreflang_code(tag: str) -> str:
    """Return the ISO 639-1 code with any real script and country, or "" if there is none."""
    language = news_code(tag).partition("-")[0]
    language = "tl" if language == "fil" else language
    if language not in _ISO_639_1:
        return ""
    script = region = ""
    subtags = normal_tag(tag).split("-")[1:]
    # One letter begins an extension, as in fr-u-ca-gregory, where "ca" is no country.
    for subtag in takewhile(lambda subtag: len(subtag) != 1, subtags):
        import langcodes

        if langcodes.tag_is_valid(f"und-{subtag}"):
            known = langcodes.Language.get(f"und-{subtag}")
            script, region = script or known.script or "", region or known.territory or ""
    if _RESERVED_REGION.fullmatch(region):
        region = ""
    return "-".join(filter(None, (language, script, region)))
