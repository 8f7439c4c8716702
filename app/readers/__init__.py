"""Read a person's file into the two columns that are fitted.

`source` turns the bytes into rows, `layout` finds the table among them, `column` reads its cells as
numbers, and `sheet` ties these together. Where two readings fit, none of them guesses: it raises a
`ReadError` that names the choice that settles it.
"""
