"""Django views for the guild as a whole."""
