"""Record books: a group of people, and their games."""
