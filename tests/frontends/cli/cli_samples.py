"""Small notes for the tests of the command line."""

import json

DECLARATIONS = r"Let $A \in \mathbb{R}^{n \times n}$ and $B \in \mathbb{R}^{n \times n}$. Then" + "\n\n"
RIGHT = DECLARATIONS + "$$(A B)^T = B^T A^T$$\n"
WRONG = DECLARATIONS + "$$(A + B)^T = A^T - B^T$$\n"
UNREAD = DECLARATIONS + "$$(A B^T = B A$$\n"


def verdicts(output):
    """The verdicts in a JSON report, by path."""
    return {file["path"]: [step["verdict"] for step in file["steps"]] for file in json.loads(output)["files"]}


def notebook(*cells):
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": list(cells)})


def markdown_cell(text):
    return {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}
