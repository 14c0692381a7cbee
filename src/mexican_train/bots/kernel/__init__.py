"""Rounds on flat records, compiled by Numba. It is for speed only: the referee alone decides what is legal.

The ways in are `position` and `playouts`, from a view, and `games`, from a seed. Nearly every module here imports
Numba, so the rest of the package imports one only when it must.
"""
