"""A battle, whatever its edition.

The state is a flat dictionary, and a pure function of the log: each event stores its dice and the
keys that it changed. An order is a function that runs against a `Table`; see there.
"""
