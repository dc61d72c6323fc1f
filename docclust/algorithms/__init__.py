"""The clustering methods, behind one interface and one registry."""
