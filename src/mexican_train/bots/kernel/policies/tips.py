"""The six tips that players pass on, as tests of a play. The coach and the lab both take them from here."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.compiling import compiled, entry
from mexican_train.bots.kernel.intrinsics import count_bits
from mexican_train.bots.kernel.policies.features import chance_of_holding, describe_position
from mexican_train.bots.kernel.policies.workspace import Workspace
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.board import in_run, is_dead
from mexican_train.bots.kernel.rules.move_codes import parts_of, weight_of
from mexican_train.bots.kernel.rules.rounds import list_plays
from mexican_train.bots.kernel.rules.state import MEXICAN, NOTHING, Board, Hand, Round

OWN_TRAIN_FIRST, ARRANGE, SHED_HEAVY, COVERED_DOUBLE, BLOCKING_DOUBLE, LAST_TILE = range(1, 7)

_MANY_TILES, _ABOUT_TO_GO_OUT = 5, 2


@compiled
def keep_advised(tip: int, board: Board, hand: Hand, count: int, work: Workspace) -> int:
    """Move the plays that a tip advises to the front of `work.legal.plays`, and count them."""
    hands.plan(hand, board.ends[board.turn], board.rules, work.search)
    likely_end = _likely_end(board, hand, work) if tip == LAST_TILE else NOTHING
    kept = 0
    for index in range(count):
        if _advises(tip, board, hand, work.legal.plays[index], likely_end, work):
            work.legal.plays[kept], work.legal.plays[index] = work.legal.plays[index], work.legal.plays[kept]
            kept += 1
    return kept


@compiled
def _advises(tip: int, board: Board, hand: Hand, play: int, likely_end: int, work: Workspace) -> bool:
    high, low, train = parts_of(play)
    own = train == board.turn
    opens = high == low and not is_dead(board, high) and not in_run(board)
    can_cover = count_bits(hand.partners[high]) > 1
    if tip == OWN_TRAIN_FIRST:
        return own
    if tip == ARRANGE:
        return hands.is_next(hand, high, low) if own else hands.is_spare(hand, high, low)
    if tip == SHED_HEAVY:
        return weight_of(play) == weight_of(work.legal.heaviest)
    if tip == COVERED_DOUBLE:
        return opens and can_cover and board.sizes[board.turn] >= _MANY_TILES
    if tip == BLOCKING_DOUBLE:
        return opens and not can_cover and board.sizes[_nearest_to_going_out(board)] <= _ABOUT_TO_GO_OUT
    shared = train == MEXICAN or board.markers >> train & 1 == 1
    return high != low and shared and board.ends[train] == likely_end


@compiled
def _nearest_to_going_out(board: Board) -> int:
    players = board.rules.players
    nearest = (board.turn + 1) % players
    for step in range(2, players):
        rival = (board.turn + step) % players
        nearest = rival if board.sizes[rival] < board.sizes[nearest] else nearest
    return nearest


@compiled
def _likely_end(board: Board, hand: Hand, work: Workspace) -> int:
    """The open end that a rival's last tile most likely fits. One who is laying a closed train is taken to go on."""
    rival, likeliest, most = _nearest_to_going_out(board), NOTHING, 0.0
    if board.sizes[rival] != 1 or (board.streak[rival] and not board.markers >> rival & 1):
        return NOTHING
    describe_position(board, hand, work.search, work.scoring)
    for train in range(MEXICAN + 1):
        if train == MEXICAN or board.markers >> train & 1:
            chance = chance_of_holding(board, rival, board.ends[train], work.scoring)
            if chance > most:
                likeliest, most = board.ends[train], chance
    return likeliest


@entry
def list_advised(round_: Round, work: Workspace, advised: NDArray[np.int64]) -> None:
    """Row `tip - 1` gets the plays that this tip advises. The rest of the row is left alone."""
    board, hand = round_.board, round_.hands[round_.board.turn]
    for row in range(len(advised)):
        for index in range(keep_advised(row + 1, board, hand, list_plays(board, hand, work.legal), work)):
            advised[row, index] = work.legal.plays[index]
