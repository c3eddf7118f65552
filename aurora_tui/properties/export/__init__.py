"""Write properties as Python for Kea and Kea2."""
