"""The forecast of the sample's last fight, in the window: `python -m tests.benchmarks.forecast`."""

import time

from tests.benchmarks.offscreen import compare, gm_actions, sample_table


def main():
    with sample_table() as table:
        from PySide6.QtWidgets import QApplication

        idle = gm_actions(table, lambda times: len(times) >= 100)
        began = time.perf_counter()
        table.window.tools.open_forecast(table.campaign.scenes[-1].id)
        from companion.ui.tools.odds.dialog import OddsDialog

        page = table.dialog(OddsDialog).forecast
        while len(page.table.rows) < 7:
            QApplication.processEvents()
        print(f"first estimate at every difficulty: {time.perf_counter() - began:.2f} s")
        busy = gm_actions(table, lambda _times: not page.is_running)
        print(f"{page.played.text()}: {time.perf_counter() - began:.1f} s")
        compare("during the forecast", idle, busy)


if __name__ == "__main__":
    main()
