<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/clarena/Clarena">
    <file>compatibility/compatibility-page.ui</file>
    <file>compatibility/function-view.ui</file>
    <file>devices/devices-page.ui</file>
    <file>devices/doctor-view.ui</file>
    <file>devices/host-list.ui</file>
    <file>devices/sdk-list.ui</file>
    <file>devices/tuning-view.ui</file>
    <file>footer.ui</file>
    <file>help/help-window.ui</file>
    <file>history/history-page.ui</file>
    <file>history/history-row.ui</file>
    <file>history/trend-view.ui</file>
    <file>notice.ui</file>
    <file>overview/baseline-row.ui</file>
    <file>overview/latest-answers.ui</file>
    <file>overview/overview-page.ui</file>
    <file>overview/overview-section.ui</file>
    <file>results/changes-view.ui</file>
    <file>results/detail.ui</file>
    <file>results/group-list.ui</file>
    <file>results/results-page.ui</file>
    <file>results/roofline-view.ui</file>
    <file>setup/benchmarks-page.ui</file>
    <file>setup/files-page.ui</file>
    <file>setup/options-page.ui</file>
    <file>setup/range-row.ui</file>
    <file>setup/saved-list.ui</file>
    <file>setup/setup-dialog.ui</file>
    <file>stress/stress-page.ui</file>
    <file>stress/timeline-view.ui</file>
    <file>tool-dialog.ui</file>
    <file>widgets/failure-dialog.ui</file>
    <file>widgets/failure-list.ui</file>
    <file>widgets/failure-view.ui</file>
    <file>widgets/table-view.ui</file>
    <file>window.ui</file>
    <file>shortcuts.ui</file>
    <file>style.css</file>
    <file alias="manual/check-a-card.md">../docs/check-a-card.md</file>
    <file alias="manual/choose-an-sdk.md">../docs/choose-an-sdk.md</file>
    <file alias="manual/doctor.md">../docs/doctor.md</file>
    <file alias="manual/guard-a-driver.md">../docs/guard-a-driver.md</file>
    <file alias="manual/judge-an-update.md">../docs/judge-an-update.md</file>
    <file alias="manual/report-a-crash.md">../docs/report-a-crash.md</file>
    <file alias="manual/test-a-cluster.md">../docs/test-a-cluster.md</file>
    <file alias="manual/try-a-program.md">../docs/try-a-program.md</file>
    <file alias="manual/benchmarks.md">../docs/benchmarks.md</file>
    <file alias="manual/built-in-functions.md">../docs/built-in-functions.md</file>
    <file alias="manual/capture.md">../docs/capture.md</file>
    <file alias="manual/cli.md">../docs/cli.md</file>
    <file alias="manual/clusters.md">../docs/clusters.md</file>
    <file alias="manual/comparing.md">../docs/comparing.md</file>
    <file alias="manual/compatibility.md">../docs/compatibility.md</file>
    <file alias="manual/files.md">../docs/files.md</file>
    <file alias="manual/glossary.md">../docs/glossary.md</file>
    <file alias="manual/gpus.md">../docs/gpus.md</file>
    <file alias="manual/health.md">../docs/health.md</file>
    <file alias="manual/hunt.md">../docs/hunt.md</file>
    <file alias="manual/install.md">../docs/install.md</file>
    <file alias="manual/kernels.md">../docs/kernels.md</file>
    <file alias="manual/matrices.md">../docs/matrices.md</file>
    <file alias="manual/outputs.md">../docs/outputs.md</file>
    <file alias="manual/performance.md">../docs/performance.md</file>
    <file alias="manual/profiles.md">../docs/profiles.md</file>
    <file alias="manual/reports.md">../docs/reports.md</file>
    <file alias="manual/sdks.md">../docs/sdks.md</file>
    <file alias="manual/window.md">../docs/window.md</file>
    <file alias="icons/scalable/apps/io.github.clarena.Clarena.svg">../data/io.github.clarena.Clarena.svg</file>
  </gresource>
</gresources>
