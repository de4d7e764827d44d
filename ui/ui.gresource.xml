<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/texelbench">
    <file>style.css</file>
    <file>tb-asset-list.ui</file>
    <file>tb-asset-row.ui</file>
    <file>tb-caption.ui</file>
    <file>tb-cause-page.ui</file>
    <file>tb-cure.ui</file>
    <file>tb-code-page.ui</file>
    <file>tb-source-card.ui</file>
    <file>tb-controls.ui</file>
    <file>tb-exhibit.ui</file>
    <file>tb-file-banner.ui</file>
    <file>tb-finding.ui</file>
    <file>tb-gallery-window.ui</file>
    <file>tb-inspector-step.ui</file>
    <file>tb-help-window.ui</file>
    <file>tb-inspector.ui</file>
    <file>tb-join-plot.ui</file>
    <file>tb-legend.ui</file>
    <file>tb-lesson-chooser.ui</file>
    <file>tb-lesson-panel.ui</file>
    <file>tb-lesson-sheet.ui</file>
    <file>tb-level-row.ui</file>
    <file>tb-load-card.ui</file>
    <file>tb-mip-button.ui</file>
    <file>tb-offer-row.ui</file>
    <file>tb-overlap-view.ui</file>
    <file>tb-pane.ui</file>
    <file>tb-pyramid-view.ui</file>
    <file>tb-report-window.ui</file>
    <file>tb-seam-page.ui</file>
    <file>tb-contact-sheet-view.ui</file>
    <file>tb-atlas-preview.ui</file>
    <file>tb-engine-row.ui</file>
    <file>tb-header.ui</file>
    <file>tb-shortcuts.ui</file>
    <file>tb-space-view.ui</file>
    <file>tb-space-plot.ui</file>
    <file>tb-strip.ui</file>
    <file>tb-waiting.ui</file>
    <file>tb-welcome.ui</file>
    <file>tb-window.ui</file>
    <file alias="icons/scalable/apps/io.github.texelbench.Texelbench-symbolic.svg">icons/io.github.texelbench.Texelbench-symbolic.svg</file>
    <file alias="icons/scalable/apps/io.github.texelbench.Texelbench.svg">icons/io.github.texelbench.Texelbench.svg</file>
    <file alias="icons/scalable/actions/tb-alert-symbolic.svg">icons/tb-alert-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-difference-symbolic.svg">icons/tb-difference-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-error-symbolic.svg">icons/tb-error-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-explore-symbolic.svg">icons/tb-explore-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-export-symbolic.svg">icons/tb-export-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-fine-symbolic.svg">icons/tb-fine-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-flip-symbolic.svg">icons/tb-flip-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-lessons-symbolic.svg">icons/tb-lessons-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-note-symbolic.svg">icons/tb-note-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-open-question-symbolic.svg">icons/tb-open-question-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-seam-symbolic.svg">icons/tb-seam-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-side-by-side-symbolic.svg">icons/tb-side-by-side-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-sidebar-left-symbolic.svg">icons/tb-sidebar-left-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-sidebar-right-symbolic.svg">icons/tb-sidebar-right-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-target-symbolic.svg">icons/tb-target-symbolic.svg</file>
    <file alias="icons/scalable/actions/tb-wipe-symbolic.svg">icons/tb-wipe-symbolic.svg</file>
  </gresource>
</gresources>
