"""Programs written against a release work with every later one."""

from scripts.surface import pinned, promises


def test_no_promise_is_broken():
    assert sorted(pinned() - promises()) == []


def test_nothing_becomes_public_by_accident():
    """If it is meant, document it and run `make generated`."""
    assert sorted(promises() - pinned()) == []
