"""Rounds on flat records, compiled by Numba. It is for speed only: the referee alone decides what is legal.

The ways in are `position`, `deductions` and `playouts`, from a view, and `games`, from a seed. The first two also run
uncompiled. Nearly every module here imports Numba if it can, so the rest of the package imports one only when it must.
"""
