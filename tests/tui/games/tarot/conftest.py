import pytest
from textual._compositor import Compositor


@pytest.fixture(autouse=True)
def no_unseen_frames(monkeypatch):
    """With no terminal, a frame is composed only to be thrown away. What a test looks at is still composed,
    and the tour composes every frame of these screens."""
    compose = Compositor.render_update

    def when_asked_for(compositor, full=False, screen_stack=None, simplify=False):
        if not full:
            compositor._dirty_regions.clear()
        return compose(compositor, full, screen_stack, simplify)

    monkeypatch.setattr(Compositor, "render_update", when_asked_for)
