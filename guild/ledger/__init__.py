"""Every token and point, and the chronicle drawn from them."""
