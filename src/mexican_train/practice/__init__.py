"""Getting better: the lesson, hints, reviews, and trying a position again."""
