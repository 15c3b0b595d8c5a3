"""Adapters: one package a generation, each behind the `Game` protocol."""
