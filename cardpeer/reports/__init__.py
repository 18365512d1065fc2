"""An audit, told as JSON, as text for a terminal, and as a page to send round."""
