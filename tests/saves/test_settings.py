from saves import places, settings
from saves.settings import BadSetting, Settings


def written(text):
    places.settings().parent.mkdir(parents=True, exist_ok=True)
    places.settings().write_bytes(text.encode())


def test_with_no_file_all_is_default():
    assert settings.load() == (Settings(), [])


def test_a_file_as_an_editor_leaves_it():
    written("\ufeff# mine\r\n\r\n  'theme' = 'Light'  # by day\r\nascii=true\r\nlanguage = \"zh-hant\"")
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
        places.settings().read_text()
        == '# mine\ntheme = "contrast"  # by day\nascii = maybe\nfour_colour = true\n'
    )
