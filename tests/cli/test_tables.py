from doubloon.cli.tables import table


def test_columns_line_up_with_wide_and_combining_characters():
    rows = [("李明", 10, 0.5), ("Zoe\u0308", 2, 12.0), ("\x1b[2J", 1, 7 / 3)]
    assert table(("Name", "Wins", "Points"), rows).splitlines() == [
        "Name     Wins  Points",
        "李明       10    0.50",
        "Zoe\u0308         2   12.00",
        "\\x1b[2J     1    2.33",
    ]


def test_a_table_may_be_empty():
    assert table(("Name", "Wins"), []) == "Name  Wins"
