"""The namespaces as lxml spells them before a tag's name."""

from ..values import rules

SITEMAP = f"{{{rules.SITEMAP_NS}}}"
NEWS = f"{{{rules.NEWS_NS}}}"
IMAGE = f"{{{rules.IMAGE_NS}}}"
XHTML = f"{{{rules.XHTML_NS}}}"
