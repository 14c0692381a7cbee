"""Refusals in a player's words."""

from __future__ import annotations

import re
from typing import get_args

from mexican_train.phrases import N_
from mexican_train.refusals import Code, FileCode, Refusal
from mexican_train.web.shell.language import Language

_REFEREE: dict[Code, str] = {
    "no-round": N_("No round is being played."),
    "not-your-turn": N_("It is not your turn."),
    "knock-due": N_("You have one tile left, so knock first."),
    "no-knock-due": N_("You knock when your turn ends with one tile."),
    "no-such-train": N_("There is no such train."),
    "not-in-hand": N_("{tile} is not in your hand."),
    "drawn-tile-only": N_("After a draw, only the drawn tile may be played."),
    "run-own-train": N_("Your first turn is on your own train only."),
    "cover-double": N_("The double {double} must be covered first."),
    "oldest-double": N_("The oldest double, {double}, must be covered first."),
    "two-trains": N_("Only your own train, until two players have started theirs."),
    "start-own-train": N_("Start your own train first."),
    "all-trains": N_("The Mexican train is shut until every player’s train has a tile."),
    "train-closed": N_("That train has no marker, so it is closed to you."),
    "does-not-fit": N_("{tile} does not fit: that train needs {end}."),
    "second-double": N_("The tile after a double cannot be a double."),
    "own-train-first": N_("You must play on your own train when you can."),
    "must-play": N_("You have a tile that fits, so you must play."),
    "must-draw": N_("Draw a tile before you pass."),
    "already-drew": N_("You may draw only once."),
    "boneyard-empty": N_("The boneyard is empty."),
    "play-or-stop": N_("Lay another tile, or end your run."),
    "nothing-to-stop": N_("There is no run to end."),
    "bad-move": N_("That move could not be read."),
    "bad-tile": N_("That move could not be read."),
    "unknown-preset": N_("There is no preset called {value}."),
    "option-value": N_("The house rule {option} cannot be {value}."),
    "hand-size": N_("Each player needs at least 2 tiles. Type a whole number."),
    "round-count": N_("With these hubs a game has 1 to {most} rounds."),
    "first-hub": N_("With this set the first hub can be at most {most}."),
    "player-count": N_("A game needs 2 to 12 players."),
    "deal-too-big": N_("{players} hands of {hand} need {needed} tiles, but this set has {available} to deal."),
}

_TABLE: dict[Code, str] = {
    "stale": N_("The table changed just before that. Have another look."),
    "not-seated": N_("You have no seat at this table."),
    "not-your-seat": N_("You can only move for your own seat."),
    "no-such-seat": N_("That seat is no longer at the table."),
    "no-such-bot": N_("There is no such bot."),
    "host-only": N_("Only the host can do that."),
    "not-started": N_("The game has not started yet."),
    "already-started": N_("The game has already started."),
    "already-seated": N_("You already have a seat at this table."),
    "game-over": N_("The game is over."),
    "game-not-over": N_("The game is not over yet."),
    "cannot-play-on": N_("This game cannot be made longer."),
    "round-not-over": N_("The round is not over yet."),
    "take-back-off": N_("This table plays without take-backs."),
    "too-late-to-take-back": N_("It is too late to take that back."),
    "table-full": N_("The table is full: it seats {most}."),
    "last-person": N_("You are the only person at this table. End the game instead."),
    "seat-of-a-bot": N_("That seat belongs to a bot."),
    "name-empty": N_("Type a name."),
    "name-too-long": N_("A name can have at most {most} characters."),
    "name-taken": N_("Somebody here is already called {name}."),
    "colour-taken": N_("{name} has that colour."),
    "chat-empty": N_("Type a message first."),
    "chat-too-long": N_("A message can have at most {most} characters."),
    "dead-link": N_("This private link no longer works. Open the table and ask for your seat back."),
    "already-asked": N_("You have already asked for a seat."),
    "too-many-requests": N_("Too many people are asking for seats. Try again later."),
    "no-next-round": N_("There is no next round to join."),
    "seat-promised": N_("That seat is promised to somebody else."),
    "no-such-request": N_("That request has already been answered."),
    "not-yours-to-answer": N_("Somebody else must answer that request."),
    "hints-off": N_("This table plays without hints."),
    "follow-the-lesson": N_("In this lesson, make the move that the guide asks for."),
    "nothing-to-review": N_("No round is finished yet, so there is nothing to review."),
    "no-such-round": N_("This game has no such finished round, seat or move."),
    "no-such-puzzle": N_("There is no such puzzle."),
    "review-failed": N_("This round could not be reviewed."),
    "cannot-replay": N_(
        "The rules have been corrected since this was played, so it cannot be replayed. Its scores stand."
    ),
    "coach-busy": N_("The coach is busy. Try again in a moment."),
    "needs-numba": N_("This server cannot run Expert or make reviews: Numba is not installed on it."),
    "too-many-saved": N_("You can save {most} sets of house rules. Delete one first."),
    "too-many-tabs": N_("This table is open in {most} tabs already. Close one."),
    "too-many-spectators": N_("{most} people are watching already. Try again later."),
    "removed-by-host": N_("The host has removed you from this table."),
    "nothing-to-reclaim": N_("You have no seat to take back."),
    "ask-at-the-rematch": N_("This game has a rematch. Go there, and ask for your seat."),
    "rules-name-taken": N_("Other rules are saved as {name}. Choose another name, or tick the box that replaces them."),
    "too-many-borrowers": N_("{most} others have used this private link already."),
    "daily-is-fixed": N_("Everybody plays the daily deal alone, and to the end."),
    "daily-closed": N_("This is a daily deal that you have yet to finish. Play it first, and then you can look."),
}

