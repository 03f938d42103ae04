"""The kinds of evidence that confirm a mistake. Each gives a finding, or says why it gave none, or does not apply."""

from derivation.review.evidence.form import by_arguments, by_dots, by_grammar, by_indices, by_shapes
from derivation.review.evidence.likeness import by_likeness
from derivation.review.evidence.properties import by_property
from derivation.review.evidence.relations import by_consequence, by_itself, by_restatement

OF_A_RELATION = (by_itself, by_restatement, by_consequence)
OF_A_VALUE = (by_property, by_likeness, by_shapes)
OF_FORM = (by_indices, by_dots, by_arguments, by_grammar)  # these hold even of a formula that the notes do not assert
