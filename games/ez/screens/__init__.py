"""The views of EZ One-Shot: what each viewer's screen shows."""
