"""Persons, their sessions, and grants. Each change is one transaction, and they take turns."""
