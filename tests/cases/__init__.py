"""Inputs with their right answers, and one thin adapter module for each kind."""
