"""The guild's commands. `guild.campaign` lists them."""
