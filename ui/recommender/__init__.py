"""The recommender page's state, lists and pictures."""
