"""The notation of scalar analysis and of worked examples. Each module reads one kind of it.

`factors.py` and `relations.py` list the kinds that stand in a product and those that make a whole relation.
"""
