package dev.firesteel.monitoring.ui;

import java.util.List;

/** Failures, each of which opens to show its stack trace. */
public record Traces(String title, List<Trace> traces) implements Block {
  /** {@code key} tells a trace from the others on its page, and keeps it open across refreshes. */
  public record Trace(String key, String trace, Cell origin, Cell places) {
    public Trace(String key, String trace, Cell origin) {
      this(key, trace, origin, Cell.EMPTY);
    }

    String headline() {
      return Formats.headline(trace);
    }
  }

  String id() {
    return Formats.slug(title);
  }

  @Override
  public String template() {
    return "traces";
  }
}
