"""Every command and every page, found from the registries and from what the screens offer."""