_PERSONS: dict[Code, str] = {
    "code-for-another": N_("This code is for {name}, and this device has {own}’s games."),
    "dead-code": N_("That code is wrong, used or too old. Check the twelve digits, or make a new one."),
    "dead-recovery-link": N_("This recovery link no longer works."),
    "same-table": N_("These two devices have different seats in an unfinished game. Finish it, or leave one seat."),
    "shut-out": N_("This device has been shut out, or its player was deleted. It starts again as a new player."),
    "no-such-device": N_("That is not one of your other devices."),
    "no-such-person": N_("That person does not play on your devices, or has one of their own now."),
    "too-many-companions": N_("{most} others can play on your devices."),
    "not-confirmed": N_("Nothing was changed. Tick the box first."),
    "push-off": N_("This server sends no notifications."),
    "push-service": N_("This server does not send to that browser’s notification service."),
    "push-keys": N_("The keys of that subscription could not be read."),
}

_SCORES: dict[Code, str] = {
    "keeper-only": N_("Only the scorekeeper can change that."),
    "changed-meanwhile": N_("Somebody else changed that just before you."),
    "score-too-big": N_("A score can be at most {most}."),
    "hub-outside-set": N_("The sheet has the hub {hub}, which a double-{set} set does not have."),
    "no-rounds": N_("The sheet has no round with scores."),
    "bad-day": N_("Give the day that the game was played, like 2025-12-24."),
    "no-such-book": N_("There is no record book at this address. Its keeper may have replaced the link."),
    "book-keeper-only": N_("Only the keeper of this record book can do that. Open the keeper’s private link first."),
    "dead-keeper-link": N_("This private link no longer works."),
    "too-many-members": N_("A record book can have {most} members."),
    "no-such-member": N_("There is no such member."),
    "played-together": N_("{one} and {other} have played in the same game, so they cannot be the same person."),
    "pad-closed": N_("The group’s link has been replaced, so only the record book’s keeper can change this pad."),
    "not-added": N_("That player could not be added."),
    "too-few-players": N_("A game needs at least {least} players."),
    "member-tied": N_("Somebody else has already said that they are {name}. The book’s keeper can undo that."),
    "bad-time": N_("Give a day and a time that have not passed."),
    "bad-season": N_("A season needs a first day, and a last day that is not before it."),
    "too-many-seasons": N_("A record book can have {most} seasons."),
    "no-such-evening": N_("There is no such evening in this record book."),
    "evening-over": N_("This evening has ended."),
    "games-unfinished": N_("Some tables have not finished. Wait for them, or tick the box that ends their games."),
    "too-few-present": N_("Tick at least two who are here."),
    "nothing-to-undo": N_("That merge can no longer be undone."),
    "private-link-stands": N_("No new link was made. The private link that was made last still works."),
    "season-name-taken": N_("There is already a season called {name}."),
    "too-many-games": N_("An evening can have {most} games."),
    "wrong-book-name": N_("To delete the record book, type its name exactly."),
}

