"""Boxes that any screen can open."""
