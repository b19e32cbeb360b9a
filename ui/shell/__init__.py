"""The Streamlit page that shows any lesson."""
