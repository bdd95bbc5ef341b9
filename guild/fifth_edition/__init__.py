"""The character sheet and every edit to it, shared by headquarters and the job.

A function that changes a sheet does so in place, or raises `Refusal`. Those with something to
tell return it as sentences for the journal. A function named `..._error` gives the reason why an
edit would be refused, so that a screen can leave out its button.
"""
