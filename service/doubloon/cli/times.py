"""Times as people type and read them."""

import re
import warnings
from datetime import datetime, timedelta

UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
EXAMPLES = 'Write it like "14:00", "tomorrow 9am", "2030-03-01 14:00 +01:00" or "in 10 minutes".'

_AMOUNT = r"(\d+(?:\.\d+)?) ?(s(?:ec|econd)?|m(?:in|inute)?|h(?:r|our)?|d(?:ay)?|w(?:eek)?)s?"
_DELAY = re.compile(rf"(?:in |\+)(?:{_AMOUNT} ?)+", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"\d:\d\d|(?<![\d.])\d\d? ?[ap]\.?m", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d\d?)[./-](\d\d?)(?![\d:])")
_DAY_WORD = re.compile(r"\b(today|tomorrow)\b", re.IGNORECASE)


def parse_time(typed: str, now: datetime) -> int:
    """Returns milliseconds since the epoch, for a time after `now`, or raises ValueError.

    A time without a zone is this machine's, as is `now`.
    """
    text = " ".join(typed.split())
    try:
        if _DELAY.fullmatch(text):
            amounts = re.findall(_AMOUNT, text.lower())
            delays = (timedelta(**{UNITS[unit[0]]: float(it)}) for it, unit in amounts)
            moment = now.astimezone() + sum(delays, timedelta())
        else:
            moment = _date_and_time(text, now)
        milliseconds = round(1000 * moment.timestamp())
    except (OverflowError, OSError):
        raise ValueError(f"{typed!r} is too far away.") from None
    if milliseconds <= 1000 * now.timestamp():
        raise ValueError(f"{typed!r} is in the past. It is now {now:%Y-%m-%d %H:%M}.")
    return milliseconds


def local_time(milliseconds: int) -> str:
    return f"{datetime.fromtimestamp(milliseconds / 1000).astimezone():%a %Y-%m-%d %H:%M %z}"


def _date_and_time(text: str, now: datetime) -> datetime:
    from dateutil import parser

    if not _TIME_OF_DAY.search(text):
        raise ValueError(f"{text!r} has no time of day. {EXAMPLES}")
    if date := _NUMERIC_DATE.search(text):
        first, second = map(int, date.groups())
        if first != second and max(first, second) <= 12:
            raise ValueError(f"{date[0]} may have the day or the month first. {EXAMPLES}")
    day = now.replace(hour=0, minute=0, second=0, microsecond=0)
    day += timedelta(days="tomorrow" in text.lower())
    # dateutil reads UTC+2 as POSIX does, as two hours behind.
    plain = re.sub(r"(?i)(UTC|GMT) ?(?=[+-])", "", _DAY_WORD.sub("", text))
    try:
        with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
            return parser.parse(plain, default=day)
    except parser.UnknownTimezoneWarning:
        raise ValueError(f"{text!r} has an unknown time zone. {EXAMPLES}") from None
    except ValueError:
        raise ValueError(f"{text!r} is no time. {EXAMPLES}") from None
