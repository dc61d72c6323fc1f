import io
import re
from dataclasses import replace
from itertools import combinations

import pytest
import rispy
from playwright.sync_api import expect

from docclust.records import Record
from docclust.ui.downloads import LAPSED
from tests.browser import browsing as do
from tests.browser.driver import App, browse, go_to, search, settle, upload
from tests.papers import HOSTILE_TITLE, papers

pytestmark = pytest.mark.browser


@pytest.fixture
def asthma(page):
    """The Browse page, on the stand-in's 240 papers."""
    search(page, "asthma")
    browse(page)
    do.clusters(page)
    return page


def labels(page):
    return [label for label, _ in do.clusters(page)]


def gather_twice_and_read(page):
    for places in ((0, 1), (0,)):
        size = sum(do.clusters(page)[place][1] for place in places)
        do.tick(page, *places)
        do.expect_selected(page, size)
        do.gather(page)
        expect(do.crumbs(page).last).to_contain_text(f"({size:,})")
        assert sum(size for _, size in do.clusters(page)) == size
    title = do.articles(page).first.get_by_role("button")
    text = title.inner_text()
    title.click()
    article = page.get_by_role("dialog")
    expect(article.get_by_role("heading", name=text)).to_be_visible()
    expect(article.locator(".abstract mark").first).to_be_visible()
    link = article.get_by_role("link", name="PubMed")
    expect(link).to_have_attribute("href", re.compile(r"https://pubmed.ncbi.nlm.nih.gov/\d+"))
    return article


def test_from_an_example_through_two_gathers_to_an_abstract(page):
    page.get_by_role("button", name="Breast cancer").click()
    gather_twice_and_read(page)


def test_from_pubmed_through_two_gathers_to_an_abstract_and_its_neighbours(asthma):
    article = gather_twice_and_read(asthma)
    neighbour = article.locator(".titles button").first
    title = neighbour.inner_text()
    neighbour.click()
    expect(article.get_by_role("heading", name=title)).to_be_visible()
    article.get_by_role("checkbox", name="Star").click()
    expect(article.get_by_text("Starred")).to_be_visible()
    asthma.keyboard.press("Escape")
    do.tab(asthma, "Reading list")
    expect(do.articles(asthma).get_by_role("button")).to_have_text([title])


def test_the_drawer_keeps_its_place_and_the_keyboards(asthma):
    page, article, before = asthma, asthma.get_by_role("dialog"), do.clusters(asthma)
    do.tick(page, 0)
    do.expect_selected(page, before[0][1])
    expect(page.get_by_text(f"{before[0][1]} articles")).to_be_visible()
    titles = do.articles(page).get_by_role("button")
    listed = titles.all_inner_texts()
    titles.first.press("Enter")
    expect(article.locator("h3")).to_have_text(listed[0])
    page.keyboard.press("Escape")
    expect(titles.first).to_be_focused()
    page.keyboard.press("Enter")
    article.get_by_role("button", name="Next").focus()
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(article.locator("h3")).to_have_text(listed[3])
    article.get_by_text("Move to").click()
    article.locator("details").get_by_role("button", name=before[1][0]).click()
    expect(article.locator(".why b")).to_have_text(before[1][0])
    article.get_by_role("button", name="Next").click()
    expect(article.locator("h3")).to_have_text(listed[4])
    article.get_by_role("button", name="Close").click()
    expect(article).to_be_hidden()
    expect(titles.first).to_be_focused()


def test_a_selection_outlasts_a_visit_to_another_page(asthma):
    matches = sum("omalizumab" in (p.title + p.abstract).lower() for p in papers())
    do.find(asthma, "omalizumab")
    do.expect_selected(asthma, matches)
    go_to(asthma, "Settings")
    asthma.get_by_label("API key").wait_for()
    go_to(asthma, "Browse")
    expect(asthma.get_by_role("searchbox")).to_have_value("omalizumab")
    do.expect_selected(asthma, matches)


