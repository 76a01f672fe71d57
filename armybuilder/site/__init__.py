"""What every page shares: error pages, template tags, addresses, the boundary of a change."""
