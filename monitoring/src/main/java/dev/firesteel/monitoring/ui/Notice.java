package dev.firesteel.monitoring.ui;

/** Something that the reader should not miss. */
public record Notice(String lead, String text, Cell more) implements Block {
  public Notice(String lead, String text) {
    this(lead, text, Cell.EMPTY);
  }

  @Override
  public String template() {
    return "notice";
  }
}
