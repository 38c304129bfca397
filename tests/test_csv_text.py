import pytest

from doubloon.csv_text import from_cell, to_cell


@pytest.mark.parametrize(
    "name",
    ["-A1", "=1+1", "@a", "007", "1e5", "1-2", "TRUE", "'t Hart", "March 3", "SEPT2", "5 pm"],
)
def test_what_a_spreadsheet_would_change_gets_an_apostrophe_and_reads_back(name):
    assert to_cell(name) == f"'{name}"
    assert from_cell(to_cell(name)) == name


@pytest.mark.parametrize("name", ["Ada", "May", "Eee", "R2-D2", "Team 7", "Mark 2", "李明"])
def test_other_text_is_unchanged(name):
    assert to_cell(name) == from_cell(name) == name


def test_a_names_own_apostrophe_is_kept():
    assert from_cell("'t Hart") == "'t Hart"
