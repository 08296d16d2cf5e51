"""Runs a notebook in this folder and prints its output. The answer's cell is run again, solved."""

import pathlib
import sys

import nbclient
import nbformat

notebook = nbformat.read(sys.argv[1], as_version=4)
at = next(i for i, cell in enumerate(notebook.cells) if cell.source.startswith("%%writefile"))
solved = notebook.cells[at].source.splitlines()[0] + "\n" + pathlib.Path(sys.argv[2]).read_text()
notebook.cells += map(nbformat.v4.new_code_cell, [solved, notebook.cells[at + 1].source])
nbclient.execute(notebook, timeout=600)
for cell in notebook.cells:
    for output in cell.get("outputs", []):
        print(output.get("text", ""), end="")
