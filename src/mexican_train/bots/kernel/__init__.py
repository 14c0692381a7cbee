"""Rounds on flat records, compiled by Numba. It is for speed only: the referee alone decides what is legal.

Importing any module here imports Numba, so the rest of the package does that only when it must.
"""
