"""The numbers and figures of full_board.typ."""

import json

import tsurolab as tl
from tsurolab.claims.full_board import EXAMPLE, small_qbfs, three_qbf
from tsurolab.runner.files import write_file
from tsurolab.viz.reduction_charts import _sheet


def measured(reduction):
    return {"size": reduction.state.game.size, "cells": len(reduction.state.board), "par": reduction.par}


def build(out):
    reduction, gadgets = tl.reduce(EXAMPLE, neutral=False), tl.full_board_gadgets()
    figures = {
        "board": tl.picture(reduction),
        "rows": tl.picture(reduction, whole=False),
        "gadgets": _sheet([(name.capitalize(), tl.picture(gadget)) for name, gadget in gadgets.items()], 3 / 52, 3),
    }
    for name, figure in figures.items():
        tl.save_picture(figure, out / f"{name}.svg")
    findings = [gadget.search() for gadget in gadgets.values()]
    if not all(holds for found in findings for holds in found.facts.values()):
        raise AssertionError("a gadget does not behave as the write-up says")
    numbers = {
        "example": measured(reduction),
        "gadget_boards": sum(found.boards for found in findings),
        "solved": len(small_qbfs()),
        "solved_true": sum(formula.is_true() for formula in small_qbfs()),
        "smallest": len(tl.reduce(tl.QBF([], [[1]]), neutral=False).state.board),
        "large": {"variables": 25, **measured(tl.reduce(three_qbf(25, 0), neutral=False))},
    }
    write_file(out / "numbers.json", json.dumps(numbers))
