"""Presets, links, and what each thing that a person does changes in them."""
