"""Streamlit components and Plotly figures. No other package imports either library."""
