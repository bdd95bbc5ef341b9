"""Pictures on a screen."""
