"""The Streamlit side: the site, the page that shows any lesson, widgets and uploads."""
