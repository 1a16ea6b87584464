from playwright.sync_api import expect

import minimax_edu as mm


def test_what_if(show):
    widget = show("mm.step_through(mm.minimax, [[4, 7], [2, 9]])")
    box = widget.get_by_label("Tree as text")
    widget.get_by_text("Type or copy the tree").click()
    for node, action, text in [
        ("Edit node C", "Add child", "[[4, 7], [2, 9, 2]]"),
        ("Edit leaf 4", "Remove", "[[7], [2, 9, 2]]"),
    ]:
        widget.get_by_role("button", name=node).click()
        widget.get_by_role("button", name=action).click()
        expect(box).to_have_value(text)
    use = widget.get_by_role("button", name="Use this tree")
    box.fill("MIN(1, 2")
    use.click()
    expect(widget.locator(".mm-error")).to_contain_text("never closed")
    expect(box).to_have_value("MIN(1, 2")
    box.fill("11 12 13 14")
    widget.get_by_label("Branching").fill("2")
    use.click()
    expect(box).to_have_value("[[11, 12], [13, 14]]")
    expect(widget.locator(".mm-sheet")).to_contain_text("14")


def test_a_saved_page_works_and_asks_for_nothing(browser, tmp_path):
    tree = mm.read_tree("</script><img src=x>\n  <!--: 4\n  B: 2, 9")
    mm.save(mm.trace(mm.alphabeta, tree), path := tmp_path / "course.html")
    page, seen = browser.new_page(), []
    page.on("request", lambda request: seen.append(request.url))
    page.on("console", lambda message: seen.append(message.text))
    page.on("pageerror", lambda error: seen.append(error))
    page.goto(path.as_uri())
    expect(page.locator(".mm-sentence")).to_contain_text("At </script><img src=x>,")
    page.keyboard.press("End")
    expect(page.locator(".mm-counts")).to_contain_text("2 of 3 leaves read · 1 pruned")
    assert seen == [path.as_uri()]
    page.close()
