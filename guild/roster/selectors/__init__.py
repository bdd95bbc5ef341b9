"""What is worked out from loaded characters."""
