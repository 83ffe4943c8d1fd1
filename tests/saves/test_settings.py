import pytest

from saves import paths, settings
from saves.problem import Problem
from saves.settings import BadSetting, Settings


def written(text):
    paths.settings().parent.mkdir(parents=True, exist_ok=True)
    paths.settings().write_bytes(text.encode())


def test_with_no_file_all_is_default():
    assert settings.load() == (Settings(), [])


def test_a_file_as_an_editor_leaves_it():
    written(
        "\ufeff# mine\r\n\r\n  'theme' = 'Light'  # by day\r\nascii\xa0＝ｔｒｕｅ\r\nlanguage = \"zh-hant\""
    )
    assert settings.load() == (Settings("zh-Hant", "light", ascii=True), [])


def test_a_bad_line_names_its_key_and_costs_no_other():
    written('theme = light\nascii = 1\nthem = "dark"\nanimation = "fast"\n')
    assert settings.load() == (
        Settings(animation="fast"),
        [
            BadSetting("theme", ("dark", "light", "contrast")),
            BadSetting("ascii", (False, True)),
            BadSetting("them", ()),
        ],
    )


def test_a_change_leaves_the_rest_of_the_file_as_it_was_written():
    written('# mine\ntheme = "light"  # by day\nascii = maybe\n')
    settings.store("theme", "contrast")
    settings.store("four_colour", True)
    assert (
        paths.settings().read_text()
        == '# mine\ntheme = "contrast"  # by day\nascii = maybe\nfour_colour = true\n'
    )


def test_a_linked_file_stays_linked(tmp_path):
    dotfile = tmp_path / "dotfile.toml"
    dotfile.write_text("ascii = true\n")
    paths.settings().parent.mkdir()
    paths.settings().symlink_to(dotfile)
    settings.store("theme", "light")
    assert dotfile.read_text() == 'ascii = true\ntheme = "light"\n'


def test_a_file_that_cannot_be_read_is_named_and_never_overwritten():
    text = "x = 1\n" * (settings.MOST_LINES + 1)
    written(text)
    chosen, (problem,) = settings.load()
    assert (chosen, problem.cause, problem.path) == (Settings(), "past-limits", paths.settings())
    with pytest.raises(Problem):
        settings.store("theme", "light")
    assert paths.settings().read_text() == text
