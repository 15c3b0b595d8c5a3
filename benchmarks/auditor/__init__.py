"""Judges challenge runs from a replay. Nothing here comes from ledgehop; the addresses are from pret's disassemblies.

A reader (`gen1`, `firered`) turns memory into a `Look`, the `Chronicle` turns looks into events, and the `judges`
turn events into breaches. `report` drives them.
"""
