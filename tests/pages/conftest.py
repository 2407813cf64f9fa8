import pytest


@pytest.fixture(params=["desktop-light", "phone-dark"])
def page(request):
    """Whatever a test opens must need no other file, raise no error, and fit the screen."""
    from browser import DESKTOP, PHONE, new_page  # Here, so that a lean run can skip the tests.

    device, scheme = request.param.split("-")
    viewport = DESKTOP if device == "desktop" else PHONE
    with new_page(request.node.name, viewport=viewport, color_scheme=scheme) as page:
        trouble = []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda sent: sent.is_navigation_request() or trouble.append(sent.url))
        yield page
        assert (trouble, page.locator("img").count()) == ([], 0)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        ink = page.evaluate("getComputedStyle(document.body).color.match(/\\d+/)[0]")
        assert (int(ink) > 128) == (scheme == "dark")
