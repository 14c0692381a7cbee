"""The planner, hints, the lesson, reviews and the strategy guide."""
