"""The command's words and flags."""

import argparse
from collections.abc import Sequence
from importlib import metadata

from armybuilder.terminal import gettext as _


def parse(words: Sequence[str]) -> argparse.Namespace:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    if words[0] == "manage":
        return argparse.Namespace(command="manage", words=list(words[1:]))
    return _parser().parse_args(words)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(_("a port is a number from 0 to 65535"))
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="armybuilder", description=_("An unofficial army builder for Bronepekhota.")
    )
    version = metadata.version("bronepekhota-armybuilder")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version}")
    commands = parser.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help=_("run the builder (the default)"))
    serve.add_argument("--host", help=_("the address to listen on (default: 127.0.0.1)"))
    serve.add_argument(
        "--port", type=_port, default=8000, help=_("default: 8000; 0 is any free one")
    )
    serve.add_argument("--no-browser", action="store_true", help=_("do not open the browser"))
    serve.add_argument("--lan", action="store_true", help=_("let the local network in"))

    check = commands.add_parser("check", help=_("check roster files: 0 legal, 1 not, 2 unreadable"))
    check.add_argument("files", nargs="+", metavar="FILE")
    check.add_argument("--json", action="store_true", help=_("print a line of JSON for each file"))
    _add_roster_defaults(check)

    to_pdf = commands.add_parser("print", help=_("make a PDF of a roster file"))
    to_pdf.add_argument("file", metavar="FILE")
    to_pdf.add_argument("-o", "--output", required=True, metavar="OUT.pdf")
    to_pdf.add_argument("--paper", choices=["a4", "letter"], default="a4")
    to_pdf.add_argument("--lang", choices=["en", "ru"], help=_("default: the terminal's language"))
    to_pdf.add_argument("--mono", action="store_true", help=_("save ink"))
    _add_roster_defaults(to_pdf)

    backup = commands.add_parser(
        "backup", help=_("save the whole site to a file, even while serving")
    )
    backup.add_argument("file", metavar="OUT")
    commands.add_parser("backups", help=_("list the automatic backups"))
    restore = commands.add_parser("restore", help=_("load a backup"))
    source = restore.add_mutually_exclusive_group(required=True)
    source.add_argument("file", metavar="IN", nargs="?")
    source.add_argument("--latest", action="store_true", help=_("the last automatic backup"))
    restore.add_argument("--replace", action="store_true", help=_("over a site that has data"))

    files = commands.add_parser(
        "server-files", help=_("write the files for systemd, Caddy and nginx into a folder")
    )
    files.add_argument("domain", metavar="DOMAIN")
    files.add_argument("folder", metavar="FOLDER")
    files.add_argument(
        "--port", type=_port, default=8000, help=_("where the builder listens (default: 8000)")
    )

    commands.add_parser("manage", help=_("run any Django command"))
    return parser


def _add_roster_defaults(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--edition", help=_("its year, for a file that does not say"))
    parser.add_argument("--faction", help=_("such as polaris, for a file that does not say"))
    parser.add_argument("--budget", help=_("for a file that does not say"))
    parser.add_argument(
        "--vehicle-discount", metavar="N", help=_("per cent, if the file does not say")
    )
