"""What a person has chosen, on whichever device."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import Field

from mexican_train.logs.models import Frozen, Zone

Hour = Annotated[int, Field(ge=0, le=23)]


class Preferences(Frozen):
    """The client's settings that are not a matter of one screen. None is not chosen."""

    faces: Literal["auto", "numerals", "pips"] | None = None
    theme: Literal["auto", "light", "dark", "contrast"] | None = None
    pace: Literal["slow", "normal", "fast"] | None = None
    help: Literal["full", "some", "none"] | None = None
    sound: bool | None = None
    autoKnock: bool | None = None
    secondTap: bool | None = None
    autoForced: bool | None = None
    keys: bool | None = None


class QuietHours(Frozen):
    """There are none if they start when they end."""

    start: Hour = 22
    end: Hour = 8
    zone: Zone

    def ending_after(self, moment: float) -> float:
        """The first moment from this one that is not quiet."""
        now = datetime.fromtimestamp(moment, self.zone)
        if (now.hour - self.start) % 24 >= (self.end - self.start) % 24:
            return moment
        end = now.replace(hour=self.end, minute=0, second=0, microsecond=0)
        return (end if end > now else end + timedelta(days=1)).timestamp()


class Profile(Frozen):
    name: str = ""
    colour: str = ""
    settings: Preferences = Preferences()
    quiet: QuietHours | None = None

    @staticmethod
    def read(stored: str | None) -> Profile:
        return Profile.model_validate_json(stored) if stored else Profile()

    def filled_from(self, other: Profile) -> Profile:
        """With the other's choice wherever this one has none."""
        settings = other.settings.model_copy(update=self.settings.model_dump(exclude_none=True))
        name, colour = self.name or other.name, self.colour or other.colour
        return Profile(name=name, colour=colour, settings=settings, quiet=self.quiet or other.quiet)
