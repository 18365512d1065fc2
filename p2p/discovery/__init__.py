"""Announcing a table on the LAN, and hearing the others."""
