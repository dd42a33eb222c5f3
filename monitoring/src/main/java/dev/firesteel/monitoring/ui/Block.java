package dev.firesteel.monitoring.ui;

/** One part of a page: the values that its template shows. */
public interface Block {
  String template();
}
