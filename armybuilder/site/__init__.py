"""What every page shares: error pages, template tags, addresses, printing."""
