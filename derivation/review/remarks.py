"""The rulings on a file's suspected mistakes as findings and warnings, with one remark for each mistake."""

from collections.abc import Sequence
from dataclasses import replace

from derivation.results import Caution, Step
from derivation.review.anchors import Index, squeezed
from derivation.review.mistakes import Ruling
from derivation.review.proposals import Mistake
from derivation.review.rules_adapter import Relation, Rule
from derivation.syntax.notes.document import Source

_Spot = tuple[Source, int]  # an offset in a file or cell


def remarks(
    rulings: Sequence[Ruling], index: Index, relations: Sequence[Relation]
) -> tuple[list[tuple[Relation, Step]], list[Caution]]:
    """Those with one reason and one edit are one mistake, reported where it is confirmed or else where it is first."""
    groups: dict[tuple[str, ...], list[Ruling]] = {}
    for ruling in (each for each in rulings if not each.is_dropped):
        edit = ruling.mistake.edit
        groups.setdefault((ruling.mistake.why, *map(squeezed, (edit.old, edit.new) if edit else ())), []).append(ruling)
    findings, warnings = [], []
    for group in groups.values():
        group.sort(key=lambda each: (not (each.finding or each.beside), index.number(*_spot(each.mistake))))
        first, *rest = group
        others = [_spot(each.mistake) for each in rest if not each.finding]
        others += [(place.source, place.start) for each in group for place in each.mistake.repeats]
        said = f"the reviewer says: {first.mistake.why}{_likewise(first.mistake, others)}"
        findings += [each.finding for each in rest if each.finding]
        if first.finding:
            relation, step = first.finding
            findings.append(
                (relation, replace(step, help=said) if step.rule == Rule.REVIEW_CONFIRMED or others else step)
            )
        elif first.beside:
            step = first.beside.step
            findings.append((first.beside, replace(step, help="; ".join(filter(None, (step.help, said))))))
        else:
            warnings.append(_opinion(first.mistake, said, others, index, relations))
    return findings, list(dict.fromkeys(warnings))


def _spot(mistake: Mistake) -> _Spot:
    return mistake.source, mistake.quote.start


def _likewise(mistake: Mistake, others: Sequence[_Spot]) -> str:
    lines = {(source.cell or 0, source.position(offset)[0]) for source, offset in others}
    own = mistake.source.cell or 0, mistake.source.position(mistake.quote.start)[0]
    named = [f"cell {cell} line {line}" if cell else f"line {line}" for cell, line in sorted(lines - {own})]
    return f" (likewise in {', '.join(named)})" if named else ""


def _opinion(
    mistake: Mistake, message: str, others: Sequence[_Spot], index: Index, relations: Sequence[Relation]
) -> Caution:
    """It covers the other rows of its formula that have the same mistake."""
    source, quote = mistake.source, mistake.quote
    formula = index.formula_at(source, quote.start, quote.start)
    inside = [at for own, at in others if formula and own is source and index.formula_at(own, at, at) is formula]
    lines = [source.position(at)[0] for at in (quote.start, quote.end - 1, *inside)]
    ignored = {rule for each in relations if each.link.formula is formula for rule in each.ignored}
    return Caution(
        Rule.REVIEW_OPINION,
        message,
        source.cell,
        *source.position(quote.start),
        first_line=min(lines),
        last_line=max(lines),
        suggestion=" ".join(mistake.quotations[1].split()) or None,
        edit=mistake.edit,
        mark=quote,
        dismissed=Rule.REVIEW_OPINION in ignored,
    )
