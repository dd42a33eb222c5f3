package dev.firesteel.monitoring.application;

import dev.firesteel.monitoring.status.ApplicationStatus;
import dev.firesteel.monitoring.ui.Notice;
import java.util.Optional;

/**
 * An application as one request sees it, running or read from its event log.
 *
 * @param root what its paths start with
 * @param now the time up to which running tasks are counted
 * @param changes whether a later request may see more
 * @param warning what makes the figures unreliable, if anything does
 */
public record ApplicationView(
    ApplicationStatus status, String root, long now, boolean changes, Optional<Notice> warning) {}
