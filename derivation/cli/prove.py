"""`derivation prove`."""

from argparse import Namespace

from derivation.checking import Options, prove
from derivation.cli import output
from derivation.report import json, text
from derivation.report.wording import Detail
from derivation.results import Report


def obey(arguments: Namespace) -> int:
    options = Options(seed=arguments.seed, proofs=arguments.explain)
    report = Report((prove(arguments.claim, let=arguments.let, assume=arguments.assume, options=options),))
    detail = Detail(proofs=arguments.explain, code=arguments.numpy)
    if output.chosen_format(arguments) == "json":
        output.deliver(json.render(report, detail), arguments.output)
    else:
        output.deliver(text.render_claim(report, detail, output.screen(arguments.output)), arguments.output)
    return output.exit_status(report, strict=arguments.strict)
