"""Who is asking: a guest or an account."""
