"""The live class: its stored record, and each lecturer's and student's membership of it."""
