"""A room for people on other machines, and its three doors. Playing alone imports none of this."""
