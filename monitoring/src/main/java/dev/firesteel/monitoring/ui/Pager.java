package dev.firesteel.monitoring.ui;

import java.util.List;

/** Which part of something long is shown, and the ways to the others. */
public record Pager(String position, List<Link> steps) {}
