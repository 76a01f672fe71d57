"""`armybuilder print`: a roster file to a PDF."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from django.utils import translation
from django.utils.translation import gettext as _

from armybuilder.cli import Failure
from armybuilder.cli.files import read_army
from armybuilder.formats.bundled import bundle
from armybuilder.formats.documents import Unreadable
from rules.evaluation import evaluate
from rules.printing import pdf
from rules.printing.sheet import Job, Options, lay_out


def run(options: Namespace) -> int:
    if not pdf.available():
        raise Failure(_("PDFs need typst, which this system lacks. Use the print page instead."))
    try:
        army = read_army(options.file, options)
    except Unreadable as error:
        raise Failure(f"{options.file}: {error}", status=2) from error
    output = Path(options.output)
    if output.exists() and output.samefile(options.file):
        raise Failure(_("The PDF would overwrite the roster. Choose another name."), status=2)
    with translation.override(options.lang or translation.get_language()):
        job = replace(Job.of_army(evaluate(army)), is_older=bundle().is_superseded)
        document = pdf.render_pdf(lay_out(job, Options(paper=options.paper, mono=options.mono)))
    try:
        output.write_bytes(document)
    except OSError as error:
        message = _("Cannot write %(file)s (%(why)s).") % {"file": output, "why": error.strerror}
        raise Failure(message, status=2) from error
    return 0
