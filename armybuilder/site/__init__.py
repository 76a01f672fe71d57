"""What every page shares: error pages, template tags, addresses, start-up."""
