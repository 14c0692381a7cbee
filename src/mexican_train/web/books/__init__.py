"""Record books and their evenings."""
