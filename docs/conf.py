"""Sphinx's settings for the manual. Build it with `make docs`."""

import logging
import sys
from pathlib import Path

from tsurolab import __version__

sys.path.insert(0, str(Path(__file__).parent / "extensions"))

logging.basicConfig(level=logging.WARNING, force=True)  # or a package of the theme turns on every library's chatter

project = html_title = "tsurolab"
release = __version__

# No extension here may fetch anything, as the manual is built and read offline.
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.napoleon"]
extensions += ["examples", "links", "public_names"]

myst_heading_anchors = 4
smartquotes_action = "D"  # dashes, but straight quotes, as docstrings quote strings with them
highlight_language = "text"
default_role = "literal"  # docstrings mark code with single backticks, as Markdown does

add_module_names = False
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "none"
autosummary_generate = False
napoleon_attr_annotations = False
napoleon_google_docstring = False
napoleon_use_ivar = True
napoleon_use_param = False
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["manual.css"]
html_copy_source = html_show_copyright = False
