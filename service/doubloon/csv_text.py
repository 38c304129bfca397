"""Keeps a user's text as text when a spreadsheet opens our CSV."""

import re

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    "|nov(ember)?|dec(ember)?"
)
# A spreadsheet would run these as a formula, or read them as a number, a date or a truth value.
_NOT_TEXT = re.compile(
    rf"[-=+@'].*|true|false|(?=.*\d)([\d .e-]*|[\d .-]*({_MONTH}|[ap]m)[\d .-]*)", re.IGNORECASE
)


def to_cell(text: str) -> str:
    """Puts an apostrophe before what a spreadsheet would not keep as text."""
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def from_cell(cell: str) -> str:
    """Undoes `to_cell`. Any other apostrophe stays, as in 't Hart."""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.fullmatch(cell[1:]) else cell
