"""The entry script for `panel serve`, which runs it once for each visitor."""

from app.hosts.panel.page import serve_page

serve_page("decision_theory")
