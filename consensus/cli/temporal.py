"""The options that `review` and `worker` need to reach Temporal."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Option

from consensus.cli.output import print_message
from consensus.errors import ConfigError

if TYPE_CHECKING:
    from consensus.config.options import AnyOptions, ReviewOptions, StrPath
    from consensus.config.setup import Setup
    from consensus.core.result import Result
    from consensus.integrations.temporal.connection import Server
    from consensus.run.engine import Engine

TemporalOption = Annotated[
    str | None,
    Option(
        "--temporal", metavar="ADDR", help="Have workers do the reviews, through this Temporal HOST:PORT."
    ),
]
NamespaceOption = Annotated[
    str | None, Option("--temporal-namespace", metavar="NAME", help="In place of `default`.")
]
QueueOption = Annotated[
    str | None, Option("--temporal-queue", metavar="NAME", help="The task queue, in place of `consensus`.")
]
TlsOption = Annotated[
    bool, Option("--temporal-tls", help="Use TLS. Implied by a certificate, or a key in TEMPORAL_API_KEY.")
]
CaOption = Annotated[
    Path | None,
    Option("--temporal-ca", metavar="FILE", readable=False, help="The CA of the server's certificate (PEM)."),
]
CertOption = Annotated[
    Path | None, Option("--temporal-cert", metavar="FILE", readable=False, help="A client certificate (PEM).")
]
CertKeyOption = Annotated[
    Path | None, Option("--temporal-cert-key", metavar="FILE", readable=False, help="Its private key (PEM).")
]


def server_at(
    address: str | None,
    namespace: str | None,
    queue: str | None,
    tls: bool,
    ca: Path | None,
    cert: Path | None,
    key: Path | None,
) -> "Server | None":
    if address is None:
        if any((namespace, queue, tls, ca, cert, key)):
            raise ConfigError("The --temporal-… options need the server's address. Add --temporal HOST:PORT.")
        return None
    if not address.strip():
        raise ConfigError("--temporal is empty. Give the server's HOST:PORT.")
    if not find_spec("temporalio"):
        raise ConfigError(
            '--temporal needs an extra. In a checkout of consensus, run: pip install ".[temporal]"'
        )
    from consensus.integrations.temporal.connection import Server

    return Server(
        address.strip(),
        Server.namespace if namespace is None else namespace,
        Server.queue if queue is None else queue,
        tls,
        ca,
        cert,
        key,
    )


def engine_on(
    server: "Server | None", options: "ReviewOptions", *, interactive: bool
) -> "Callable[[Setup], Engine] | None":
    if server is None:
        return None
    if options.get("budget") is not None:
        raise ConfigError(
            "--budget cannot be kept with --temporal, because workers share no account of what they spend. "
            "Set a spending limit on the workers' keys, or leave out --temporal."
        )
    if interactive:
        raise ConfigError("A worker cannot ask you anything. Leave out --interactive or --temporal.")
    from consensus.integrations.temporal.engine import TemporalEngine

    return lambda _: TemporalEngine(server, print_message, fresh=options.get("fresh", False))


def review_on(
    engine: "Callable[[Setup], Engine]",
    path: "StrPath | None",
    text: str | bytes | None,
    name: str,
    options: "ReviewOptions",
) -> "Result":
    import asyncio

    from consensus.api.review import load_document
    from consensus.run.session import Session

    async def run() -> "Result":
        document = load_document(path, text, name, options.get("encoding"))
        async with Session(cast("AnyOptions", options), engine=engine) as session:
            return await session.run(document)

    return asyncio.run(run())
