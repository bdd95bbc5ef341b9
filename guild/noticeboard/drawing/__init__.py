"""Draws a plan as an inked map, with Pillow. The same plan always gives the same picture."""
