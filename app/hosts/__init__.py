"""The three ways to run the demos: on a Panel server, as a static site, or in a notebook."""
