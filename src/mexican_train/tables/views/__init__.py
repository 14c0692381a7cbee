"""What each person is shown of a table."""
