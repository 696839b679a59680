"""`consensus worker`."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from consensus.cli.failures import exit_on_failure
from consensus.cli.options import VerboseOption
from consensus.cli.output import logging_to_stderr, print_message
from consensus.cli.temporal import (
    CaOption,
    CertKeyOption,
    CertOption,
    NamespaceOption,
    QueueOption,
    TlsOption,
    server_at,
)

if TYPE_CHECKING:
    from consensus.integrations.temporal.connection import Server


def worker(
    temporal: Annotated[str, typer.Option("--temporal", metavar="ADDR", help="The server's HOST:PORT.")],
    jobs: Annotated[
        int, typer.Option("--jobs", min=1, max=10_000, metavar="N", help="At most N documents at once.")
    ] = 8,
    config: Annotated[
        Path | None,
        typer.Option(
            "--config",
            metavar="FILE",
            readable=False,
            help="Gives the timeouts, retries and rate limits, and allows its own models and endpoints.",
        ),
    ] = None,
    local: Annotated[bool, typer.Option("--local", help="Allow the models of `review --local`.")] = False,
    namespace: NamespaceOption = None,
    queue: QueueOption = None,
    tls: TlsOption = False,
    ca: CaOption = None,
    cert: CertOption = None,
    cert_key: CertKeyOption = None,
    verbose: VerboseOption = False,
) -> None:
    """Run the reviews that `review --temporal` submits, with this machine's keys.

    SIGTERM or Ctrl-C hands the documents to other workers, and lets calls in flight finish.
    """
    with exit_on_failure(verbose=verbose), logging_to_stderr(verbose=verbose):
        import asyncio

        if server := server_at(temporal, namespace, queue, tls, ca, cert, cert_key):
            asyncio.run(_serve(server, config, jobs, local))


async def _serve(server: "Server", config: Path | None, jobs: int, local: bool) -> None:
    import asyncio

    from consensus.integrations.temporal.worker import run_worker

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    async with run_worker(server, config, jobs=jobs, local=local):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        print_message(f"Ready: taking work from {server.queue!r} at {server.address}.")
        await stop.wait()
        print_message("Stopping: calls in flight may finish first.")
