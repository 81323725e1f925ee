"""Recognising coding agents: their state, their conversation and how to resume it."""
