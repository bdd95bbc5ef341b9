"""Jobs that are prepared before they are posted: ready-made, drafted or written."""
