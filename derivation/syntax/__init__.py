"""A file to formulas, prose cues and directives. Nothing here knows what a formula means."""
