import tempfile

import jinja2

from mexican_train.web.shell.compiled_templates import keep_compiled


def started(text):
    """What a new server makes of a template, and whether it compiled it."""
    environment, compiled = jinja2.Environment(loader=jinja2.DictLoader({"page": text})), []
    usual = environment.compile
    environment.compile = lambda *given: compiled.append(given) or usual(*given)
    keep_compiled(environment)
    return environment.get_template("page").render(), bool(compiled)


def test_a_template_is_compiled_again_only_if_it_has_changed_or_its_file_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert list(map(started, ["{{ 1 }}", "{{ 1 }}", "{{ 2 }}"])) == [("1", True), ("1", False), ("2", True)]
    (file,) = tmp_path.rglob("*.cache")
    file.write_bytes(file.read_bytes()[:20])
    assert started("{{ 2 }}") == ("2", True)
    monkeypatch.setattr(tempfile, "tempdir", str(file))
    assert started("{{ 2 }}") == ("2", True)
