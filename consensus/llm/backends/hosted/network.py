"""A company's own certificate authority and proxy, as the environment names them."""

import os
import re
import ssl
from collections.abc import Iterator

_BUNDLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
_PROXIES = ("https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY")
_PROXY = re.compile(r"(?:(\w+)://)?(?:.*@)?([\w.\[\]:-]+)/?")


def share_ca_bundle() -> None:
    """LiteLLM reads only the first variable, and the clouds' sign-in libraries only the second."""
    named = (os.environ.get(variable, "") for variable in _BUNDLES)
    if bundle := next(filter(os.path.isfile, named), None):
        os.environ.update({variable: bundle for variable in _BUNDLES[:2] if not os.environ.get(variable)})


def findings() -> Iterator[tuple[bool, str, str]]:
    """For each variable that is set: whether it is sound, its subject, and a sentence with no password."""
    for variable in filter(os.environ.get, _BUNDLES):
        try:
            ssl.create_default_context(cafile=os.environ[variable])
        except OSError:
            yield False, "certificates", f"{variable} names no file of PEM certificates. Correct or unset it."
        else:
            yield True, "certificates", f"{variable} names {os.environ[variable]}."
            break
    for variable in filter(os.environ.get, _PROXIES):
        proxy = _PROXY.fullmatch(os.environ[variable].strip())
        if proxy and (proxy[1] or "http").lower() in ("http", "https"):
            yield True, "proxy", f"{variable.upper()} names {proxy[2]}."
        else:
            yield False, "proxy", f"{variable} is no HTTP proxy's address. Write it as http://host:port."
