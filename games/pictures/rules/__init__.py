"""What is shown, to whom, and what is under fog."""
