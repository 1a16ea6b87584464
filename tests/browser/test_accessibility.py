from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / ".tools/node_modules/axe-core/axe.min.js"
FINDINGS = """async element => (await axe.run(element)).violations
    .filter(found => ["serious", "critical"].includes(found.impact))
    .map(found => `${found.id}: ${found.nodes[0].html}`)"""
TREE = "[[3, 12, 8], [2, 4, 6]]"
# Each with the buttons that bring more of it into view.
WIDGETS = {
    f"mm.step_through(mm.alphabeta, {TREE}, step=12)": ["Edit leaf 6"],
    "mm.step_through(mm.alphabeta, mm.TicTacToe(), step=1)": ["Open B", "Next step"],
    f"mm.compare({TREE})": ["Last step"],
    "mm.explore(mm.TicTacToe(), 'X.......O')": [],
    "mm.play(mm.TicTacToe(), side='O', values=True)": [],
    "mm.pruning_chart()": [],
    f"mm.practice({TREE})": ["Show solution", "Check"],
    "mm.watch_mcts(mm.TicTacToe(), playouts=5)": [],
}


@pytest.fixture(scope="module", params=["Light", "Dark"])
def axe(request, scratch):
    if not AXE.exists():
        pytest.skip("axe-core is not installed; `make test` installs it with npm")
    scratch.command("apputils:change-theme", theme=f"JupyterLab {request.param}")
    themed = f"[data-jp-theme-name='JupyterLab {request.param}']"
    scratch.page.wait_for_selector(themed, state="attached")
    scratch.page.locator("#jupyterlab-splash").wait_for(state="detached")
    scratch.page.evaluate(AXE.read_text("utf-8"))


@pytest.mark.parametrize("code", WIDGETS)
def test_axe_finds_nothing_serious(code, axe, show, scratch):
    widget = show(code)
    for name in WIDGETS[code]:
        widget.get_by_role("button", name=name, exact=True).click()
        scratch.wait_until_idle()
    assert widget.evaluate(FINDINGS) == []
