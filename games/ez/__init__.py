"""EZ One-Shot, by Robin D. Laws."""
