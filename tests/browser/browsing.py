"""Steps on the Browse page."""

from playwright.sync_api import expect

from tests.browser.driver import settle


def cards(page):
    return page.locator("[data-card]")


def clusters(page):
    """Each card's label and size."""
    cards(page).first.wait_for()
    labels = cards(page).locator(".label").all_text_contents()
    sizes = cards(page).locator(".size").all_text_contents()
    return [(label, int(size.replace(",", ""))) for label, size in zip(labels, sizes, strict=True)]


def crumbs(page):
    return page.get_by_role("navigation", name="Trail").get_by_role("listitem")


def tick(page, *places):
    for place in places:
        cards(page).nth(place).get_by_role("checkbox").click()
    settle(page)


def press(page, name):
    """Click the first visible button whose name holds this text."""
    page.get_by_role("button", name=name).filter(visible=True).first.click()
    settle(page)


def gather_button(page):
    return page.locator("button.gather")


def gather(page):
    depth = crumbs(page).count()
    gather_button(page).click()
    expect(crumbs(page)).to_have_count(depth + 1)
    settle(page)


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def choose(page, label, option):
    """Pick an option of a select box."""
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def find(page, words):
    box = page.get_by_role("searchbox", name="Find in results")
    box.fill(words)
    box.press("Enter")
    settle(page)


def articles(page):
    return page.get_by_role("list", name="Articles").get_by_role("listitem")


def chart(page):
    """The open chart, once it is drawn."""
    drawn = page.locator(".js-plotly-plot").filter(visible=True)
    drawn.locator(".main-svg").first.wait_for()
    settle(page)
    return drawn


def lasso(page, corners):
    """Draw round corners given as shares of the map's width and height."""
    box = chart(page).locator(".nsewdrag").bounding_box()
    for number, (x, y) in enumerate(corners):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
        if number == 0:
            page.mouse.down()
    page.mouse.up()
    settle(page)


def export(page, kind):
    """The text of the selection's export."""
    page.locator(".st-key-export button").filter(visible=True).click()
    with page.expect_download() as download:
        page.get_by_test_id("stPopoverBody").get_by_role("link", name=kind).click()
    page.keyboard.press("Escape")
    settle(page)
    return download.value.path().read_text("utf-8-sig")


def lit_points(page, count):
    """Wait until this many of the map's points are lit."""
    page.wait_for_function(
        """count => count === document.querySelector(".js-plotly-plot")?.data
            ?.reduce((sum, trace) => sum + (trace.selectedpoints?.length ?? 0), 0)""",
        arg=count,
    )


def edit(page, field, value, verb):
    """Fill in one line of the Edit menu."""
    press(page, "Edit")
    box = page.get_by_test_id("stPopoverBody").get_by_label(field).and_(page.locator("input"))
    box.click()
    box.fill(value)
    if box.get_attribute("role") == "combobox":
        page.get_by_role("option", name=value).first.click()
    page.get_by_role("button", name=verb, exact=True).click()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    settle(page)


def expect_labels(page, labels):
    expect(cards(page).locator(".label")).to_have_text(labels)


def expect_selected(page, count):
    expect(gather_button(page)).to_contain_text(f"Gather {count:,} and scatter")
