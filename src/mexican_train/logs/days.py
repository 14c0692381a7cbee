"""A day is a player's or a record book's, and never the server's."""

from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter

from mexican_train.logs.models import Zone

#: A day has passed everywhere when it has passed here.
LAST_ZONE = timezone(timedelta(hours=-12))
_read_zone = TypeAdapter[ZoneInfo](Zone).validate_python


def zone_named(name: str) -> ZoneInfo | None:
    try:
        return _read_zone(name)
    except ValueError:
        return None


def day_at(moment: float, zone: tzinfo | None) -> date:
    """Where the zone is not known, it is the day in UTC."""
    return datetime.fromtimestamp(moment, zone or UTC).date()
