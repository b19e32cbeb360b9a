"""The places where a lesson runs: the Streamlit app, its server, and static pages."""