def test_a_name_in_the_profile_selects_the_records_counted(asthma):
    do.tab(asthma, "Profile")
    do.press(asthma, "Journal A")
    do.expect_selected(asthma, sum(paper.journal == "Journal A" for paper in papers()))


def test_cards_map_find_and_hierarchy_share_one_selection(asthma):
    page, found = asthma, do.clusters(asthma)
    do.tick(page, 1)
    do.lit_points(page, found[1][1])
    expect(page.get_by_text(f"{found[1][1]} articles")).to_be_visible()

    do.lasso(page, [(0.005, 0.005), (0.995, 0.005), (0.995, 0.995), (0.005, 0.995)])
    do.expect_selected(page, 240)
    expect(do.cards(page).get_by_role("checkbox", checked=True)).to_have_count(len(found))

    do.press(page, "Clear")
    do.find(page, "omalizumab")
    matches = sum("omalizumab" in (p.title + p.abstract).lower() for p in papers())
    do.lit_points(page, matches)
    counts = do.cards(page).locator(".badge.found").all_text_contents()
    assert sum(int(count.split()[0]) for count in counts) == matches
    for colouring, shown in (("Year", ".colorbar"), ("Publication type", ".legend")):
        page.get_by_role("radio", name=colouring).click()
        expect(page.locator(shown)).to_be_attached()
        do.lit_points(page, matches)

    do.press(page, "Clear")
    do.tab(page, "Hierarchy")
    do.chart(page).locator(".slice").nth(1).click(position={"x": 20, "y": 8})
    do.expect_selected(page, found[0][1])
    expect(do.cards(page).get_by_role("checkbox", checked=True)).to_have_count(1)
    do.press(page, "Drop")
    expect(do.crumbs(page).last).to_contain_text(f"({240 - found[0][1]})")


def test_clicks_that_go_astray_are_sent_again_and_act_once_and_in_order(asthma):
    page, found, astray = asthma, do.clusters(asthma), []

    def lose_messages(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda message: (
                astray.pop() if astray and b'"clicks"' in message else server.send(message)
            )
        )

    page.route_web_socket("**/stream", lose_messages)
    page.reload()
    do.tick(page, 0)
    do.expect_selected(page, found[0][1])
    astray += ["the second tick", "Gather", "Gather again"]
    do.cards(page).nth(1).get_by_role("checkbox").click()
    do.gather_button(page).dblclick()
    expect(do.crumbs(page).last).to_contain_text(f"({found[0][1] + found[1][1]})")
    settle(page)
    assert (astray, do.crumbs(page).count()) == ([], 2)


def test_a_redraw_during_a_press_does_not_lose_the_click(asthma):
    page, found = asthma, do.clusters(asthma)
    both = found[0][1] + found[1][1]
    do.tick(page, 0)
    do.expect_selected(page, found[0][1])
    do.gather_button(page).hover()
    page.mouse.down()
    do.cards(page).nth(1).get_by_role("checkbox").evaluate("box => box.click()")
    expect(page.get_by_text(f"{both} articles")).to_be_visible()
    page.mouse.up()
    expect(do.crumbs(page).last).to_contain_text(f"({both})")


def test_facets_filters_profile_timeline_and_export(asthma):
    page = asthma
    do.choose(page, "Group by", "Drugs and chemicals")
    expect(do.cards(page).last).to_contain_text("No drugs and chemicals mentioned")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_text("Has an abstract").click()
    expect(do.crumbs(page)).to_contain_text("228 of 240")

    label, size = do.clusters(page)[0]
    do.tick(page, 0)
    do.tab(page, "Profile")
    expect(page.locator(".profile")).to_contain_text(re.compile("Journal [ABC].*Author [A-G]"))
    do.tab(page, "Timeline")
    expect(page.locator(".trends").get_by_role("checkbox", checked=True)).to_have_count(1)
    entries = rispy.load(io.StringIO(do.export(page, "RIS")))
    assert len(entries) == size
    assert all(f"asthma > {label}" in "".join(entry["keywords"]) for entry in entries)


