package dev.firesteel.monitoring.ui;

/** Something that the reader should not miss. */
public record Notice(String lead, String text) implements Block {
  @Override
  public String template() {
    return "notice";
  }
}
