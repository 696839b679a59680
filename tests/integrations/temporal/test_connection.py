"""Through a proxy before the dev server, which can demand a client certificate or cut the line."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from consensus.errors import ConfigError
from consensus.integrations.temporal.connection import Server
from tests.integrations.temporal.cluster import wait_until


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


async def forward(address, reader, writer):
    answers, requests = await asyncio.open_connection(*address.split(":"))
    await asyncio.gather(pipe(reader, requests), pipe(answers, writer))


def certificate(folder, name, *more):
    cert, key = folder / f"{name}.pem", folder / f"{name}.key"
    new = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "1"]
    files = ["-subj", f"/CN={name}", "-out", cert, "-keyout", key]
    subprocess.run(["openssl", *new, *files, *more], check=True, capture_output=True)
    return cert, key


@pytest.mark.skipif(not shutil.which("openssl"), reason="No `openssl` command is on PATH.")
async def test_the_ca_the_client_certificate_and_the_api_key_are_used(address, tmp_path, monkeypatch):
    ca, ca_key = certificate(tmp_path, "ca")
    leaf = ["-CA", ca, "-CAkey", ca_key, "-addext", "basicConstraints=CA:FALSE"]
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=ca)
    context.load_cert_chain(*certificate(tmp_path, "server", *leaf, "-addext", "subjectAltName=IP:127.0.0.1"))
    context.verify_mode = ssl.CERT_REQUIRED
    context.set_alpn_protocols(["h2"])

    proxy = await asyncio.start_server(partial(forward, address), "127.0.0.1", 0, ssl=context)
    monkeypatch.setenv("TEMPORAL_API_KEY", " a-key\n")
    cert, key = certificate(tmp_path, "client", *leaf)
    ca.write_bytes(b"\xef\xbb\xbf" + ca.read_bytes().replace(b"\n", b"\r\n"))  # As Notepad saves it.
    server = Server(f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}", ca=ca, cert=cert, key=key)
    try:
        for lacking in (replace(server, ca=None), replace(server, cert=None, key=None)):
            with pytest.raises(ConfigError, match="Temporal at"):
                await lacking.connect()
        assert (await server.connect()).api_key == "a-key"
    finally:
        proxy.close()


async def test_a_lost_server_is_logged_and_leaves_standard_output_alone(address, capfd, caplog):
    writers = []

    async def forward_until_cut(reader, writer):
        writers.append(writer)
        await forward(address, reader, writer)

    proxy = await asyncio.start_server(forward_until_cut, "127.0.0.1", 0)
    client = await Server(f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}").connect()
    proxy.close()
    for writer in writers:
        writer.close()
    asking = asyncio.create_task(client.count_workflows())
    await asyncio.to_thread(wait_until, lambda: "retried" in caplog.text, 20)
    asking.cancel()
    assert capfd.readouterr().out == ""
