"""In a real JupyterLab: from a click to its paint, and a cell that is run 200 times."""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "browser"))
from lab import find_browser, serve

CLICK_TO_PAINT = """async button => {
    const times = [];
    for (let click = 0; click < 40; click++) {
        await new Promise(done => setTimeout(done, 50));
        const start = performance.now();
        button.click();
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        times.push(performance.now() - start);
    }
    return times;
}"""
STEPPER = "mm.step_through(mm.minimax, mm.random_tree(branching={}, seed=0))"
RERUNS = [
    ("stepper", STEPPER.format(3), ".mm"),
    # For comparison: what Jupyter itself keeps of any cell that shows a picture.
    (
        "picture",
        "display(mm.draw(mm.random_tree(branching=3, seed=0)))",
        ".jp-RenderedImage img",
    ),
]
KERNEL = (
    "import gc, ipywidgets.widgets.widget as w, psutil; gc.collect(); "
    ""
    "megabytes = psutil.Process().memory_info().rss // 10**6; "
    "print(len(w._instances), 'widgets,', megabytes, 'MB')"
)


def memory(notebook, tools):
    notebook.run(KERNEL, cell=1)
    kernel = notebook.page.locator(".jp-OutputArea-output pre").last.inner_text()
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
    nodes = tools.send("Memory.getDOMCounters")["nodes"]
    return f"kernel {kernel.strip()}; page {heap:.0f} MB, {nodes:,} nodes"


def main():
    if find_browser() is None:
        sys.exit("This needs Chromium or Chrome, on PATH or in MINIMAX_EDU_BROWSER.")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        browser = playwright.chromium.launch(executable_path=find_browser())
        with serve(Path(home)) as lab, lab.open(browser, lab.write("", "")) as notebook:
            notebook.run("import minimax_edu as mm")
            for branching, nodes in ((3, 40), (7, 400)):
                notebook.run(STEPPER.format(branching))
                button = notebook.widgets.get_by_role("button", name="Next step")
                times = button.evaluate(CLICK_TO_PAINT)
                median, most = statistics.median(times), max(times)
                print(f"to paint, {nodes} nodes: {median:.0f} ms, at most {most:.0f}")
            tools = notebook.page.context.new_cdp_session(notebook.page)
            for name, code, shown in RERUNS:
                for run in range(1, 201):
                    notebook.run(code)
                    notebook.page.locator(shown).wait_for()
                    if run in (20, 200):
                        print(f"{name}, {run} runs: {memory(notebook, tools)}")


if __name__ == "__main__":
    main()
