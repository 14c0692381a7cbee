"""Live tables: who sits where, what each command does, and what each person sees. No transport, no SQL."""
