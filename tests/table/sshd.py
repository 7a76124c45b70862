"""An OpenSSH server on loopback, with its own keys and config.

It runs in a mount namespace of its own, where alone the test's accounts exist.
"""

import socket
import subprocess
from pathlib import Path

from tests.table.conftest import until
from tests.table.users import GROUP, UIDS
from tests.terminal import Terminal

SSHD = Path("/usr/sbin/sshd")
START = (
    "mount --bind passwd /etc/passwd && mount --bind group /etc/group"
    " && mount -t tmpfs -o mode=755 tmpfs /run && mkdir /run/sshd"
    f' && exec {SSHD} -D -e -f "$PWD/config"'
)


def why_not():
    if not SSHD.exists():
        return "there is no OpenSSH server: install openssh-server"
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        return "the test's own accounts need a mount namespace, which is not allowed here"
    return ""


class Sshd:
    def __init__(self, server):
        self.server, self.folder = server, server.path / "ssh"
        self.folder.mkdir()
        self.folder.chmod(0o755)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        for key in ("host", "client"):
            make = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / key]
            subprocess.run(make, check=True)
        for name, text in self._files().items():
            (self.folder / name).write_text(text)
            (self.folder / name).chmod(0o644)
        log = self.folder / "log"
        with log.open("w") as errors:
            self.process = subprocess.Popen(
                ["unshare", "--mount", "sh", "-c", START], cwd=self.folder, stderr=errors
            )
        until(lambda: "listening" in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()

    def _files(self):
        server, folder = self.server, self.folder
        people = [f"{n}:*:{uid}:{uid}::{server.path / n}:/bin/sh\n" for n, uid in UIDS.items()]
        return {
            "passwd": "root:*:0:0::/:/bin/false\nsshd:*:61009:61009::/run/sshd:/bin/false\n"
            + "".join(people),
            "group": f"root:x:0:\nderps:x:{GROUP}:referee,alice,bob\n",
            "authorized": (folder / "client.pub").read_text(),
            "known_hosts": f"[127.0.0.1]:{self.port} {(folder / 'host.pub').read_text()}",
            "config": f"""
                ListenAddress 127.0.0.1:{self.port}
                HostKey {folder}/host
                AuthorizedKeysFile {folder}/authorized
                AllowUsers referee alice bob
                AuthenticationMethods publickey
                PidFile none
                StrictModes no
                UsePAM no
                Match User bob
                    ForceCommand {server.command} join {server.table}
                    DisableForwarding yes
            """,
        }

    def login(self, user, *arguments):
        options = [
            f"UserKnownHostsFile={self.folder}/known_hosts",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "BatchMode=yes",
        ]
        ssh = ["ssh", "-F", "none", "-tt", "-i", f"{self.folder}/client", "-p", str(self.port)]
        ssh += [f"-o{option}" for option in options]
        command = [str(part) for part in (self.server.command, *arguments)]
        return self.server.keep(Terminal([*ssh, f"{user.name}@127.0.0.1", *command]))

    def close(self):
        self.process.terminate()
        self.process.wait()
