"""The live class: the record that the server keeps of it, and what each member is shown."""
