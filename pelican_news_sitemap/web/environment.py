"""An httpx client with the proxies and certificates that the environment names."""

import os
import ssl

import httpx

from ..values.errors import CannotRun

_CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR")


def new_session(*, use_proxy: bool) -> httpx.Client:
    # With a limit, requests that we gave up on could hold every connection.
    limits = httpx.Limits(max_connections=None)
    try:
        return httpx.Client(verify=certificates(), limits=limits, trust_env=use_proxy)
    except (httpx.InvalidURL, ValueError, ImportError):  # Their words may hold a password.
        raise CannotRun(
            "httpx cannot use HTTP_PROXY, HTTPS_PROXY, ALL_PROXY or NO_PROXY as they are set. "
            "A proxy is an address such as http://proxy.example:3128, and SOCKS needs "
            'pip install "httpx[socks]". NO_PROXY takes no IPv6 range, such as fd00::/8.'
        ) from None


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
