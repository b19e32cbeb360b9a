"""What one visitor has chosen. Nothing here knows Streamlit."""
