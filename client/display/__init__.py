"""All that one person sees and may do, as one value, for a screen that knows no rule."""
