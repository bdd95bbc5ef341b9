"""The one character sheet, for downtime and for the job.

A function that changes a sheet does so in place, or raises `Refusal`. Those with something to
tell return it as sentences for the journal.
"""
