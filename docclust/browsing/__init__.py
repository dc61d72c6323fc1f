"""What a user browses: labels, the hierarchy, the map and the Scatter/Gather trail."""
