"""Stands in for `systemctl` and `systemd-run`: it runs what our files say, with their settings."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(os.environ["PRETEND_ROOT"])
PID = ROOT / "armybuilder.pid"


def assignments(file):
    lines = (line for line in Path(file).read_text("utf-8").splitlines() if line[:1] != "#")
    return dict(line.split("=", 1) for line in lines if "=" in line)


def systemctl(verb, *names):
    for name in names if verb != "enable" else ():
        _change(verb, name)


def _change(verb, name):
    assert verb in ("start", "stop", "restart"), verb
    assert not (verb == "start" and PID.exists()), "it runs already, so nothing would change"
    if name == "caddy":
        # Only read: run, it would ask a real authority for the example domain's certificate.
        subprocess.run(["caddy", "adapt", "--config", ROOT / "etc/caddy/Caddyfile"], check=True)
        return
    unit = assignments(ROOT / f"etc/systemd/system/{name}.service")
    if PID.exists():
        os.kill(int(PID.read_text()), signal.SIGKILL)
        PID.unlink()
    if verb != "stop":
        env, command = os.environ | assignments(unit["EnvironmentFile"]), unit["ExecStart"]
        with (ROOT / "journal").open("a") as log:
            options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            site = subprocess.Popen(
                shlex.split(command), env=env, start_new_session=True, **options
            )
        PID.write_text(str(site.pid))


def systemd_run(*words):
    [settings] = (word.split("=", 2)[2] for word in words if "=EnvironmentFile=" in word)
    command = words[words.index("env") :]
    os.execvpe("env", command, os.environ | assignments(settings))


{"systemctl": systemctl, "systemd-run": systemd_run}[sys.argv[1]](*sys.argv[2:])
