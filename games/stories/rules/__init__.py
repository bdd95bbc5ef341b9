"""What an adventure is, and how its scenes are played."""
