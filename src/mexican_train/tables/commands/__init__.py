"""What a person can ask of a table, and the entries that each request becomes."""
