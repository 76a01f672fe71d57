"""What the editions that descend from Tehnolog's rulebook share.

They have printed costs, crews by army rank, hull gauges and shots of range and power dice.
"""
