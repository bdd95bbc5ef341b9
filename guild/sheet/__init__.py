"""The character sheet on a screen, at headquarters and on a job alike."""
