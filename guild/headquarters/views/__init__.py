"""Django views for the headquarters."""
