"""Where the Temporal server is, and how to be let in."""

import asyncio
import logging
import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client
from temporalio.runtime import LogForwardingConfig, LoggingConfig, Runtime, TelemetryConfig
from temporalio.service import RPCError, RPCStatusCode, TLSConfig

from consensus.errors import ConfigError

KEY_VARIABLE = "TEMPORAL_API_KEY"
_CONNECT_SECONDS = 15
_CHECK_CREDENTIALS = f"Check {KEY_VARIABLE}, --temporal-cert and --temporal-namespace."
_REMEDIES = {
    RPCStatusCode.NOT_FOUND: "Create the namespace, or name another with --temporal-namespace.",
    RPCStatusCode.UNAUTHENTICATED: _CHECK_CREDENTIALS,
    RPCStatusCode.PERMISSION_DENIED: _CHECK_CREDENTIALS,
}


@dataclass(frozen=True)
class Server:
    address: str
    namespace: str = "default"
    queue: str = "consensus"
    tls: bool = False
    ca: Path | None = None
    cert: Path | None = None
    key: Path | None = None

    async def connect(self) -> Client:
        api_key = os.environ.get(KEY_VARIABLE, "").strip() or None
        if api_key and not (api_key.isascii() and api_key.isprintable()):
            raise ConfigError(f"{KEY_VARIABLE} holds a character that no key has. Copy it again.")
        if not self.queue.strip():
            raise ConfigError("--temporal-queue is empty. Name a task queue, or leave the option out.")
        tls = self._tls(always=api_key is not None)
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                client = await Client.connect(
                    self.address, namespace=self.namespace, api_key=api_key, tls=tls, runtime=_runtime()
                )
                await client.workflow_service.describe_namespace(
                    DescribeNamespaceRequest(namespace=self.namespace)
                )
        except RPCError as error:
            raise self.refusal(error) from None
        except (RuntimeError, ValueError, TimeoutError) as error:
            # The SDK's message is a nested Rust value, whose innermost words are the readable ones.
            words = re.findall(r'message: "([^"]+)"', str(error))
            cause = words[-1] if words else str(error) or f"no answer in {_CONNECT_SECONDS} s"
            raise ConfigError(
                f"Cannot reach Temporal at {self.address} {'with' if tls else 'without'} TLS. Check that the "
                f"server runs, that --temporal is its HOST:PORT, and the TLS options. Cause: {cause[:300]}"
            ) from None
        return client

    def refusal(self, error: RPCError) -> ConfigError:
        remedy = _REMEDIES.get(error.status, "Check the server, then run the command again.")
        return ConfigError(f"Temporal at {self.address} failed a request ({error.message[:300]}). {remedy}")

    def _tls(self, *, always: bool) -> TLSConfig | bool:
        if (self.cert is None) != (self.key is None):
            raise ConfigError("--temporal-cert and --temporal-cert-key go together. Give both.")
        if not (always or self.tls or self.ca or self.cert):
            return False
        return TLSConfig(
            server_root_ca_cert=_pem(self.ca), client_cert=_pem(self.cert), client_private_key=_pem(self.key)
        )


@cache
def _runtime() -> Runtime:
    """By default the SDK's core logs on standard output, in the midst of the results."""
    forwarding = LogForwardingConfig(logger=logging.getLogger("temporalio"))
    log = LoggingConfig(filter=LoggingConfig.default.filter, forwarding=forwarding)
    return Runtime(telemetry=TelemetryConfig(logging=log))


def _pem(path: Path | None) -> bytes | None:
    if path is None:
        return None
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}. Name a PEM file.") from None
    start = content.find(b"-----BEGIN ")
    if start < 0:
        raise ConfigError(f"{path} is not a PEM file in ASCII. Name one that has a -----BEGIN line.")
    return content[start:]
