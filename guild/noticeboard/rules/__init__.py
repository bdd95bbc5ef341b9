"""A prepared job, its map, and how hard its fights are."""
