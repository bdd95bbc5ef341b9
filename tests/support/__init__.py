"""What tests share: a table in this process, a real server, its sockets, and browsers."""
