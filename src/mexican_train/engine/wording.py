"""The English sentence for each of the referee's refusals, as a terminal or a traceback shows it."""

from mexican_train.refusals import Code

ILLEGAL_MOVES: dict[Code, str] = {
    "no-round": "no round is being played",
    "not-your-turn": "it is the turn of seat {turn}",
    "knock-due": "a turn that ends with one tile must be followed by a knock or a miss",
    "no-knock-due": "a knock is due only when you played and your turn ended with one tile",
    "no-such-train": "there is no train {train}",
    "not-in-hand": "{tile} is not in the player's hand",
    "drawn-tile-only": "after a draw, only the drawn tile may be played",
    "run-own-train": "an opening run goes on your own train only",
    "cover-double": "the open double {double} on train {train} must be covered first",
    "oldest-double": "only the oldest open double, {double} on train {train}, may be covered",
    "two-trains": "until two players' trains have a tile, you may play only on your own",
    "start-own-train": "until your own train has a tile, you may play only there",
    "all-trains": "the Mexican train is shut until every player's train has a tile",
    "train-closed": "train {train} has no marker, so only its owner may play on it",
    "does-not-fit": "{tile} does not fit the end of train {train}, which is {end}",
    "second-double": "the tile after a double may not be a double",
    "own-train-first": "you must play on your own train when you can",
    "must-play": "you must play when you can",
    "must-draw": "you must draw before you pass",
    "already-drew": "you may draw only once",
    "boneyard-empty": "the boneyard is empty",
    "play-or-stop": "a run that has begun goes on with a tile or ends with stop",
    "nothing-to-stop": "only an opening run with at least one tile can be stopped",
}

_INVALID_RULES: dict[Code, str] = {
    "unknown-preset": "unknown preset {value}; choose from {choices}",
    "unknown-option": "unknown option {option}; the options are {choices}",
    "option-value": "{option} cannot be {value}; choose from {choices}",
    "hand-size": "hand must be a whole number of at least 2, not {value}",
    "round-count": "rounds must be a whole number from 1 to {most} with these hubs, not {value}",
    "first-hub": "first_hub must be a whole number from 0 to {most} with this set, not {value}",
    "player-count": "a game has 2 to 12 players, not {players}",
    "deal-too-big": "{players} hands of {hand} need {needed} tiles, but the set has {available} to deal",
}

_INVALID_DEALS: dict[Code, str] = {
    "game-over": "the game is over after round {rounds}, so no more can be dealt",
    "round-unfinished": "the round before is unfinished; only the last round may be",
    "hand-count": "there are {found} hands for {players} players",
    "dealt-size": "seat {seat} was dealt {found} tiles, but the rules deal {hand}",
    "not-one-set": "the tiles are not one whole double-{set} set: {faults}",
}

_UNREADABLE: dict[Code, str] = {
    "bad-tile": "{text} is not a tile; write one like 12-5",
    "bad-move": (
        "{text} is not a move; write SEAT play TILE TRAIN, or SEAT and one of draw, pass, knock, miss or stop"
    ),
    "too-big": "the {what} is larger than the limit of {limit}",
    "empty": "the {what} is empty",
    "not-text": "the {what} is not UTF-8 text (byte {position})",
    "cut-short": "the {what} is cut short: it ends in the middle, at line {line}",
    "not-json": "the {what} is not valid JSON at line {line}, column {column}: {reason}",
    "too-deep": "the {what} is nested too deeply",
    "long-number": "the {what} holds a number that is too long",
    "repeated-key": "the key {key} is given twice",
    "missing-key": "the key {key} is missing",
    "wrong-type": "expected {expected}, found {found}",
    "unknown-format": "unknown format or version {found}; this release reads {known}",
    "inconsistent": "{key} does not agree with the set or the number of players",
}

ENGLISH = ILLEGAL_MOVES | _INVALID_RULES | _INVALID_DEALS | _UNREADABLE
