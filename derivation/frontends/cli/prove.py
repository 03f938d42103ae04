"""`derivation prove`."""

from argparse import Namespace

from derivation.frontends.cli import output
from derivation.frontends.report import json, text
from derivation.frontends.report.wording import Detail
from derivation.results import Report
from derivation.rules import Options, prove


def obey(arguments: Namespace) -> int:
    options = Options(seed=arguments.seed, proofs=arguments.explain)
    report = Report((prove(arguments.claim, let=arguments.let, assume=arguments.assume, options=options),))
    detail = Detail(proofs=arguments.explain, code=arguments.numpy)
    if output.chosen_format(arguments) == "json":
        output.deliver(json.render(report, detail), arguments.output)
    else:
        output.deliver(text.render_claim(report, detail, output.screen(arguments.output)), arguments.output)
    return output.exit_status(report, strict=arguments.strict, deny_warnings=arguments.deny_warnings)
