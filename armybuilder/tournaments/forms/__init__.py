"""The fields that go with each value of `do`, grouped as the operations in `writer` are."""
