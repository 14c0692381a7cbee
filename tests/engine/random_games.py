"""Games under any combination of options."""

from mexican_train import Rules, new_game
from mexican_train.engine.rules import CHOICES, PRESETS
from mexican_train.engine.tiles import full_set


def pick(items, chance):
    return items[chance.randrange(len(items))]


def random_game(chance):
    """Hands run from the least to all that the set allows, since an empty boneyard is where rules meet."""
    players = pick(range(2, 13), chance)
    options = {name: pick(values, chance) for name, values in CHOICES.items()}
    most = (len(full_set(options["set"])) - (options["hub"] == "countdown")) // players
    hand = pick([None, None, most, pick(range(2, most + 1), chance)], chance)
    rounds = pick([2, 7], chance) if options["set"] == 6 else 1
    first_hub = pick([None, None, pick(range(options["set"]), chance)], chance)
    rounds = rounds if first_hub is None else min(rounds, first_hub + 1)
    rules = Rules(pick(list(PRESETS), chance), hand=hand, rounds=rounds, first_hub=first_hub, **options)
    return new_game([f"P{seat}" for seat in range(players)], rules)