def test_what_only_some_algorithms_give_is_shown(asthma):
    page = asthma
    do.choose(page, "Algorithm", "Suffix tree")
    expect(do.cards(page).first.locator(".terms")).to_contain_text("“")
    do.choose(page, "Algorithm", "Bisecting k-means")
    page.get_by_text("Advanced", exact=True).click()
    do.choose(page, "Split", "largest")
    do.tab(page, "Hierarchy")
    page.get_by_role("radio", name="Dendrogram").click()
    expect(page.locator(".ytick")).to_have_count(len(do.clusters(page)))
    do.choose(page, "Algorithm", "Expectation")
    expect(do.articles(page).first).to_contain_text("probability")


def test_corrections_are_made_and_undone(asthma):
    page, before = asthma, do.clusters(asthma)
    rest = labels(page)[2:]
    do.tick(page, 0)
    do.edit(page, "New name", HOSTILE_TITLE, "Rename")
    do.expect_labels(page, [HOSTILE_TITLE, before[1][0], *rest])
    expect(do.chart(page).locator(".annotation-text", has_text="<b>*x*</b> $a$")).to_be_visible()
    do.tick(page, 1)
    do.edit(page, "clusters together", "Both", "Merge")
    do.expect_labels(page, ["Both", *rest])
    do.press(page, "Clear")
    do.find(page, '"study 1000"')
    do.expect_selected(page, 1)
    do.edit(page, "Move 1 article", "Alone", "Move")
    do.expect_labels(page, ["Both", *rest, "Alone"])
    do.edit(page, "Ignore a term", "ozone", "Ignore")
    expect(page.get_by_test_id("stSidebar").get_by_role("button", name="ozone")).to_be_visible()
    for _ in range(4):
        do.press(page, "Undo")
    do.expect_labels(page, [label for label, _ in before])
    assert do.clusters(page) == before
    do.press(page, "Redo")
    expect(do.cards(page).first).to_contain_text(HOSTILE_TITLE)


def test_reload_back_a_second_tab_and_a_kill_return_to_the_same_work(visit, standin, tmp_path):
    with App(tmp_path / "own", standin.url) as app:
        page = visit(app.url)
        search(page, "asthma")
        browse(page)
        top, bookmark = labels(page), page.url
        do.tick(page, 0, 1)
        do.gather(page)
        below = labels(page)
        page.reload()
        do.expect_labels(page, below)
        page.go_back()
        do.expect_labels(page, top)

        other = visit(bookmark)
        for tab, place in ((page, 0), (other, 1)):
            do.articles(tab).nth(place).get_by_role("checkbox").click()
            do.tick(tab, place)
            do.edit(tab, "New name", f"Tab {place}", "Rename")
        do.expect_labels(other, ["Tab 0", "Tab 1", *top[2:]])
        app.kill()
        app.start()
        page.goto(bookmark)
        do.expect_labels(page, ["Tab 0", "Tab 1", *top[2:]])
        do.tab(page, "Reading list")
        expect(do.articles(page)).to_have_count(2)


def test_a_tab_left_open_over_a_restart_repeats_no_click(visit, standin, tmp_path):
    with App(tmp_path / "home", standin.url) as app:
        page = visit(app.url)
        search(page, "asthma")
        browse(page)
        star = do.articles(page).first.get_by_role("checkbox")
        star.click()
        expect(page.get_by_role("button", name="Undo").first).to_be_enabled()
        do.press(page, "Undo")
        expect(star).not_to_be_checked()
        app.kill()
        app.start()
        settle(page)
        do.tick(page, 0)
        do.expect_selected(page, do.clusters(page)[0][1])
        do.tab(page, "Reading list")
        expect(page.get_by_text("Your reading list is empty")).to_be_visible()


def test_dark_at_1280_by_720_with_the_keyboard_alone(asthma, visit):
    page = visit(asthma.url, color_scheme="dark")
    boxes = [box.bounding_box() for box in do.chart(page).locator(".annotation .bg").all()]
    assert len(boxes) == len(do.clusters(page))
    for one, other in combinations(boxes, 2):
        assert any(
            one[at] + one[size] <= other[at] or other[at] + other[size] <= one[at]
            for at, size in (("x", "width"), ("y", "height"))
        )
    expect(do.chart(page)).to_be_in_viewport(ratio=1)
    page.get_by_role("searchbox").focus()
    for key in ("Tab", "Space"):
        page.keyboard.press(key)
    do.expect_selected(page, do.clusters(page)[0][1])
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(do.crumbs(page)).to_have_count(2)