_SERVER: dict[Code, str] = {
    "no-such-table": N_("There is no table at this address. Check the link."),
    "no-such-code": N_("No game that is still going has that code. Check the eight digits."),
    "device-full": N_("This device has no room to save that, so it was not done. Free some space, and try again."),
    "needs-server": N_("That needs a server."),
    "not-on-device": N_("This game is not on this device. A link works only where its game was played."),
    "not-downloaded": N_("That needs a download, which has not come yet. Try again with a connection."),
    "no-such-page": N_("There is no such page."),
    "no-cookie": N_("Allow cookies for this site, then reload: a cookie is what keeps your seat."),
    "unreadable": N_("That request could not be read."),
    "bad-input": "{cause}",
    "too-big": N_("That is larger than the limit of {kilobytes} KB."),
    "too-fast": N_("That was too much at once. Try again in {seconds} s."),
    "too-many-tables": N_("Too many new tables from your address. Try again in {seconds} s."),
    "too-many-guesses": N_("Too many wrong codes from your address. Try again in {seconds} s."),
    "counter-busy": N_("The server is busy with other photos. Try again in a moment."),
    "not-stored": N_("The server could not save that. Its disk may be full, or its database down. Try again."),
    "server-full": N_(
        "Every table is in use just now. Games that have begun go on. Please try again in a little while."
    ),
}

WORDS = _REFEREE | _TABLE | _SCORES | _PERSONS | _SERVER
_NO_RECORD = N_("This file is not a game record. A table’s score sheet offers one, as a file that ends in .json.")
_OF_A_RECORD: dict[Code, str] = {
    "empty": N_("The file is empty."),
    "cut-short": N_("This record is cut short. Download it again."),
    "too-big": N_("This file is too large to be a game record."),
    "unknown-format": N_("This file is not a game record, or is from a newer version."),
    **dict.fromkeys(
        ("unknown-option", "option-value", "unknown-preset"), N_("This record has a rule that is not known here.")
    ),
}
#: The one route that reads such a file words it with `record_fault`.
_OF_FILES: dict[Code, str] = dict.fromkeys(get_args(FileCode), WORDS["unreadable"])

IN_MEGABYTES = N_("That is larger than the limit of {megabytes} MB.")
_STATUS: dict[int, tuple[Code, ...]] = {
    403: (
        "not-seated",
        "host-only",
        "dead-link",
        "book-keeper-only",
        "dead-keeper-link",
        "daily-closed",
        "shut-out",
        "push-off",
        "dead-code",
        "dead-recovery-link",
    ),
    404: (
        "no-such-table",
        "no-such-evening",
        "no-such-book",
        "no-such-page",
        "no-such-code",
        "nothing-to-review",
        "no-such-round",
        "no-such-puzzle",
    ),
    429: ("too-fast", "too-many-tables", "too-many-guesses"),
    503: ("not-stored", "server-full", "coach-busy", "review-failed", "needs-numba", "counter-busy"),
}


def in_words(refusal: Refusal, language: Language) -> str:
    if "megabytes" in refusal.params:
        return language.gettext(IN_MEGABYTES, **refusal.params)
    return language.gettext(WORDS.get(refusal.code) or _OF_FILES[refusal.code], **refusal.params)


def record_fault(refusal: Refusal, language: Language) -> str:
    """Why an uploaded record cannot be read, for somebody who has never looked inside one."""
    _, place = language.gettext, re.match(r"round (\d+)(?:, move (\d+))?", refusal.place)
    if place and place[2]:
        return _("Move {move} of round {round} in this record cannot be played.", round=place[1], move=place[2])
    if place:
        return _("Round {round} of this record is not a whole deal by its rules.", round=place[1])
    return _(_OF_A_RECORD.get(refusal.code, _NO_RECORD))


def http_status(refusal: Refusal) -> int:
    return next((status for status, codes in _STATUS.items() if refusal.code in codes), 400)
