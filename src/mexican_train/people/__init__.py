"""Persons, their sessions, and grants: who is who, and what each has chosen. It knows no table."""