@pytest.mark.parametrize(
    "records",
    [
        [Record(title=HOSTILE_TITLE, pubtypes=["Retracted Publication"])],
        [*(replace(papers(1)[0], pmid=str(n), doi="") for n in (1, 2)), Record(title="哮喘")],
    ],
    ids=["one retracted title", "identical and another script"],
)
def test_odd_records_give_a_sensible_page(page, records):
    upload(page, records)
    browse(page)
    for name in ("Hierarchy", "Timeline", "Profile", "Map"):
        do.tab(page, name)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    do.articles(page).get_by_role("button", name=records[-1].title).click()
    article = page.get_by_role("dialog")
    expect(article.locator("h3")).to_have_text(records[-1].title)
    expect(article.locator(".warning")).to_have_count(int(records[-1].retracted))


def test_an_unknown_address_says_what_to_do_next(app, visit):
    page = visit(f"{app.url}/browse?w={'0' * 32}&at=1")
    expect(page.get_by_text("That saved search is not here")).to_be_visible()
    page.get_by_role("link", name="Go to Search").click()
    settle(page)
    expect(page.get_by_role("textbox", name="Query")).to_be_visible()


def test_an_export_link_outlasts_reruns_and_serves_its_own_tab(asthma, visit):
    def pmids(address):
        return asthma.request.get(address).text().split()

    def link(page):
        do.press(page, "Export")
        address = page.get_by_role("link", name="PMIDs").evaluate("link => link.href")
        page.keyboard.press("Escape")
        return address

    mine, other = link(asthma), link(visit(asthma.url))
    do.tick(asthma, 0)
    for name in ("Profile", "Timeline", "Map"):
        do.tab(asthma, name)
    assert len(pmids(mine)) == do.clusters(asthma)[0][1]
    assert sorted(pmids(other)) == sorted(paper.pmid for paper in papers())
    guessed = asthma.request.get(re.sub("[0-9a-f]{32}", "0" * 32, mine))
    assert (guessed.status, guessed.text()) == (404, LAPSED)


def test_the_keyboard_alone_renames_and_exports(asthma):
    page = asthma
    do.tick(page, 0)
    page.get_by_role("button", name="Edit").filter(visible=True).press("Enter")
    name = page.get_by_role("textbox", name="New name")
    name.wait_for()
    page.keyboard.press("Tab")
    expect(name).to_be_focused()
    page.keyboard.type("Mine\n")
    expect(do.cards(page).first.locator(".label")).to_have_text("Mine")
    settle(page)
    button = page.get_by_role("button", name="Export").filter(visible=True)
    button.press("Enter")
    page.get_by_role("link", name="RIS").wait_for()
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "mine.ris"
    page.keyboard.press("Escape")
    expect(button).to_be_focused()


def test_a_slow_step_survives_other_clicks_and_can_be_cancelled(slow_page, hold):
    page = slow_page

    def start(algorithm):
        box = page.get_by_role("combobox", name="Algorithm")
        box.click()
        box.fill(algorithm)
        page.get_by_role("option", name=algorithm).first.click()
        expect(page.get_by_role("button", name="Cancel")).to_be_visible()

    search(page, "asthma")
    browse(page)
    start("Average link")
    page.get_by_role("tab", name="Profile").click()
    do.articles(page).first.get_by_role("checkbox").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    hold.unlink()
    expect(page).to_have_url(re.compile("at=2"))
    do.tab(page, "Reading list")
    expect(do.articles(page)).to_have_count(1)
    hold.touch()
    start("Complete link")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    settle(page)
    hold.unlink()
    do.tab(page, "Articles")
    expect(page).to_have_url(re.compile("at=2"))
