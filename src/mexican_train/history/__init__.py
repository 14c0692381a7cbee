"""A person's past games: their figures, the study of their rounds, and the download of everything."""
