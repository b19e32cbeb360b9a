"""Tours and lectures: the file that holds their steps, and what the player needs of each."""
