"""Frozen values and protocols that every layer shares."""
