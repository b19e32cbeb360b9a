"""Statistics and machine learning, taught with pictures that answer at once."""
