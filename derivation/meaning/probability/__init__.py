"""The reading of probability: densities, events, sums over all values, expectations, information and named laws.

`factors.probability_factor` is the way in. docs/probability.md says what each notation means.
"""
