"""What a private server starts with: its settings, its password and its Java command."""

import hashlib
import os
import secrets
import shutil
import sys

import psutil

from patent_atlas.graph.server.home import Home
from patent_atlas.graph.server.installation import Installation

USERNAME = "neo4j"
LOOPBACK = "127.0.0.1"

SETTINGS = {
    "server.default_listen_address": LOOPBACK,
    "server.http.enabled": "false",
    "server.https.enabled": "false",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "server.bolt.telemetry.enabled": "false",
    # LOAD CSV reaches neither files nor the network.
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "server.directories.import": "import",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    # Transaction logs are kept for recovery alone.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.size": "16M",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.checkpoint.interval.time": "1m",
    # A full disk leaves a torn, unacknowledged transaction at the log's end, which would else block every start.
    "internal.dbms.tx_log.fail_on_corrupted_log_files": "false",
    # Else every stop waits ten seconds.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
}
CALENDAR_SETTINGS = {
    "dbms.fleet_manager.enabled": "false",
    "server.fleet_discovery.enabled": "false",
    "db.query.default_language": "CYPHER_25",
}
OPENED_PACKAGES = ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")
JAVA_OPTIONS = [
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED_PACKAGES),
    "--enable-native-access=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Djava.awt.headless=true",
    "-Djava.net.preferIPv4Stack=true",
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    # The server shares its cores with the build, so it is set for the least total processor time.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",  # Every jar has passed its checksum.
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:ReservedCodeCacheSize=128m",
    "-XX:C1MaxInlineSize=70",
    "-XX:C1MaxInlineLevel=15",
    "-XX:C1InlineStackLimit=10",
    *(["-XX:+UseTransparentHugePages"] if sys.platform == "linux" else []),
    "-Xms640m",
    "-Xmn320m",
]


def write_settings(home: Home, installation: Installation, port: int) -> None:
    settings = SETTINGS | (CALENDAR_SETTINGS if installation.calendar_versioned else {})
    settings |= {
        "server.bolt.listen_address": f"{LOOPBACK}:{port}",
        "server.bolt.advertised_address": f"{LOOPBACK}:{port}",
        "server.memory.pagecache.size": _share_of_memory(1 / 16, least=128, most=1024),
    }
    lines = ["# Written anew at every start.", *(f"{key}={value}" for key, value in settings.items())]
    (home.path / "conf").mkdir(exist_ok=True)
    (home.path / "conf" / "neo4j.conf").write_text("\n".join(lines) + "\n")


def java_command(home: Home, installation: Installation) -> list[str]:
    """To be run in the home folder, whose name Java could not take as an argument on every system."""
    main = "Neo4jCommunity" if installation.calendar_versioned else "CommunityEntryPoint"
    return [
        str(installation.java),
        *JAVA_OPTIONS,
        f"-Xmx{_share_of_memory(1 / 6, least=768, most=2048)}",
        "-cp",
        os.pathsep.join([str(installation.launcher), str(installation.jars / "*")]),
        "Launcher",
        f"org.neo4j.server.{main}",
        str(home.ready.relative_to(home.path)),
    ]


def ensure_password(home: Home) -> None:
    """Give the server a random password unless it has one, in a file that only the user can read."""
    if not home.password.exists():
        password = secrets.token_hex(16)
        data = home.path / "data"
        # The system database holds only users, and Neo4j reads auth.ini only when it makes that anew.
        for kind in ("databases", "transactions"):
            shutil.rmtree(data / kind / "system", ignore_errors=True)
        (data / "dbms").mkdir(parents=True, exist_ok=True)
        (data / "dbms" / "auth.ini").write_text(f"{USERNAME}:{_credential(password)}:\n", newline="\n")
        staged = home.password.with_suffix(".partial")
        staged.touch(0o600)
        staged.write_text(password)
        staged.replace(home.password)
    home.password.chmod(0o600)


def _credential(password: str, rounds: int = 1024) -> str:
    """What `neo4j-admin dbms set-initial-password` writes, without the cost of starting it."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(rounds):
        digest = hashlib.sha256(digest).digest()
    return f"SHA-256,{digest.hex()},{salt.hex()},{rounds}"


def _share_of_memory(share: float, *, least: int, most: int) -> str:
    megabytes = int(psutil.virtual_memory().total * share) >> 20
    return f"{min(max(megabytes, least), most)}m"
