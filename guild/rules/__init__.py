"""The rules of One Shot One Guild, in pure Python."""
