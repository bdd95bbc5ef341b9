"""One adventure, from its briefing to its payout."""
