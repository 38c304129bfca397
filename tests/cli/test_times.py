import time
from datetime import UTC, datetime

import pytest

from doubloon.cli.times import local_time, parse_time

# A Saturday. The clocks go forward in the night.
NOW = datetime(2027, 3, 27, 12, 30, 15)


@pytest.fixture(autouse=True)
def in_central_europe():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("14:00", "03-27 13:00:00"),
        ("today at 2 PM", "03-27 13:00:00"),
        ("Tomorrow 9am", "03-28 07:00:00"),
        ("friday 14:00", "04-02 12:00:00"),
        ("2027-04-01 14:00", "04-01 12:00:00"),
        ("2027/04/01 14:00", "04-01 12:00:00"),
        ("2027-04-01T14:00:00.5Z", "04-01 14:00:00"),
        ("2027-04-01 14:00 -05:00", "04-01 19:00:00"),
        ("1 April 2027, 14:00 UTC+3", "04-01 11:00:00"),
        ("April 1st 2:30pm CEST", "04-01 12:30:00"),
        ("13.04.2027 14:00", "04-13 12:00:00"),
        ("4/13/2027 2pm", "04-13 12:00:00"),
        ("in 10 minutes", "03-27 11:40:15"),
        ("+1h30m", "03-27 13:00:15"),
        ("in 24 hours", "03-28 11:30:15"),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, in_utc):
    moment = datetime.fromtimestamp(parse_time(typed, NOW) / 1000, UTC)
    assert f"{moment:%Y-%m-%d %T}" == f"2027-{in_utc}"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("04/05/2027 14:00", "04/05 may have the day or the month first"),
        ("14:00 4.5.27", "4.5 may have the day or the month first"),
        ("2027-04-01", "no time of day"),
        ("30", "no time of day"),
        ("9:00", "in the past. It is now 2027-03-27 12:30"),
        ("14:00 PST", "unknown time zone"),
        ("25:00", "is no time"),
        ("soon, say 14:00", "is no time"),
        ("in 99999999999 days", "too far away"),
    ],
)
def test_a_time_that_is_unclear_is_refused(typed, why):
    with pytest.raises(ValueError, match=why):
        parse_time(typed, NOW)


def test_a_time_is_shown_with_its_day_and_zone():
    assert local_time(parse_time("tomorrow 9am", NOW)) == "Sun 2027-03-28 09:00 +0200"
