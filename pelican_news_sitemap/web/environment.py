"""What the environment's variables say of proxies and certificates, and what is wrong there."""

import os
import ssl

import httpx

from ..values.errors import CannotRun
from ..values.problems import quoted

PROXY_ERRORS = (httpx.InvalidURL, ValueError, ImportError)  # SOCKS needs one more package.
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")
_CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")


def certificates() -> ssl.SSLContext:
    """Trust what httpx does. Unless the user has chosen, trust the system's own too."""
    chosen = next((name for name in _CERTIFICATE_VARIABLES if os.environ.get(name)), "")
    try:
        context = httpx.create_ssl_context()
    except OSError as error:
        fix = "Name a file of certificates in PEM form, or unset it."
        raise CannotRun(f"{chosen} cannot be used: {error.strerror}. {fix}") from None
    if not chosen:
        context.load_default_certs()
    return context


def proxy_fault(error: Exception) -> CannotRun:
    """Name the variable that keeps httpx from starting. A proxy's address may hold a password."""
    # Of two spellings, the one in lower case counts, and it sorts last.
    by_key = {name.lower(): name for name in sorted(os.environ)}
    for name in (by_key[key] for key in _PROXY_VARIABLES if key in by_key):
        if fault := _why_no_proxy(os.environ[name]):
            return CannotRun(f"{name} cannot be used: {fault}, or unset it.")
    name = by_key.get("no_proxy", "NO_PROXY")
    return CannotRun(
        f"{name} is {quoted(os.environ.get(name, ''))}, which httpx cannot read ({error}). "
        "Remove any IPv6 range, such as fd00::/8, or unset it for this command."
    )


def _why_no_proxy(address: str) -> str:
    try:
        httpx.HTTPTransport(proxy=address if "://" in address else f"http://{address}")
    except ImportError:
        return 'for a SOCKS proxy, run pip install "httpx[socks]"'
    except PROXY_ERRORS:
        return "give an address such as http://proxy.example:3128"
    return ""
