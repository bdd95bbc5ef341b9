"""The commands that write and keep a seat's own adventures."""
