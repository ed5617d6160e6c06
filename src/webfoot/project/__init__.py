"""The project folder and its stages."""
