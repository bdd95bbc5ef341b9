"""The noticeboard, and how a prepared job reads to its GM."""
