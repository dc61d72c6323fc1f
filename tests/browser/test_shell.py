import json
import re
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App, browse, go_to, search, settle

pytestmark = pytest.mark.browser

PAGES = ("Search", "Browse", "Tune", "Compare", "Settings")
KEY = "0123456789abcdef0123456789abcdef0123"


def shows(page, title):
    expect(page).to_have_title(f"{title} · docclust")
    settle(page)
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_deep_link_to_each_page_works_with_nothing_open(page, app):
    for title in PAGES:
        page.goto(f"{app.url}/{title.lower()}")
        shows(page, title)


def test_each_page_keeps_the_search_through_reload_back_and_forward(page):
    search(page, "ozone")
    expect(page).to_have_url(re.compile("w=.*at="))
    place = page.url.partition("?")[2]
    for title in PAGES[1:]:
        go_to(page, title)
        expect(page).to_have_url(re.compile(f"{title.lower()}.{place}"))
        page.reload()
        shows(page, title)
    for move, titles in ((page.go_back, PAGES[-2::-1]), (page.go_forward, PAGES[1:])):
        for title in titles:
            move()
            shows(page, title)
            assert place in page.url


def test_an_address_that_the_page_completes_is_one_step_of_history(page, visit):
    search(page, "ozone")
    expect(page).to_have_url(re.compile("w=.*at="))
    page = visit(page.url.partition("&at")[0])
    before = page.evaluate("history.length")
    go_to(page, "Browse")
    expect(page).to_have_url(re.compile("browse.w=.*at="))
    assert page.evaluate("history.length") == before + 1


@pytest.mark.parametrize(
    ("scheme", "background"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(17, 24, 28)")]
)
def test_both_themes_fit_a_small_screen(app, visit, scheme, background):
    page = visit(app.url, color_scheme=scheme)
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", background)
    search(page, "asthma")
    expect(page.get_by_text("Without MeSH")).to_be_in_viewport(ratio=1)
    browse(page)
    expect(page.locator("[data-card]").first).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def tab_to(page, target, key="Tab"):
    for _ in range(80):
        page.keyboard.press(key)
        if target.evaluate("element => element.matches(':focus')"):
            return
    pytest.fail(f"the keyboard never reached {target}")


def test_the_keyboard_alone_goes_from_a_query_to_a_gather(page):
    tab_to(page, page.get_by_role("textbox", name="Query"))
    page.keyboard.type("asthma\n")
    tab_to(page, page.get_by_role("button", name="Browse the clusters"))
    page.keyboard.press("Enter")
    shows(page, "Browse")
    before = page.url
    tab_to(page, page.locator("[data-card]").first.get_by_role("checkbox"))
    page.keyboard.press("Space")
    settle(page)
    tab_to(page, page.get_by_role("button", name=re.compile(r"Gather \d")), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page).not_to_have_url(before)


def test_only_the_machines_own_names_are_answered(app):
    def status(host):
        connection = HTTPConnection("127.0.0.1", app.port)
        connection.request("GET", "/", headers={"Host": host})
        return connection.getresponse().status

    assert (status("localhost"), status("other.example")) == (200, 403)


def test_credentials_are_used_but_never_shown_again(page, app, standin):
    go_to(page, "Settings")
    page.get_by_label("E-mail address").fill("someone.example.org")
    page.get_by_label("API key").fill(f" {KEY} ")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("That is not an e-mail address")).to_be_visible()
    settle(page)
    page.get_by_label("E-mail address").fill("someone@example.org")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_placeholder("Saved. Type to replace it")).to_have_count(2)
    expect(page.get_by_label("API key")).to_have_value("")
    go_to(page, "Search")
    search(page, "smog")
    assert standin.requests[-1].form["api_key"] == KEY
    go_to(page, "Settings")
    assert KEY not in page.content() + app.log.read_text()
    page.get_by_role("button", name="Remove both").click()
    expect(page.get_by_placeholder("Not set")).to_have_count(2)


def test_the_library_and_mesh_are_updated_from_files(visit, standin, tmp_path):
    records, descriptors = tmp_path / "mine.jsonl", tmp_path / "desc2031.xml"
    records.write_text(json.dumps({"pmid": "1", "title": "A title"}))
    descriptors.write_text(
        "<DescriptorRecordSet><DescriptorRecord><DescriptorUI>D001249</DescriptorUI>"
        "<DescriptorName><String>Asthma</String></DescriptorName>"
        "<TreeNumberList><TreeNumber>C08.127.108</TreeNumber></TreeNumberList>"
        "</DescriptorRecord></DescriptorRecordSet>"
    )
    with App(tmp_path / "own", standin.url) as app:
        page = visit(f"{app.url}/settings")
        edition, size = (page.get_by_test_id("stMetricValue").nth(place) for place in (0, 1))
        page.get_by_label("A file or folder on this machine").fill(f'"{records}"')
        page.get_by_role("button", name="Add", exact=True).click()
        expect(size).to_have_text("1")
        for path, shown in ((records, "2024"), (descriptors, "2031")):
            page.get_by_label("Or a descriptor file").fill(str(path))
            page.get_by_role("button", name="Install").click()
            settle(page)
            expect(edition).to_have_text(shown)


def test_visitors_keep_their_own_work_and_see_no_settings(visit, standin, tmp_path):
    with App(tmp_path / "served", standin.url, DOCCLUST_HOSTS="library.example") as app:
        first = visit(app.url)
        search(first, "dupilumab")
        second = visit(first.url)
        expect(second.get_by_test_id("stAlertContentError")).to_be_visible()
        expect(second.get_by_text("dupilumab")).to_have_count(0)
        expect(second.get_by_role("link", name="Settings")).to_have_count(0)
        second.goto(f"{app.url}/settings")
        expect(second.get_by_text("This docclust is shared")).to_be_visible()
        expect(second.get_by_role("textbox")).to_have_count(0)
        app.kill()
        app.start()
        first.goto(app.url)
        expect(first.get_by_role("button", name="dupilumab")).to_be_visible()


def test_a_request_through_a_proxy_is_a_visitors(page, app, visit):
    search(page, "motorways")
    proxied = visit(f"{app.url}/settings", extra_http_headers={"X-Forwarded-For": "192.0.2.1"})
    expect(proxied.get_by_text("This docclust is shared")).to_be_visible()
    go_to(proxied, "Search")
    expect(proxied.get_by_text("Every search is saved as you work")).to_be_visible()
