import re
from string import Formatter

import pytest

from mexican_train.engine.rules import CHOICES, PRESETS
from mexican_train.web import rule_words
from mexican_train.web.language import LANGUAGES, choose_language
from scripts import catalogues, message_types


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def parameters(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_every_text_is_translated(code):
    """Run `make messages` after changing any text, and translate what it adds."""
    source, translated = catalogues.source_texts(), catalogues.read(code)

    def places(catalogue):
        return {each.id: {path for path, _ in each.locations} for each in catalogue if each.id}

    assert places(translated) == places(source)
    for message in filter(lambda each: each.id, translated):
        assert all(forms(message.string)), message.id
        assert not message.fuzzy, message.id
        assert list(map(parameters, forms(message.string))) == list(map(parameters, forms(message.id)))


@pytest.mark.parametrize(
    ("english", "norwegian"),
    [
        ("boneyard", "beinhaug"),
        ("hub", "nav"),
        ("marker", "markør"),
        ("pips", "øyne"),
        ("knock", "dunk"),
        ("Mexican train", "meksikansk tog"),
        ("round", "runde|oftest"),
        ("double", "dobbel|doble"),
        ("cover", "lukk"),
    ],
)
def test_the_games_words_have_no_synonyms(english, norwegian):
    for message in catalogues.read("nb"):
        source = re.sub(r"\{\w+\}", "", forms(message.id)[0])
        if re.search(rf"\b{english}s?\b", source, re.IGNORECASE):
            assert re.search(norwegian, forms(message.string)[0].lower()), message.id


@pytest.mark.parametrize(
    ("chosen", "header", "code"),
    [
        (None, "nb-NO,nb;q=0.9,en;q=0.8", "nb"),
        (None, "no", "nb"),
        (None, "nn-NO", "nb"),
        (None, "de,NB;q=0.5", "nb"),
        (None, "nb;q=0.2, en-US", "en"),
        (None, "nb;q=0", "en"),
        (None, "*;;,q=", "en"),
        ("en", "nb", "en"),
        ("xx", "nb", "nb"),
    ],
)
def test_the_language_is_the_persons_choice_or_else_the_browsers(chosen, header, code):
    assert choose_language(chosen, header).code == code


def test_each_person_at_a_table_is_refused_in_their_own_language(seat, person):
    ada, bo, _ = seat()
    bo = person(bo.secret, **{"accept-language": "no"}).connect(ada.table)
    ada.attempt("ready")
    bo.attempt("ready")
    assert (ada.last["text"], bo.last["text"]) == ("The round is not over yet.", "Runden er ikke slutt ennå.")


def test_every_preset_house_rule_and_bot_has_words():
    from mexican_train.bots import BOT_NAMES

    assert (rule_words.PRESETS.keys(), tuple(rule_words.BOT_LEVELS)) == (PRESETS.keys(), BOT_NAMES)
    worded = {name: set(rule.answers) for name, rule in rule_words.HOUSE_RULES.items()}
    assert worded == {name: set(values) for name, values in CHOICES.items() if name != "set"}


def test_the_rules_page_describes_this_tables_rules(person):
    def page(**rules):
        ada = person().host("Ada", **rules)
        return ada.http.get(f"/t/{ada.table}/rules").text.split("Where tables differ")[0].split("The aim")[1]

    usual = page()
    for option, rule in rule_words.HOUSE_RULES.items():
        pages = {
            page(**{option: str(value).lower()}) for value in rule.answers if value != PRESETS["highest-double"][option]
        }
        assert len(pages | {usual}) == len(rule.answers), option


def test_the_clients_message_types_are_those_of_the_server():
    assert message_types.TARGET.read_text(encoding="utf-8") == message_types.declarations()
