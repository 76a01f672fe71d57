"""Caddy and nginx on loopback, with the files that `server-files` writes for `localhost`."""

import os
import re
import socket
import ssl
import subprocess

from tests.programs import free_port, program, running
from tests.servers import run_command


class Proxy:
    """Only its ports, folders and certificate differ from a real host's."""

    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://localhost:{self.port}"

    def in_front_of(self, port):
        done = run_command(self.folder, "server-files", "localhost", self.folder, "--port", port)
        assert done.returncode == 0, done.stderr
        self.command = self._configure()

    def running(self):
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        return running(self.command, self._shakes_hands, env=os.environ | homes, cwd=self.folder)

    def trust(self):
        return ssl.create_default_context(cafile=self.folder / self.authority)

    def _shakes_hands(self):
        with socket.create_connection(("127.0.0.1", self.port)) as plain:
            self.trust().wrap_socket(plain, server_hostname="localhost").close()
        return True


class Caddy(Proxy):
    authority = "caddy/pki/authorities/local/root.crt"

    def _configure(self):
        options = ["admin off", "skip_install_trust", "default_bind 127.0.0.1"]
        options += [f"https_port {self.port}", f"http_port {self.plain_port}"]
        (self.folder / "main").write_text("\n".join(["{", *options, "}", "import Caddyfile"]))
        return [program("caddy"), "run", "--adapter", "caddyfile", "--config", "main"]


class Nginx(Proxy):
    authority = "fullchain.pem"

    def _configure(self):
        request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        request += " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        subprocess.run([program("openssl"), *request.split()], cwd=self.folder, check=True)
        site = re.sub(r".*listen \[::\].*\n", "", (self.folder / "nginx.conf").read_text())
        site = site.replace("/etc/letsencrypt/live/localhost", str(self.folder))
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = site.replace("listen 80", f"listen 127.0.0.1:{self.plain_port}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
        main = "daemon off; master_process off; pid nginx.pid; events {}\n"
        main += "user root;\n" * (os.geteuid() == 0)
        (self.folder / "main").write_text(f"{main}http {{\n{spools}{site}}}")
        return [program("nginx"), "-p", self.folder, "-c", "main", "-e", "stderr"]
