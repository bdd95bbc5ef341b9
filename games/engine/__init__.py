"""The rule-set interface and the games built on it, in pure Python."""
