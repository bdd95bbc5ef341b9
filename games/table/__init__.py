"""What every table has, whatever it plays."""
