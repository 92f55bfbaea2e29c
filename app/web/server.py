"""Serves the app: on loopback unless there is a password, and with no word to anyone else."""

import ipaddress
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from patent_atlas.app.folder import Folder
from patent_atlas.errors import InputError

PASSWORD = "PATENT_ATLAS_APP_PASSWORD"
USUAL_PORT = 8501
MOST_MEGABYTES = 1_000

# These outrank the user's own Streamlit settings and variables.
SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "viewer",
    "global.developmentMode": False,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": MOST_MEGABYTES,
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#0b6bab",
    "theme.dark.primaryColor": "#3d96d3",
}


def serve(folder: Path | None, *, host: str, port: int | None, open_browser: bool, read_only: bool) -> None:
    """Run until interrupted."""
    password = os.environ.pop(PASSWORD, "")
    if not password and not is_loopback(host):
        raise InputError(
            f"--host {host} would open the atlas to other machines, so it needs a password. "
            f"Set {PASSWORD}, and add --read-only if visitors should change nothing."
        )
    home = Folder(folder)
    if home.exists or read_only:
        home.settings()
    with _listening(host, port) as listener:
        _run(listener, home.path, password, open_browser=open_browser, read_only=read_only)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _run(
    listener: socket.socket, folder: Path, password: str, *, open_browser: bool, read_only: bool
) -> None:
    import streamlit as st
    import uvicorn
    from streamlit.web.bootstrap import load_config_options

    from patent_atlas.app.web.gate import Gate

    def script() -> None:
        from patent_atlas.app.web.frame import draw

        draw(folder, read_only=read_only)

    load_config_options(SETTINGS)
    app = Gate(st.App(script), password)
    url = _url(listener)
    print(url, flush=True)
    print(f"Serving {folder}{', read-only' if read_only else ''}. Ctrl+C stops the app.", file=sys.stderr)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    config = uvicorn.Config(
        app, log_level="warning", ws_per_message_deflate=False, timeout_graceful_shutdown=2
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        raise InputError(
            f"Could not listen on {host}{f', port {port}' if port else ''}: {error.strerror}. "
            "Choose another --host or --port."
        ) from None


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"
