from mexican_train import shuffle
from mexican_train.lab.games import play_round


def play_game(game, bots, chance):
    while not game.finished:
        game = play_round(game, shuffle(game, chance), bots)
    return game
