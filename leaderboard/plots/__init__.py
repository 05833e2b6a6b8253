"""The figures. Each is described once, in Altair, and Vega draws it for the page and for papers."""
